import Warrant.Check.Closure
import Warrant.Check.Fairness

/-! # When a system describes a model. The checker is sound for each such model, not only for the system's own. -/
namespace Warrant

variable {Atom Label : Type} {S : System Atom Label} {M : Model Atom Label}

/-- `S` describes the model `M`, whose states have the valuations `view`. -/
structure Encoding (S : System Atom Label) (M : Model Atom Label) where
  view : M.State → Var → Nat
  isState : ∀ s, S.IsState (view s)
  val : ∀ p s, M.val p s ↔ (S.proposition p).holds (view s)
  forth : ∀ {a s t}, M.rel a s t → ∃ e, S.Step a e (view s) (view t)
  back : ∀ {a e s u}, S.Step a e (view s) u → S.IsState u → ∃ t, view t = u ∧ M.rel a s t
  fair : ∀ {a} {path : Nat → M.State}, (∀ i, M.rel a (path i) (path (i + 1))) →
    (M.fair a path ↔ ∃ events, Streett events ∧ ∀ i, S.Step a (events i) (view (path i)) (view (path (i + 1))))

def System.encoding (S : System Atom Label) : Encoding S S.model where
  view s := s.val
  isState s := s.property
  val _ _ := .rfl
  forth h := h
  back step state := ⟨⟨_, state⟩, rfl, _, step⟩
  fair _ := .rfl

mutual
theorem Encoding.signal (E : Encoding S M) (s) : ∀ (f : Formula Atom Label) {e}, f.signal S.proposition = some e →
    (M.holds f s ↔ e.holds (E.view s))
  | .atom p, _, h => by cases h; simpa [Model.holds] using E.val p s
  | .not f, _, h => by
    obtain ⟨a, ha, rfl⟩ := Option.map_eq_some_iff.mp h
    simp [Model.holds, E.signal s f ha, Signal.holds]
  | .all fs, _, h | .any fs, _, h => by
    obtain ⟨es, hes, rfl⟩ := Option.map_eq_some_iff.mp h
    simp [Model.holds, E.signals s fs hes, Signal.holds]
  | .imp f g, _, h | .iff f g, _, h => by
    simp only [Formula.signal, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨a, ha, b, hb, rfl⟩ := h
    simp only [Model.holds, E.signal s f ha, E.signal s g hb, Signal.holds]
    grind [Signal.eval_implies, Signal.eval_choose, Signal.eval_neg]

theorem Encoding.signals (E : Encoding S M) (s) : ∀ (fs : List (Formula Atom Label)) {es},
    Formula.signals S.proposition fs = some es →
    ((∀ f ∈ fs, M.holds f s) ↔ ∀ e ∈ es, e.holds (E.view s)) ∧ ((∃ f ∈ fs, M.holds f s) ↔ ∃ e ∈ es, e.holds (E.view s))
  | [], _, h => by cases h; simp
  | f :: fs, _, h => by
    simp only [Formula.signals, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨a, ha, es, hes, rfl⟩ := h
    simp [E.signal s f ha, E.signals s fs hes]
end

end Warrant
