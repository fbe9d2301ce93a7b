import Warrant.Agent

/-! # No transition of a 3APL program leaves its states -/
namespace Warrant.Agents

variable {A : Agent} {s t : Configuration}

@[simp] theorem Query.holds_not (q : Query) (beliefs) : q.not.holds beliefs = !q.holds beliefs := by
  induction q with
  | literal l => simp only [Query.not, holds, Literal.holds]; cases beliefs l.atom <;> cases l.positive <;> rfl
  | _ => simp_all [Query.not, holds]

theorem Agent.IsState.goTo (h : A.IsState s) (busy : s.plan ≠ .skip) {π} (remainder : A.Remainder π) (x) :
    A.IsState ({s with x}.goTo π) :=
  ⟨h.c1, remainder, by have := h.aim; grind [Configuration.goTo]⟩

theorem Agent.IsState.moves (h : A.IsState s) {a} (move : A.Moves s a t) : A.IsState t := by
  have next {π} (successor : π ∈ s.plan.successors) : A.IsState (s.goTo π) :=
    h.goTo (by grind [Plan.successors]) (h.plan.successor successor) s.x
  cases move with
  | @c2 _ rest _ _ plan =>
    have next := next (π := rest) (by simp [plan, Plan.successors])
    simp only [Configuration.after]
    split
    · exact ⟨by simp [Configuration.goTo], .written (by simp [Agent.written, Configuration.goTo]),
        by simp [Configuration.goTo]⟩
    · exact ⟨by simp [Configuration.goTo], next.plan, next.aim⟩
  | c4 | c5 => exact ⟨h.c1, h.plan, h.aim⟩
  | c3 _ plan | c7₁ _ plan | c7₂ _ plan | c7₃ _ plan | c7₄ _ plan => exact next (by simp [plan, Plan.successors])
  | c9 => exact ⟨h.c1, .written (by grind [Agent.written, Configuration.goTo]), by grind [Configuration.goTo]⟩
  | c10 => exact h.goTo (by grind) (.written (by grind [Agent.written])) false

theorem Agent.IsState.transition (h : A.IsState s) {a} (transition : A.Transition a s t) : A.IsState t := by
  have := @h.moves
  unfold Agent.Transition at transition
  grind

end Warrant.Agents
