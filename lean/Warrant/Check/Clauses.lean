import Std.Data.HashMap.Basic
import Std.Sat.CNF.Basic
import Warrant.Check.Signal

/-!
# From a signal to clauses

Tseitin's translation ("On the Complexity of Derivation in Propositional Calculus", 1968). Variable `n` stands for the
`n`th of a list of signals. Any list is sound, since each clause is true when its variables take the values of their
signals, so the traversal that makes the list needs no proof.
-/
namespace Warrant
open Std.Sat

structure Numbering where
  signals : Array Signal := #[]
  index : Std.HashMap Signal Nat := ∅

namespace Numbering

private def push : Numbering → Signal → Numbering
  | ⟨signals, index⟩, e => let index := index.insert e signals.size; ⟨signals.push e, index⟩

def add (N : Numbering) (e : Signal) : Numbering :=
  match e with
  | .not a => N.add a
  | .and a b => if N.index.contains e then N else ((N.add a).add b).push e
  | _ => if N.index.contains e then N else N.push e

def literal (N : Numbering) : Signal → Option (Nat × Bool)
  | .not a => (N.literal a).map fun (n, sign) => (n, !sign)
  | e => N.index[e]?.bind fun n => if N.signals[n]? = some e then some (n, true) else none

def definition (N : Numbering) (n : Nat) : List (CNF.Clause Nat) :=
  match N.signals[n]? with
  | some (.const b) => [[(n, b)]]
  | some (.and a b) =>
    match N.literal a, N.literal b with
    | some x, some y => [[(n, false), x], [(n, false), y], [(n, true), (x.1, !x.2), (y.1, !y.2)]]
    | _, _ => []
  | _ => []

def assignment (N : Numbering) (s i : Var → Nat) (n : Nat) : Bool := N.signals[n]?.any (·.eval s i)

theorem literal_sound {N : Numbering} {s i e x} (h : N.literal e = some x) :
    (N.assignment s i x.1 == x.2) = e.eval s i := by
  fun_induction literal N e generalizing x with
  | case1 a ih =>
    obtain ⟨y, hy, rfl⟩ := Option.map_eq_some_iff.mp h
    rw [Signal.eval, ← ih hy]; obtain ⟨_, _ | _⟩ := y <;> simp
  | case2 e _ =>
    obtain ⟨n, _, hn⟩ := Option.bind_eq_some_iff.mp h
    split at hn <;> cases hn
    simp_all [assignment]

theorem definition_sound (N : Numbering) (s i n) : ∀ c ∈ N.definition n, c.eval (N.assignment s i) := by
  unfold definition
  split
  next h => simp [assignment, h]
  next a b h =>
    split
    next x y hx hy =>
      have : N.assignment s i n = (a.eval s i && b.eval s i) := by simp [assignment, h]
      rw [← literal_sound hx, ← literal_sound hy] at this
      simp only [List.forall_mem_cons, CNF.Clause.eval, List.any_cons, this]
      cases N.assignment s i x.1 <;> cases N.assignment s i y.1 <;> cases x.2 <;> cases y.2 <;> simp
    next => simp
  next => simp

end Numbering

namespace Signal

/-- The first signal says that `leaf` holds of no two values below `n`, and the second that it holds of one. -/
def ladder (leaf : Nat → Signal) : Nat → Signal × Signal
  | 0 => (.const true, .const false)
  | n + 1 => let (single, one) := ladder leaf n; (single.both (one.both (leaf n)).neg, one.either (leaf n))

theorem eval_ladder {leaf : Nat → Signal} {s i x} (h : ∀ k, (leaf k).eval s i = (x == k)) (n) :
    (ladder leaf n).1.eval s i = true ∧ (ladder leaf n).2.eval s i = decide (x < n) := by
  induction n with
  | zero => simp [ladder]
  | succ n ih => simp only [ladder, eval_both, eval_neg, eval_either, ih, h]; grind

/-- Clauses that are unsatisfiable only if `e` always holds. They know that a listed variable has one value at most. -/
def refutation (e : Signal) (variables inputs : List Variable) : CNF Nat :=
  let single (leaf : Var → Nat → Signal) (v : Variable) := (ladder (leaf v.id) v.values.length).1
  let failure := ShareCommon.shareCommon' (all (e.neg :: (variables.map (single .is) ++ inputs.map (single .input))))
  let N := Numbering.add {} failure
  ⟨((N.literal failure).toList.map ([·]) ++ (List.range N.signals.size).flatMap N.definition).toArray⟩

theorem of_refutation {e : Signal} {variables inputs} (h : (e.refutation variables inputs).Unsat) (s i) :
    e.eval s i = true := by
  refine Decidable.byContradiction fun fails => ?_
  unfold refutation at h
  extract_lets single failure N at h
  have holds : failure.eval s i = true := by
    simp only [failure, ShareCommon.shareCommon', eval_all, List.all_cons, List.all_append, List.all_map]
    simp only [eval_neg, fails, Bool.not_false, Bool.true_and, Bool.and_eq_true, List.all_eq_true]
    exact ⟨fun _ _ => (eval_ladder (fun _ => rfl) _).1, fun _ _ => (eval_ladder (fun _ => rfl) _).1⟩
  refine Bool.eq_false_iff.mp (h (N.assignment s i)) ?_
  simp only [CNF.eval, List.size_toArray, List.all_toArray', List.all_eq_true, List.mem_append, List.mem_map,
    List.mem_flatMap, Option.mem_toList]
  rintro c (⟨x, hx, rfl⟩ | ⟨n, _, hc⟩)
  · simpa [holds] using Numbering.literal_sound (s := s) (i := i) hx
  · exact N.definition_sound s i n c hc

end Signal
end Warrant
