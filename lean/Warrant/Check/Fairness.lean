import Warrant.System

/-!
# Fairness as a measure

A sequence of events is fair exactly if, for each pair, there is a number that only a response can raise, and that each
unanswered request lowers. Ranks use one direction, and loops the other.
-/
namespace Warrant

def Events.none : Events := ⟨fun _ => false, fun _ => false⟩

/-- The step takes the number of `pair` from `m` to `n`. -/
def Events.Waits (e : Events) (pair m n : Nat) : Prop :=
  e.response pair = false → n ≤ m ∧ (e.request pair → n < m)

theorem streett_none : Streett fun _ => .none := fun _ h => by simpa [Events.none] using h 0

theorem Streett.measure {events : Nat → Events} (fair : Streett events) (pair : Nat) :
    ∃ wait : Nat → Nat, ∀ i, (events i).Waits pair (wait i) (wait (i + 1)) := by
  by_cases often : ∀ i, ∃ j, i ≤ j ∧ (events j).request pair
  · -- The distance to the next response.
    have first (k i) (h : (events (i + k)).response pair) :
        ∃ n, (events (i + n)).response pair ∧ ∀ m < n, ¬ (events (i + m)).response pair := by
      induction k using Nat.strongRecOn with | _ k ih => grind
    have next (i) : ∃ n, (events (i + n)).response pair ∧ ∀ m < n, ¬ (events (i + m)).response pair := by
      obtain ⟨j, le, h⟩ := fair pair often i
      exact first (j - i) i (by rwa [Nat.add_sub_cancel' le])
    obtain ⟨wait, spec⟩ := Classical.axiomOfChoice next
    refine ⟨wait, fun i quiet => ?_⟩
    have now := (spec i).1
    have : wait i ≠ 0 := fun zero => by simp [zero, quiet] at now
    have := mt ((spec (i + 1)).2 (wait i - 1)) (by rw [show i + 1 + (wait i - 1) = i + wait i by omega]; simpa)
    omega
  · obtain ⟨last, h⟩ := Classical.not_forall.mp often
    exact ⟨(last - ·), fun i _ => ⟨by grind, fun request => by grind⟩⟩

theorem streett_of_measure {events : Nat → Events} (wait : Nat → Nat → Nat)
    (h : ∀ pair i, (events i).Waits pair (wait pair i) (wait pair (i + 1))) : Streett events := by
  intro pair often i
  induction hn : wait pair i using Nat.strongRecOn generalizing i with | _ n ih
  refine Classical.byContradiction fun never => ?_
  have quiet (j) (le : i ≤ j) := h pair j (by grind)
  have falls (j) (le : i ≤ j) : wait pair j ≤ n := by
    induction le with
    | refl => omega
    | step le _ => exact Nat.le_trans (quiet _ le).1 ‹_›
  obtain ⟨j, le, request⟩ := often i
  obtain ⟨k, _, response⟩ := ih _ (Nat.lt_of_lt_of_le ((quiet j le).2 request) (falls j le)) (j + 1) rfl
  exact never ⟨k, by omega, response⟩

/-- Going on from a point and a time, by a step with no events or by the step that the sequence has at that time. -/
def Along {α : Type} (lower : Events → α → α → Prop) (events : Nat → Events) (to source : α × Nat) : Prop :=
  (to.2 = source.2 ∧ lower .none source.1 to.1) ∨ (to.2 = source.2 + 1 ∧ lower (events source.2) source.1 to.1)

end Warrant
