import Warrant.Pdl.Meaning

/-!
# Marks

A literal has its mark at depth `n` unless a path of at most `n` steps shows it to fail. It holds exactly if it has its
mark at every depth, which is what makes induction sound.
-/
namespace Warrant.Pdl.Closure

inductive Fails (C : Closure) (M : Model String String) : Nat → Lit → M.State → Prop where
  /-- Negations, atoms and undefined variables are not looked into. -/
  | flat {n l s} : (l.2 = false ∨ ∀ d ∈ C.defs[l.1]?, ∃ p, d = .atom p) → ¬ C.holds M l s → Fails C M n l s
  | all {n v ls l s} : C.defs[v]? = some (.all ls) → l ∈ ls → Fails C M n l s → Fails C M n (v, true) s
  | guard {n v f k s} : C.defs[v]? = some (.guard f k) → C.holds M f s → Fails C M n k s → Fails C M n (v, true) s
  | box {n v a k s t} : C.defs[v]? = some (.box a k) → M.rel a s t → Fails C M n k t → Fails C M (n + 1) (v, true) s
  | star {n v p k l s} :
      C.defs[v]? = some (.star p k) → l ∈ [k, C.again[v]!] → Fails C M n l s → Fails C M n (v, true) s

variable {C : Closure} {M : Model String String} (W : C.WellFormed)
include W

theorem holds_star {v p k} (star : C.defs[v]? = some (.star p k)) (s) :
    C.holds M (v, true) s ↔ C.holds M k s ∧ C.holds M C.again[v]! s := by
  have body := before_sound (M := M) W p (W.again star)
  refine ⟨body.unfold W star (hereditary_holds W), fun h => (holds_def W star s).mpr fun t run => ?_⟩
  have := body.rounds W star (hereditary_holds W) h.2 run
  grind

theorem Fails.sound {n l s} (h : C.Fails M n l s) : ¬ C.holds M l s := by
  induction h with
  | flat _ h => exact h
  | all h mem _ ih => exact fun holds => ih ((holds_def W h _).mp holds _ mem)
  | guard h test _ ih => exact fun holds => ih ((holds_def W h _).mp holds test)
  | box h rel _ ih => exact fun holds => ih ((holds_def W h _).mp holds _ rel)
  | star h => rw [holds_star W h]; grind

theorem holds_of_marks {l s} (marked : ∀ n, ¬ C.Fails M n l s) : C.holds M l s := by
  have H : C.Hereditary M fun l s => ∀ n, ¬ C.Fails M n l s :=
    ⟨fun h marked _ mem n fails => marked n (.all h mem fails),
      fun h marked test n fails => marked n (.guard h test fails),
      fun h marked _ rel n fails => marked (n + 1) (.box h rel fails),
      fun h marked =>
        ⟨fun n fails => marked n (.star h (by simp) fails), fun _ n fails => marked n (.star h (by simp) fails)⟩⟩
  obtain ⟨v, sign⟩ := l
  induction v using Nat.strongRecOn generalizing sign s with | _ v ih
  by_cases flat : sign = false ∨ ∀ d ∈ C.defs[v]?, ∃ p, d = .atom p
  · exact Classical.byContradiction fun fails => marked 0 (.flat flat fails)
  obtain ⟨rfl, d, h, compound⟩ : sign = true ∧ ∃ d, C.defs[v]? = some d ∧ ∀ p, d ≠ .atom p := by simpa using flat
  have older (l) (mem : l ∈ d.arguments) {t} := @ih l.1 (W.older h l mem) t l.2
  rw [holds_def W h]
  cases d with
  | atom p => exact (compound p rfl).elim
  | all ls => exact fun l mem => older l mem (H.all h marked l mem)
  | guard f k => exact fun test => older k (by simp [Def.arguments]) (H.guard h marked test)
  | box a k => exact fun t rel => older k (by simp [Def.arguments]) (H.box h marked t rel)
  | star p k =>
    have body := before_sound (M := M) W p (W.again h)
    have parts := body.unfold W h H marked
    exact fun t run => older k (by simp [Def.arguments]) ((body.rounds W h H parts.2 run).elim id (· ▸ parts.1))

end Warrant.Pdl.Closure
