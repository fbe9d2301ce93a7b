import Warrant.Pdl.Closure

/-! # The literal of a formula means the formula -/
namespace Warrant.Pdl.Closure

variable (C : Closure) (M : Model String String)

/-- `P` passes from each variable to what it asks for. Truth does, and so does having the mark at every depth. -/
structure Hereditary (P : Lit → M.State → Prop) : Prop where
  all : ∀ {v ls s}, C.defs[v]? = some (.all ls) → P (v, true) s → ∀ l ∈ ls, P l s
  guard : ∀ {v f k s}, C.defs[v]? = some (.guard f k) → P (v, true) s → C.holds M f s → P k s
  box : ∀ {v a k s}, C.defs[v]? = some (.box a k) → P (v, true) s → ∀ t, M.rel a s t → P k t
  star : ∀ {v p k s}, C.defs[v]? = some (.star p k) → P (v, true) s →
    P k s ∧ (C.holds M C.again[v]! s ∨ ¬ C.holds M (v, true) s → P C.again[v]! s)

/-- `l` says that each run of `R` ends in `k`, or in `e` if it takes no step. A run that stays put may be either. -/
structure Before (R : M.State → M.State → Prop) (k e l : Lit) : Prop where
  intro : ∀ s, (R s s → C.holds M e s) → (∀ t, R s t → C.holds M k t) → C.holds M l s
  elim : ∀ {P}, C.Hereditary M P → ∀ {s t}, P l s → R s t → P k t ∨ t = s ∧ P e s

variable {C M}

theorem Hereditary.conjunction {P ls l s} (H : C.Hereditary M P) (h : C.conjunction ls = some l) (holds : P l s) :
    ∀ k ∈ ls, P k s := by
  unfold Closure.conjunction at h
  split at h
  · cases h; exact List.forall_mem_singleton.mpr holds
  · obtain ⟨v, rfl, found⟩ := of_find h
    exact H.all found holds

variable (W : C.WellFormed)
include W

theorem hereditary_holds : C.Hereditary M (C.holds M) where
  all h := (holds_def W h _).mp
  guard h := (holds_def W h _).mp
  box h := (holds_def W h _).mp
  star h holds := ⟨(holds_def W h _).mp holds _ (.refl _), by grind⟩

theorem Before.box {R k l} (h : C.Before M R k k l) (s) : C.holds M l s ↔ ∀ t, R s t → C.holds M k t :=
  ⟨fun holds t run => by have := h.elim (hereditary_holds W) holds run; grind, fun all => h.intro s (all s) all⟩

theorem Before.again {v p k g} (star : C.defs[v]? = some (.star p k))
    (body : C.Before M (M.runs p) (v, true) (0, true) g) {s}
    (all : ∀ t, Star (M.runs p) s t → C.holds M k t) : C.holds M g s :=
  body.intro s (fun _ => (holds_def W W.top s).mpr nofun)
    fun t first => (holds_def W star t).mpr fun u rest => all u (.step first rest)

theorem Before.unfold {v p k} (star : C.defs[v]? = some (.star p k))
    (body : C.Before M (M.runs p) (v, true) (0, true) C.again[v]!) {P} (H : C.Hereditary M P) {s} (h : P (v, true) s) :
    P k s ∧ P C.again[v]! s :=
  ⟨(H.star star h).1, (H.star star h).2 <| (Classical.em _).imp_left fun holds =>
    body.again W star ((holds_def W star s).mp holds)⟩

theorem Before.rounds {v p k} (star : C.defs[v]? = some (.star p k))
    (body : C.Before M (M.runs p) (v, true) (0, true) C.again[v]!) {P} (H : C.Hereditary M P) {s t}
    (again : P C.again[v]! s) (path : Star (M.runs p) s t) : P k t ∨ t = s := by
  induction path with
  | refl => exact .inr rfl
  | step first _ ih =>
    obtain next | ⟨rfl, _⟩ := body.elim H again first
    · have := body.unfold W star H next; grind
    · exact ih again

omit W in
private theorem runs_eq (p) : M.runs p = fun s t => M.runs p s t := rfl

omit W in
theorem Before.seq {R Q k e k' e' l} (first : C.Before M R k' e' l) (moved : C.Before M Q k k k')
    (stayed : C.Before M Q k e e') : C.Before M (fun s t => ∃ u, R s u ∧ Q u t) k e l where
  intro s stay all :=
    first.intro s (fun run => stayed.intro s (fun more => stay ⟨s, run, more⟩) fun t more => all t ⟨s, run, more⟩)
    fun u run => moved.intro u (fun more => all u ⟨u, run, more⟩) fun t more => all t ⟨u, run, more⟩
  elim H s t h := by
    rintro ⟨u, run, more⟩
    obtain h | ⟨rfl, h⟩ := first.elim H h run
    · have := moved.elim H h more; grind
    · exact stayed.elim H h more

-- The theorems about lists need `W` only through the others.
set_option linter.unusedSectionVars false in
mutual
theorem formula_sound : ∀ (f) {l}, C.formula f = some l → ∀ s, (C.holds M l s ↔ M.holds f s)
  | .atom p, _, h, s => by simp [Model.holds, holds_find W h, Def.holds]
  | .not f, _, h, s => by
    obtain ⟨l, hl, rfl⟩ := Option.map_eq_some_iff.mp h
    simp [Model.holds, formula_sound f hl]
  | .all fs, _, h, s => by
    obtain ⟨ls, hls, h⟩ := Option.bind_eq_some_iff.mp h
    simp only [Model.holds, holds_conjunction W h, (formulas_sound fs hls s).1]
  | .any fs, _, h, s => by
    simp only [formula, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨ls, hls, l, h, rfl⟩ := h
    simp only [Model.holds, holds_neg, holds_conjunction W h, List.forall_mem_map, exists_prop,
      ← (formulas_sound fs hls s).2]
    grind
  | .imp f g, _, h, s => by
    simp only [formula, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨a, ha, b, hb, l, h, rfl⟩ := h
    simp [Model.holds, holds_find W h, Def.holds, formula_sound f ha, formula_sound g hb, -Prod.forall]
  | .iff f g, _, h, s => by
    simp only [formula, Option.bind_eq_some_iff] at h
    obtain ⟨a, ha, b, hb, l, hl, r, hr, h⟩ := h
    simp [Model.holds, holds_find W h, holds_find W hl, holds_find W hr, Def.holds, formula_sound f ha,
      formula_sound g hb, iff_iff_implies_and_implies (a := M.holds f s), -Prod.forall]
  | .box p f, _, h, s => by
    obtain ⟨k, hk, h⟩ := Option.bind_eq_some_iff.mp h
    simp only [Model.holds, (before_sound p h).box W, formula_sound f hk]
  | .diamond p f, _, h, s => by
    simp only [formula, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨k, hk, l, h, rfl⟩ := h
    simp [Model.holds, (before_sound p h).box W, formula_sound f hk]

theorem formulas_sound : ∀ (fs) {ls}, C.formulas fs = some ls → ∀ s,
    ((∀ l ∈ ls, C.holds M l s) ↔ ∀ f ∈ fs, M.holds f s) ∧ ((∃ l ∈ ls, C.holds M l s) ↔ ∃ f ∈ fs, M.holds f s)
  | [], _, h, s => by cases h; simp
  | f :: fs, _, h, s => by
    simp only [formulas, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨l, hl, ls, hls, rfl⟩ := h
    simp only [List.mem_cons, forall_eq_or_imp, exists_eq_or_imp, formula_sound f hl, formulas_sound fs hls, and_self]

theorem before_sound : ∀ (p) {k e l}, C.before p k e = some l → C.Before M (M.runs p) k e l
  | .act a, _, _, _, h => by
    obtain ⟨v, rfl, found⟩ := of_find h
    rw [runs_eq]; simp only [Model.runs]
    exact ⟨fun s _ => (holds_def W found s).mpr, fun H _ t holds run => .inl (H.box found holds t run)⟩
  | .test f, _, _, _, h => by
    obtain ⟨l, hl, h⟩ := Option.bind_eq_some_iff.mp h
    obtain ⟨v, rfl, found⟩ := of_find h
    have test := formula_sound f hl
    rw [runs_eq]; simp only [Model.runs]
    exact ⟨fun s stay _ => (holds_def W found s).mpr fun holds => stay ⟨rfl, (test s).mp holds⟩,
      fun H s _ holds run => .inr ⟨run.1.symm, H.guard found holds ((test s).mpr run.2)⟩⟩
  | .seq ps, _, _, _, h => by
    obtain ⟨_, both, rfl⟩ := Option.map_eq_some_iff.mp h
    exact (beforeAll_sound ps both).2
  | .choice ps, _, _, _, h => by
    obtain ⟨ls, hls, h⟩ := Option.bind_eq_some_iff.mp h
    have each := beforeEach_sound ps hls
    rw [runs_eq]; simp only [Model.runs]
    refine ⟨fun s stay all => (holds_conjunction W h s).mpr fun l mem => ?_, fun H _ _ holds ⟨p, mem, run⟩ => ?_⟩
    · obtain ⟨p, mem, branch⟩ := each.2 l mem
      exact branch.intro s (fun run => stay ⟨p, mem, run⟩) fun t run => all t ⟨p, mem, run⟩
    · obtain ⟨l, mem, branch⟩ := each.1 p mem
      exact branch.elim H (H.conjunction h holds l mem) run
  | .star p, k, e, _, h => by
    obtain ⟨X, hX, h⟩ := Option.bind_eq_some_iff.mp h
    obtain ⟨v, rfl, star⟩ := of_find hX
    have body := before_sound p (W.again star)
    rw [runs_eq]; simp only [Model.runs]
    split at h
    · cases h
      refine ⟨fun s _ => (holds_def W star s).mpr, fun H _ _ holds run => ?_⟩
      have parts := body.unfold W star H holds
      have := body.rounds W star H parts.2 run
      grind
    · obtain ⟨w, rfl, found⟩ := of_find h
      refine ⟨fun s stay all => (holds_def W found s).mpr ?_, fun H _ _ holds run => ?_⟩
      · simpa [Def.holds, -Prod.forall] using ⟨stay (.refl s), body.again W star all⟩
      · have parts := H.all found holds
        exact (body.rounds W star H (parts _ (by simp)) run).imp_right fun same => ⟨same, parts _ (by simp)⟩

theorem beforeAll_sound : ∀ (ps) {k e l}, C.beforeAll ps k e = some l →
    C.Before M (M.runs (.seq ps)) k k l.1 ∧ C.Before M (M.runs (.seq ps)) k e l.2
  | [], _, _, _, h => by
    cases h
    rw [runs_eq]; simp only [Model.runs]
    constructor <;> exact ⟨fun _ stay _ => stay rfl, fun _ _ _ holds same => .inr ⟨same.symm, holds⟩⟩
  | p :: ps, _, _, _, h => by
    simp only [beforeAll, Option.bind_eq_some_iff] at h
    obtain ⟨⟨k, e⟩, rest, moved, first, h⟩ := h
    have rest := beforeAll_sound ps rest
    have first := before_sound p first
    rw [runs_eq]; simp only [Model.runs]
    split at h
    next same => cases h; cases same; exact ⟨first.seq rest.1 rest.1, first.seq rest.1 rest.2⟩
    next =>
      obtain ⟨stayed, second, rfl⟩ := Option.map_eq_some_iff.mp h
      exact ⟨first.seq rest.1 rest.1, (before_sound p second).seq rest.1 rest.2⟩

theorem beforeEach_sound : ∀ (ps) {k e ls}, C.beforeEach ps k e = some ls →
    (∀ p ∈ ps, ∃ l ∈ ls, C.Before M (M.runs p) k e l) ∧ ∀ l ∈ ls, ∃ p ∈ ps, C.Before M (M.runs p) k e l
  | [], _, _, _, h => by cases h; simp
  | p :: ps, _, _, _, h => by
    simp only [beforeEach, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨l, hl, ls, hls, rfl⟩ := h
    have first := before_sound p hl
    have rest := beforeEach_sound ps hls
    simp only [List.mem_cons, forall_eq_or_imp, exists_eq_or_imp]
    exact ⟨⟨.inl first, fun p mem => .inr (rest.1 p mem)⟩, .inl first, fun l mem => .inr (rest.2 l mem)⟩
end

end Warrant.Pdl.Closure
