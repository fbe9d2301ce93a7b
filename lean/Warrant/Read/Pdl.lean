import Warrant.Pdl.Countermodel
import Warrant.Pdl.Proof
import Warrant.Read.Words

/-! # Reads the certificates of docs/certificates-pdl.md, and numbers their variables. Nothing trusts this file. -/
namespace Warrant.Read
open Pdl

private def make (d : Def) : StateM Closure Lit := modifyGet fun C =>
  match C.index[d]? with
  | some v => ((v, true), C)
  | none => let v := C.defs.size; ((v, true), ⟨C.defs.push d, C.index.insert d v, C.again.push (0, true)⟩)

private def conjunction : List Lit → StateM Closure Lit
  | [l] => pure l
  | ls => make (.all ls)

mutual
private partial def number : Formula String String → StateM Closure Lit
  | .atom p => make (.atom p)
  | .not f => .neg <$> number f
  | .all fs => do conjunction (← fs.mapM number)
  | .any fs => do .neg <$> conjunction ((← fs.mapM number).map .neg)
  | .imp f g => do .neg <$> make (.all [← number f, (← number g).neg])
  | .iff f g => do
    let (a, b) := (← number f, ← number g)
    make (.all [(← make (.all [a, b.neg])).neg, (← make (.all [b, a.neg])).neg])
  | .box p f => do let k ← number f; numberBefore p k k
  | .diamond p f => do let k := (← number f).neg; .neg <$> numberBefore p k k
  | .until .. => pure (0, true)

private partial def numberBefore (p : Program String String) (k e : Lit) : StateM Closure Lit :=
  match p with
  | .act a => make (.box a k)
  | .test f => do make (.guard (← number f) e)
  | .choice ps => do conjunction (← ps.mapM (numberBefore · k e))
  | .seq ps => (·.2) <$> ps.foldrM (init := (k, e)) fun p (k, e) => do
    let moved ← numberBefore p k k
    return (moved, ← if e = k then pure moved else numberBefore p k e)
  | .star p => do
    let fresh := (← get).defs.size
    let X ← make (.star p k)
    if X.1 = fresh then
      let again ← numberBefore p X (0, true)
      modify fun C => {C with again := C.again.set! X.1 again}
    if e = k then return X else make (.all [e, (← get).again[X.1]!])
end

/-- Variable `v` of a certificate is `v - 1` here. -/
def closure (formulas : List (Formula String String)) : Closure := (((Formula.all [] :: formulas).mapM number).run {}).2

private def clause : Parser Clause := return ⟨(← natural) - 1, (← many integer "0").map (·.natAbs - 1)⟩

def proof : Parser (List Step) := do
  expectVerdict true
  expect "proof"
  repeatWhile (do sees "modal" <||> sees "induction") do
    if ← accept "modal" then .modal <$> clause else expect "induction"; .induction <$> many clause

def countermodel : Parser ((n : Nat) × Vector (World n) n) := do
  expectVerdict false
  expect "model"
  let worlds := List.toArray <| ← repeatWhile (accept "world") do
    let atoms ← repeatWhile (return (← peek).any (·.quoted)) quoted
    return (atoms, ← repeatWhile (accept "to") do return (← quoted, ← natural))
  return ⟨worlds.size, worlds.toVector.map fun (atoms, edges) =>
    ⟨atoms, edges.filterMap fun (a, t) => if h : t < worlds.size then some (a, ⟨t, h⟩) else none⟩⟩

end Warrant.Read
