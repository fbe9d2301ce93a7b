import Warrant.Check.Fairness
import Warrant.Check.Signal

/-!
# Ranks

A rank is a list of bits, compared lexicographically. A bit tagged with a Streett pair excuses the later bits at a
request, and may not stay set at a response. No fair path can lower a rank for ever.
-/
namespace Warrant

/-- `ok(0)` of the certificate format, from the bits `b` to the bits `c`. Missing bits are false. -/
def lowers (e : Events) (weak : Bool) : List (Option Nat) → List Bool → List Bool → Bool
  | [], _, _ => weak
  | tag :: tags, b, c =>
    let rest := lowers e weak tags b.tail c.tail
    if b.headD false then !c.headD false || (!tag.any e.response && (tag.any e.request || rest))
    else !c.headD false && rest

/-- A point is a rank and a place. Equal ranks will do if the place falls. -/
theorem lowers_wellFounded {events : Nat → Events} (fair : Streett events) (tags : List (Option Nat)) :
    WellFounded (Along (fun e (b c : List Bool × Nat) => lowers e (c.2 < b.2) tags b.1 c.1) events) := by
  induction tags with
  | nil => exact Subrelation.wf (r := InvImage (· < ·) (·.1.2)) (by grind [Subrelation, Along, lowers, InvImage])
             (InvImage.wf _ Nat.lt_wfRel.wf)
  | cons tag tags ih =>
    obtain ⟨wait, waits⟩ : ∃ wait : Nat → Nat, ∀ i, tag.any (events i).response = false →
        wait (i + 1) ≤ wait i ∧ (tag.any (events i).request → wait (i + 1) < wait i) := by
      cases tag with
      | none => exact ⟨fun _ => 0, by simp⟩
      | some pair => exact fair.measure pair
    refine Subrelation.wf ?_ (InvImage.wf
      (fun (x : (List Bool × Nat) × Nat) => (if x.1.1.headD false then wait x.2 + 1 else 0, (x.1.1.tail, x.1.2), x.2))
      (Prod.lex Nat.lt_wfRel ⟨_, ih⟩).wf)
    rintro ⟨⟨c, n⟩, j⟩ ⟨⟨b, m⟩, i⟩ step
    refine Prod.lex_def.mpr ?_
    have := waits i
    have : tag.any Events.none.request = false := by cases tag <;> rfl
    simp only [Along, lowers, WellFoundedRelation.rel] at step ⊢
    grind

def Signal.lowers (request response : Nat → Signal) (weak : Bool) :
    List (Option Nat) → List Signal → List Signal → Signal
  | [], _, _ => .const weak
  | tag :: tags, b, c =>
    let rest := Signal.lowers request response weak tags b.tail c.tail
    let (before, after) := (b.headD (.const false), c.headD (.const false))
    let event (signals : Nat → Signal) := (before.both ((tag.map signals).getD (.const false)))
    (before.both after.neg).either <| (before.either after.neg).both <|
        (event response).neg.both ((event request).either rest)

theorem Signal.eval_lowers (request response : Nat → Signal) (weak tags b c s i) :
    (Signal.lowers request response weak tags b c).eval s i =
      Warrant.lowers ⟨fun j => (request j).eval s i, fun j => (response j).eval s i⟩ weak tags
        (b.map (·.eval s i)) (c.map (·.eval s i)) := by
  have head (l : List Signal) : (l.map (·.eval s i)).headD false = (l.headD (.const false)).eval s i := by
    cases l <;> rfl
  induction tags generalizing b c with
  | nil => rfl
  | cons tag tags ih =>
    simp only [Signal.lowers, Warrant.lowers, eval_either, eval_both, eval_neg, ih, head, List.map_tail]
    cases (b.headD (.const false)).eval s i <;> cases (c.headD (.const false)).eval s i <;> cases tag <;> simp

end Warrant
