import Lean.Elab.Command
import Warrant

/-! Nothing in the package rests on `sorry`, on native evaluation, or on an axiom beyond Lean's three. -/
open Lean

run_cmd do
  let env ← getEnv
  let mut count : Nat := 0
  for (module, data) in env.header.moduleNames.zip env.header.moduleData do
    unless (`Warrant).isPrefixOf module do continue
    for constant in data.constants do
      if constant.isUnsafe then continue
      count := count + 1
      for used in ← collectAxioms constant.name do
        unless [``propext, ``Classical.choice, ``Quot.sound].contains used do throwError "{constant.name} uses {used}"
  unless 1000 < count do throwError "only {count} constants were found"
