import Warrant.Check.Signal
import Warrant.Pdl.Marks

/-! # Proofs of plain PDL: clauses that hold in every world, by the rule K or by induction -/
namespace Warrant.Pdl
open Signal

/-- The clause `d ∨ ¬b₁ ∨ … ∨ ¬bₙ` over boxes of one action. -/
structure Clause where
  head : Nat
  body : List Nat

inductive Step where
  | modal (c : Clause)
  | induction (cs : List Clause)

def truth (l : Lit) : Signal := if l.2 then .is ⟨l.1, "truth"⟩ 1 else .not (.is ⟨l.1, "truth"⟩ 1)
def mark (l : Lit) : Signal := if l.2 then .is ⟨l.1, "mark"⟩ 1 else truth l
def hypothesis (step : Nat) : Signal := .is ⟨step, "hypothesis"⟩ 1

/-- `read` is `truth` or `mark`. -/
def Clause.signal (c : Clause) (read : Lit → Signal) : Signal :=
  (all (c.body.map fun b => truth (b, true))).implies (read (c.head, true))

namespace Closure

variable (C : Closure)

def definition (v : Nat) : Signal :=
  let conjunction (ls : List Lit) :=
    let meaning := all (ls.map truth)
    ((truth (v, true)).choose meaning meaning.neg).both ((all (ls.map mark)).implies (mark (v, true)))
  ((truth (v, true)).implies (mark (v, true))).both <|
    match C.defs[v]? with
    | some (.all ls) => conjunction ls
    | some (.star _ k) => conjunction [k, C.again[v]!]
    | some (.guard f k) =>
      let meaning := (truth f).implies (truth k)
      ((truth (v, true)).choose meaning meaning.neg).both (((truth f).implies (mark k)).implies (mark (v, true)))
    | _ => .const true

/-- What the clause asks of a successor. A box of another action is no help there, and is left out. -/
def inside (c : Clause) (read : Lit → Signal) : Signal :=
  match C.defs[c.head]? with
  | some (.box a k) =>
    let premise (v : Nat) : Signal :=
      if let some (.box b l) := C.defs[v]? then if b = a then truth l else .const true else .const true
    (all (c.body.map premise)).implies (read k)
  | _ => .const false

def isBox (v : Nat) : Bool := C.defs[v]? matches some (.box ..)

theorem isBox_iff (v) : C.isBox v ↔ ∃ a k, C.defs[v]? = some (.box a k) := by
  unfold isBox; split <;> simp_all [-Prod.forall]

/-- Each obligation, under the clauses of the steps before it. -/
def owed (goal : Lit) : List (Step × Nat) → Signal
  | [] => truth goal
  | (.modal c, _) :: rest => (C.inside c truth).both ((c.signal truth).implies (owed goal rest))
  | (.induction cs, j) :: rest =>
    (const (cs.all (C.isBox ·.head))).both <| ((hypothesis j).implies (all (cs.map (·.signal mark)))).implies <|
      ((hypothesis j).implies (all (cs.map (C.inside · mark)))).both <|
        (all (cs.map (·.signal truth))).implies (owed goal rest)

def obligations (assumptions : List Lit) (goal : Lit) (steps : List Step) : Signal :=
  (all ((List.range C.defs.size).map C.definition ++ assumptions.map truth)).implies (C.owed goal steps.zipIdx)

variable (M : Model String String) (steps : List Step)

def Supposed (n : Nat) (cs : List Clause) : Prop :=
  ∀ c ∈ cs, ∀ s, (∀ b ∈ c.body, C.holds M (b, true) s) → ¬ C.Fails M n (c.head, true) s

open Classical in
/-- The values of all variables in a world, at a depth. -/
noncomputable def valuation (n : Nat) (s : M.State) (v : Var) : Nat :=
  if (if v.name = "truth" then C.holds M (v.family, true) s
    else if v.name = "mark" then ¬ C.Fails M n (v.family, true) s
    else ∀ cs, steps[v.family]? = some (.induction cs) → C.Supposed M n cs) then 1 else 0

variable {C M steps} {i : Var → Nat}

@[simp] theorem eval_truth (n s l) : (truth l).eval (C.valuation M steps n s) i = true ↔ C.holds M l s := by
  obtain ⟨v, _ | _⟩ := l
  · simpa [truth, valuation, Lit.neg] using (holds_neg (v, true) s).symm
  · simp [truth, valuation]

@[simp] theorem eval_mark (n s l) : (mark l).eval (C.valuation M steps n s) i = true ↔ ¬ C.Fails M n l s := by
  obtain ⟨v, _ | _⟩ := l
  · refine (eval_truth n s (v, false)).trans ⟨fun holds fails => ?_, fun marked => ?_⟩
    · cases fails; contradiction
    · exact Classical.byContradiction fun fails => marked (.flat (.inl rfl) fails)
  · simp [mark, valuation]

theorem eval_definition (W : C.WellFormed) (n s v) : (C.definition v).eval (C.valuation M steps n s) i := by
  have same (a b : Signal) {s} : (a.choose b b.neg).eval s i = true ↔ (a.eval s i = true ↔ b.eval s i = true) := by
    simp only [eval_choose, eval_neg]; grind
  simp only [definition, eval_both, Bool.and_eq_true, eval_implies, eval_truth, eval_mark]
  refine ⟨fun holds fails => fails.sound W holds, ?_⟩
  split
  case h_4 => rfl
  all_goals
    rename_i h
    simp only [eval_both, Bool.and_eq_true, same, eval_implies, eval_all, List.all_map, List.all_eq_true,
        Function.comp_def, eval_truth, eval_mark]
    refine ⟨?_, fun marked fails => by cases fails <;> simp_all [-Prod.forall] <;> grind⟩
  · exact holds_def W h s
  · simpa [-Prod.forall] using holds_star W h s
  · exact holds_def W h s

theorem of_inside (W : C.WellFormed) {c : Clause} {read n s} (body : ∀ b ∈ c.body, C.holds M (b, true) s)
    (h : ∀ t, (C.inside c read).eval (C.valuation M steps n t) i) :
    ∃ a k, C.defs[c.head]? = some (.box a k) ∧ ∀ t, M.rel a s t → (read k).eval (C.valuation M steps n t) i := by
  unfold inside at h
  split at h
  case h_2 => cases h s
  refine ⟨_, _, ‹_›, fun t rel => (eval_implies ..).mp (h t) ?_⟩
  simp only [eval_all, List.all_map, List.all_eq_true, Function.comp_def]
  intro b mem
  split <;> try rfl
  next box =>
  split <;> try rfl
  next same => exact (eval_truth ..).mpr ((holds_def W box s).mp (body b mem) t (same ▸ rel))

theorem of_owed (W : C.WellFormed) {goal rest} (numbered : ∀ step ∈ rest, steps[step.2]? = some step.1)
    (h : ∀ n s, (C.owed goal rest).eval (C.valuation M steps n s) i) (s) : C.holds M goal s := by
  induction rest with
  | nil => exact (eval_truth ..).mp (h 0 s)
  | cons step rest ih =>
    rw [List.forall_mem_cons] at numbered
    obtain ⟨c | cs, j⟩ := step <;> apply ih numbered.2 <;>
      simp only [owed, Clause.signal, eval_both, Bool.and_eq_true, eval_implies, eval_all, List.all_map,
          List.all_eq_true, Function.comp_def, eval_truth, eval_mark, eval] at h
    · refine fun n s => (h n s).2 fun body => ?_
      obtain ⟨a, k, box, inner⟩ := of_inside W body fun t => (h n t).1
      exact (holds_def W box s).mpr fun t rel => (eval_truth ..).mp (inner t rel)
    · have meaning (n s) : (hypothesis j).eval (C.valuation M steps n s) i = true ↔ C.Supposed M n cs := by
        simp [hypothesis, valuation, show steps[j]? = _ from numbered.1]
      simp only [meaning] at h
      have step (n s) := (h n s).2 fun supposed c mem => supposed c mem s
      have supposed (n) : C.Supposed M n cs := by
        induction n using Nat.strongRecOn with | _ n ih
        intro c mem s body fails
        obtain ⟨_, _, box⟩ := (C.isBox_iff _).mp ((h n s).1 c mem)
        cases fails with
        | box box rel fails =>
          obtain ⟨_, _, same, inner⟩ := of_inside W body fun t => (step _ t).1 (ih _ (Nat.lt_succ_self _)) c mem
          cases box.symm.trans same
          exact (eval_mark ..).mp (inner _ rel) fails
        | flat flat => simp [box] at flat
        | all other | guard other | star other => cases box.symm.trans other
      exact fun n s => (step n s).2 fun c mem body => holds_of_marks W fun n => supposed n c mem s body

theorem entails (W : C.WellFormed) {assumptions f ls goal} (hs : C.formulas assumptions = some ls)
    (hf : C.formula f = some goal) (valid : ∀ s i, (C.obligations ls goal steps).eval s i) : Entails assumptions f := by
  refine fun M assumed s => (formula_sound W f hf s).mp (of_owed (steps := steps) (i := fun _ => 0) W
    (fun _ => List.mem_zipIdx_iff_getElem?.mp) (fun n s => (eval_implies ..).mp (valid _ _) ?_) s)
  simp only [eval_all, List.all_append, List.all_map, Bool.and_eq_true, List.all_eq_true, Function.comp_def, eval_truth]
  exact ⟨fun v _ => eval_definition W n s v, (formulas_sound W assumptions hs s).1.mpr fun g mem => assumed g mem s⟩

end Closure
end Warrant.Pdl
