import Std.Tactic.BVDecide.Reflect
import Warrant.Agent.Encoding
import Warrant.Check.Clauses
import Warrant.Read.Pdl
import Warrant.Read.Skeleton
import Warrant.Read.Source

/-!
# The checker

Each kind of claim has a function that reads a certificate and returns a signal, with a proof that the claim follows if
the signal always holds. Std's verified LRAT checker confirms that it does. `Certifiable.sound` is the whole result.
-/
namespace Warrant

structure Reduction (P : Prop) where
  signal : Signal
  variables : List Variable := []
  inputs : List Variable := []
  sound : (∀ s i, signal.eval s i) → P

def Reduction.map {P Q : Prop} (f : P → Q) (r : Reduction P) : Reduction Q := {r with sound := f ∘ r.sound}

def Reduction.clauses {P : Prop} (r : Reduction P) : Std.Sat.CNF Nat := r.signal.refutation r.variables r.inputs

class Certifiable (P : Prop) where
  reduce : Read.Parser (Reduction P)
  /-- The extension and the text of a file with one goal, whose certificate settles `P`. -/
  source : Unit → Except String (String × String) :=
    fun _ => throw "a system has no source for the prover to read: use `warrant_check`"

namespace Certifiable

variable (P : Prop) [Certifiable P]

def read (certificate : String) : Except String (Reduction P) := reduce.on (Read.words certificate)

def check (certificate lrat : String) : Bool :=
  (read P certificate).toOption.any fun r =>
    r.signal == .const true || Std.Tactic.BVDecide.Reflect.verifyCert r.clauses lrat

theorem sound (certificate lrat : String) (h : check P certificate lrat = true) : P := by
  obtain ⟨r, _, h⟩ := (Option.any_eq_true _ _).mp h
  obtain trivial | refuted := Bool.or_eq_true_iff.mp h
  · exact r.sound (by simp [eq_of_beq trivial])
  · exact r.sound (Signal.of_refutation (Std.Tactic.BVDecide.Reflect.verifyCert_correct _ _ refuted))

end Certifiable

private def unfit := "the formula does not unfold as its closure does"

/-! ## Systems and 3APL programs -/

namespace Encoding

variable {Atom Label : Type} [DecidableEq Atom] [DecidableEq Label] [Hashable Atom] [Hashable Label]
  {S : System Atom Label} {M : Model Atom Label} (E : Encoding S M) (f : Formula Atom Label)

def prove : Read.Parser (Reduction (M.Satisfies f)) := do
  let (K, _) ← Read.skeleton S f true
  if fits : K.graph.fits S.proposition f true K.top then
    return ⟨(K.obligations S).both (S.states.implies K.root), S.variables, S.inputs, fun valid s => by
      simp only [Signal.eval_both, Bool.and_eq_true, Signal.eval_implies, System.eval_states] at valid
      exact (Skeleton.sound E fits (fun s i => (valid s i).1) ((valid _ _).2 (E.isState s))).mpr rfl⟩
  else throw unfit

def refute (decode : (Var → Nat) → Option M.State) : Read.Parser (Reduction ¬ M.Satisfies f) := do
  let (K, values) ← Read.skeleton S f false
  let some s := decode values.get | throw "the root of the refutation is no state"
  if fits : K.graph.fits S.proposition f false K.top then
    let root := (Signal.Substitution.fix (E.view s)).on K.root
    return ⟨(K.obligations S).both root, S.variables, S.inputs, fun valid holds => by
      simp only [root, Signal.eval_both, Bool.and_eq_true, Signal.Substitution.eval_fix] at valid
      cases (Skeleton.sound E fits (fun s i => (valid s i).1) (valid (E.view s) (E.view s)).2).mp (holds s)⟩
  else throw unfit

end Encoding

section
variable (S : System String String) (f : Formula String String)

instance : Certifiable (S.Satisfies f) := {reduce := S.encoding.prove f}

instance : Certifiable ¬ S.Satisfies f where
  reduce := S.encoding.refute f fun s =>
    if h : (Signal.Substitution.fix s).on S.states = .const true then
      some ⟨s, by simpa using congrArg (·.eval s s) h⟩
    else none
end

namespace Agents

deriving instance Hashable for Plan, PlanningRule, RevisionRule, Label, Atom

variable (A : Agent) (φ : Property)

private def withTable {α : Type} (read : Table A → Read.Parser α) : Read.Parser α :=
  A.table.elim (throw "the program's plans could not be listed") read

private def source (_ : Unit) : Except String (String × String) := do
  let goal ← Spelling.formula ⟨Atom.text, Label.text, [(A.init, "init")], [(A.run, "run")]⟩ (φ A)
  return (".3apl", s!"{A.text}Properties:\n  goal claim: {goal}\n")

instance : Certifiable (A.Satisfies φ) := ⟨withTable A fun T => T.encoding.prove (φ A), source A φ⟩
instance : Certifiable ¬ A.Satisfies φ := ⟨withTable A fun T => T.encoding.refute (φ A) T.decode, source A φ⟩

end Agents

/-! ## Plain PDL -/

namespace Pdl

variable (assumptions : List (Formula String String)) (f : Formula String String)

def prove : Read.Parser (Reduction (Entails assumptions f)) := do
  let steps ← Read.proof
  let C := Read.closure (assumptions ++ [f])
  match wellFormed : C.wellFormed, assumed : C.formulas assumptions, goal : C.formula f with
  | true, some ls, some l =>
    return ⟨C.obligations ls l steps, [], [], Closure.entails (Closure.of_wellFormed wellFormed) assumed goal⟩
  | _, _, _ => throw "plain PDL has no until"

def refute : Read.Parser (Reduction ¬ Entails assumptions f) := do
  let ⟨n, K⟩ ← Read.countermodel
  if inhabited : 0 < n then
    if h : refutes K assumptions f ⟨0, inhabited⟩ then return {signal := .const true, sound := fun _ => not_entails K h}
  throw "the model does not refute the formula"

private def source (_ : Unit) : Except String (String × String) := do
  let text := Spelling.formula {atom := id, label := id}
  return (".pdl", String.join ((← assumptions.mapM text).map (s!"assume {·}\n")) ++ s!"goal claim: {← text f}\n")

private theorem valid_iff : Valid f ↔ Entails [] f := by simp [Valid, Entails]

instance : Certifiable (Entails assumptions f) := ⟨prove assumptions f, source assumptions f⟩
instance : Certifiable ¬ Entails assumptions f := ⟨refute assumptions f, source assumptions f⟩
instance : Certifiable (Valid f) := ⟨.map (valid_iff f).mpr <$> prove [] f, source [] f⟩
instance : Certifiable ¬ Valid f := ⟨.map (mt (valid_iff f).mp) <$> refute [] f, source [] f⟩

end Pdl
end Warrant
