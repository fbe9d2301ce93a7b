import Warrant

/-! Warrant as a tactic. Check this file with `./run lean lean examples/lean/Examples.lean`. -/
open Warrant

theorem induction_axiom : Valid (pdl% "p & [a*](p -> [a]p) -> [a*]p") := by warrant

theorem not_invariant : ¬ Valid (pdl% "p -> [a*]p") := by warrant

theorem hoare_while : Entails [pdl% "i & b -> [a]i"] (pdl% "i -> [(b?; a)*; (~b)?](i & ~b)") := by warrant

def cleaner := agent% "
  BeliefUpdates:
    {power} sweep  {{clean}, {-power}}
    {}      charge {{power}}
  BeliefBase: power
  GoalBase: clean
  PG-rules:
    work: clean <- true | sweep
  PR-rules:
    recharge: sweep <- -power | charge; sweep"

theorem can_always_finish : cleaner ⊨ property% "init -> always possibly B(clean)" := by warrant

theorem need_not_finish : ¬ cleaner ⊨ property% "init -> inevitably B(clean)" := by warrant

/-- The results are ordinary theorems. Here is one about the states of any model. -/
example (M : Model String String) (s : M.State) (now : M.val "p" s)
    (kept : ∀ t, M.val "p" t → ∀ u, M.rel "a" t u → M.val "p" u) : M.holds (pdl% "[a*]p") s := by
  have := induction_axiom M s
  simp [Model.holds, Model.runs] at this ⊢
  exact this now fun t _ => kept t
