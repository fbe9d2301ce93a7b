import Warrant.Agent.Frame

/-!
# The axioms of PDL-3APL are sound

Definition 13 of the paper, for every program, with the side conditions of docs/axioms.md. The connectives of
`Model.holds` are Lean's own, so CL needs no theorem. The file ends with the counterexample to BA1 as printed.
-/
namespace Warrant.Agents.Axioms

section
variable {Atom Label : Type} (M : Model Atom Label) (p q : Program Atom Label) (f g : Formula Atom Label)

theorem PDL1 : M.Satisfies (.imp (.box p (.imp f g)) (.imp (.box p f) (.box p g))) := by
  simp only [Model.Satisfies, Model.holds]; grind

theorem PDL2 : M.Satisfies (.iff (.diamond (.seq [p, q]) f) (.diamond p (.diamond q f))) := by
  simp only [Model.Satisfies, Model.holds, Model.runs]; grind

theorem PDL3 : M.Satisfies (.iff (.diamond (.choice [p, q]) f) (.any [.diamond p f, .diamond q f])) := by
  simp [Model.Satisfies, Model.holds, Model.runs, or_and_right, exists_or]

theorem PDL4 : M.Satisfies (.iff (.diamond (.star p) f) (.any [f, .diamond p (.diamond (.star p) f)])) := by
  simp [Model.Satisfies, Model.holds, Model.runs]
  refine fun s => ⟨fun ⟨t, path, holds⟩ => by cases path <;> grind, ?_⟩
  rintro (holds | ⟨_, first, t, rest, holds⟩)
  · exact ⟨s, .refl s, holds⟩
  · exact ⟨t, .step first rest, holds⟩

theorem PDL5 : M.Satisfies (.imp (.box (.star p) (.imp f (.box p f))) (.imp f (.box (.star p) f))) := by
  simp only [Model.Satisfies, Model.holds, Model.runs]
  intro s kept holds t path
  induction path with
  | refl => exact holds
  | step first _ ih => exact ih (fun u rest => kept u (.step first rest)) (kept _ (.refl _) holds _ first)

theorem MP (premise : M.Satisfies f) (step : M.Satisfies (.imp f g)) : M.Satisfies g := by
  simp_all [Model.Satisfies, Model.holds]

theorem N (premise : M.Satisfies f) : M.Satisfies (.box p f) := by
  simp_all [Model.Satisfies, Model.holds]
end

variable {A : Agent} {κ : Option Literal} {π : Plan} {q : Query} {a : String} {ψ ψ' : Sentence}

/-- The conjunction of the premises implies the conclusion, in every state of the program. -/
def Sound (A : Agent) (premises : List Sentence) (conclusion : Sentence) : Prop :=
  A.model.Satisfies (.imp (.all premises) conclusion)

private theorem sound {premises conclusion}
    (h : ∀ s, (∀ f ∈ premises, A.model.holds f s) → A.model.holds conclusion s) : Sound A premises conclusion := by
  simpa only [Sound, Model.Satisfies, Model.holds] using h

attribute [local simp] Model.holds

theorem A1 (p) : Sound A [B p] (.not (G ⟨p, true⟩)) :=
  sound fun s => by have := s.property.c1 ⟨p, true⟩; simp [Literal.holds] at *; grind

theorem A2 (p) : Sound A [G ⟨p, false⟩] (B p) :=
  sound fun s => by simpa [Literal.holds] using s.property.c1 ⟨p, false⟩

/-- As printed, this also denies the empty plan for two different goals. -/
theorem A3a {κ' π'} (differ : π' ≠ π ∨ κ' ≠ κ ∧ π ≠ .skip) : Sound A [P κ π] (.not (P κ' π')) :=
  sound fun s => by simp; grind

theorem A3b {plans : List Plan} (complete : ∀ π, A.Remainder π → π ∈ plans) :
    Sound A [] (.any (P none .skip :: plans.flatMap fun π => A.planning.map fun r => P r.goal π)) := sound fun s _ => by
  have aim := s.property.aim
  rw [Model.holds]
  split at aim
  · exact ⟨_, List.mem_cons_self, by simpa⟩
  · obtain ⟨r, mem, same⟩ := List.mem_map.mp aim
    exact ⟨P r.goal s.val.plan, by have := complete _ s.property.plan; grind, by simp [same]⟩

/-- The two ways in which an outcome leaves the plan. -/
def result (κ : Option Literal) (π : Plan) (outcome : List Literal) (ψ ψ' : Sentence) : Sentence :=
  .any [.all [believed outcome, .not (achieved κ), P κ π, ψ], .all [believed outcome, achieved κ, X, P none .skip, ψ']]

private theorem holds_result (W : A.WellFormed) {u outcome} (mem : u ∈ A.updates) (possible : outcome ∈ u.outcomes)
    (frame : Frame (Atom.Untouched outcome) ψ) (frame' : Frame (fun p => p.Untouched outcome ∧ p ≠ .x) ψ')
    {s t : A.model.State} (next : t.val = s.val.after outcome π) (h : A.model.holds ψ s) (h' : A.model.holds ψ' s) :
    A.model.holds (result s.val.aim π outcome ψ ψ') t := by
  have consistent := W.consistent u mem outcome possible
  have beliefs : t.val.beliefs = updated outcome s.val.beliefs := by
    rw [next]; simp only [Configuration.after]; split <;> rfl
  have believes (p) := congrFun beliefs p
  simp only [updated] at believes
  have goals (l) : t.val.goals l = (s.val.goals l && !l.holds t.val.beliefs) := by
    rw [next]; simp only [Configuration.after]; split <;> rfl
  have post : ∀ l ∈ outcome, l.holds t.val.beliefs := by
    rintro ⟨p, _ | _⟩ mem <;> simp [Literal.holds, believes, mem, consistent]
  have agree (p : Atom) (untouched : p.Untouched outcome) (x : p = .x → t.val.x = s.val.x) :
      p.holds t.val ↔ p.holds s.val := by
    match p with
    | .belief p => simp [Atom.holds, believes, mt (untouched ⟨p, true⟩), mt (untouched ⟨p, false⟩)]
    | .goal ⟨p, sign⟩ =>
      have := s.property.c1 ⟨p, sign⟩
      simp only [Atom.holds, Atom.Untouched, goals, Literal.holds, believes] at untouched this ⊢
      cases sign <;> simp [untouched] at this ⊢ <;> grind
    | .x => simp [Atom.holds, x]
  simp [result]
  simp only [Configuration.after, ← beliefs] at next
  split at next
  · exact .inr ⟨post, ‹_›, by rw [next]; rfl, by rw [next]; rfl,
      (frame'.keeps fun p h => agree p h.1 (h.2 · |>.elim)).mpr h'⟩
  · exact .inl ⟨post, Bool.eq_false_iff.mpr ‹_›, by grind [Configuration.goTo],
      (frame.keeps fun p h => agree p h fun _ => by rw [next]; rfl).mpr h⟩

/-- As printed, this lets `ψ` name a goal that the outcome achieves. -/
theorem BA1 (W : A.WellFormed) {u outcome} (mem : u ∈ A.updates) (possible : outcome ∈ u.outcomes)
    (frame : Frame (Atom.Untouched outcome) ψ) (frame' : Frame (fun p => p.Untouched outcome ∧ p ≠ .x) ψ') :
    Sound A [.not X, P κ (.act u.action π), believed u.precondition, ψ, ψ']
      (.diamond (.act (.action u.action)) (result κ π outcome ψ ψ')) := sound fun s h => by
  simp at h
  obtain ⟨x, ⟨plan, rfl⟩, guard, h, h'⟩ := h
  have step : A.Transition (.action u.action) s.val _ := .inl (.c2 x plan mem (by simpa using guard) possible)
  rw [Model.holds]
  exact ⟨⟨_, s.property.transition step⟩, (runs_act ..).mpr step, holds_result W mem possible frame frame' rfl h h'⟩

theorem BA2a (other : ∀ rest, π ≠ .act a rest) : Sound A [.not X, P κ π] (never (.action a)) := sound fun s => by
  simp only [holds_never]
  rintro h t (move | ⟨x, _⟩) <;> simp at h
  · cases move <;> grind
  · grind

theorem BA2b (noTest : ∀ rest, π ≠ .test q rest)
    (other : ∀ r yes no rest, π = .cond r yes no rest ∨ π = .loop r yes rest → q ≠ r ∧ q ≠ r.not) :
    Sound A [.not X, P κ π] (never (.test q)) := sound fun s => by
  simp only [holds_never]
  rintro h t (move | ⟨x, _⟩) <;> simp at h
  · have loop r body rest := other r body .skip rest
    cases move <;> grind
  · grind

/-- Each outcome has frame formulas of its own. -/
theorem BA3 (W : A.WellFormed) {u} (mem : u ∈ A.updates) {ψ ψ' : List Literal → Sentence}
    (frames : ∀ o ∈ u.outcomes, Frame (Atom.Untouched o) (ψ o) ∧ Frame (fun p => p.Untouched o ∧ p ≠ .x) (ψ' o)) :
    Sound A [.not X, P κ (.act u.action π), believed u.precondition, .all (u.outcomes.map ψ), .all (u.outcomes.map ψ')]
      (.box (.act (.action u.action)) (.any (u.outcomes.map fun o => result κ π o (ψ o) (ψ' o)))) := sound fun s h => by
  simp at h
  obtain ⟨x, ⟨plan, rfl⟩, guard, h, h'⟩ := h
  simp only [Model.holds, runs_act]
  intro t step
  obtain ⟨o, possible, next⟩ : ∃ o ∈ u.outcomes, t.val = s.val.after o π := by
    have exclusive := W.exclusive u mem
    generalize t.val = t, same : u.action = a at step
    obtain move | _ := step
    · cases move with
      | @c2 v _ _ _ _ listed enabled => cases exclusive v listed same _ (by simpa using guard) enabled; grind
      | c4 => grind
    · grind
  exact ⟨_, List.mem_map_of_mem possible,
    holds_result W mem possible (frames o possible).1 (frames o possible).2 next (h o possible) (h' o possible)⟩

private theorem advance {s : A.model.State} {q} (frame : Frame Atom.NoPlan ψ) (h : A.model.holds ψ s)
    (x : s.val.x = false) (move : A.Moves s.val (.test q) (s.val.goTo π)) : A.model.holds (must (.test q) (.all [P s.val.aim π, ψ])) s := by
  refine holds_must _ (.inl move) (move.only_test x) fun t next => ?_
  simp
  refine ⟨by grind [Configuration.goTo], (frame.keeps fun p allowed => ?_).mpr h⟩
  cases p <;> simp_all [Atom.holds, Atom.NoPlan, Configuration.goTo]

theorem BA4 (frame : Frame Atom.NoPlan ψ) :
    Sound A [.not X, P κ (.test q π), q.believed, ψ] (must (.test q) (.all [P κ π, ψ])) := sound fun s h => by
  simp at h
  obtain ⟨x, ⟨plan, rfl⟩, guard, h⟩ := h
  exact advance frame h x (.c3 x plan guard)

private theorem block {s : A.model.State} {a} (frame : Frame (· ≠ .x) ψ) (h : A.model.holds ψ s)
    (step : A.Transition a s.val {s.val with x := true})
    (only : ∀ t, A.Transition a s.val t → t = {s.val with x := true}) :
    A.model.holds (must a (.all [X, ψ])) s :=
  holds_must _ step only fun t next => by
    simp
    exact ⟨by rw [next], (frame.keeps fun p allowed => by cases p <;> simp_all [Atom.holds]).mpr h⟩

theorem BA5 (frame : Frame (· ≠ .x) ψ) :
    Sound A [.not X, P κ (.act a π),
        .all ((A.updates.filter (·.action = a)).map fun u => .not (believed u.precondition)), ψ]
      (must (.action a) (.all [X, ψ])) := sound fun s h => by
  simp only [List.forall_mem_cons, Model.holds, List.forall_mem_map, holds_believed, holds_X, holds_P] at h
  obtain ⟨x, ⟨plan, _⟩, disabled, h, _⟩ := h
  refine block frame h (.inl (.c4 (by simpa using x) plan (by grind))) ?_
  rintro t (move | _)
  · cases move with
    | @c2 u _ _ _ _ mem enabled => exact (disabled u (by simpa) enabled).elim
    | c4 => rfl
  · grind

theorem BA6 (frame : Frame (· ≠ .x) ψ) :
    Sound A [.not X, P κ (.test q π), .not q.believed, ψ] (must (.test q) (.all [X, ψ])) := sound fun s h => by
  simp at h
  obtain ⟨x, ⟨plan, _⟩, guard, h⟩ := h
  have move : A.Moves s.val _ _ := .c5 x plan (by simpa)
  exact block frame h (.inl move) (move.only_test x)

theorem BA7 (abstract : ∀ u ∈ A.updates, u.action ≠ a) (frame : Frame (· ≠ .x) ψ) :
    Sound A [.not X, P κ (.act a π), ψ] (must (.action a) (.all [X, ψ])) := sound fun s h => by
  have := BA5 (A := A) (κ := κ) (a := a) (π := π) frame s
  rw [List.filter_eq_nil_iff.mpr (by simpa), Model.holds] at this
  exact this (by simpa using h)

/-- Here alone, `ψ` is any formula. -/
theorem BA8 {u} (basic : (∃ a, u = .action a) ∨ ∃ q, u = .test q) : Sound A [X, ψ] (must u ψ) := sound fun s h => by
  simp at h
  refine holds_must s.val ?_ ?_ fun t same => Subtype.ext same ▸ h.2 <;> obtain ⟨_, rfl⟩ | ⟨_, rfl⟩ := basic
  all_goals first | exact .inr ⟨h.1, rfl⟩ | rintro t (move | ⟨_, same⟩) <;> first | exact same | cases move <;> grind

theorem CP1 {yes no} (frame : Frame Atom.NoPlan ψ) :
    Sound A [.not X, P κ (.cond q yes no π), q.believed, ψ] (must (.test q) (.all [P κ (yes.append π), ψ])) :=
  sound fun s h => by
  simp at h
  obtain ⟨x, ⟨plan, rfl⟩, guard, h⟩ := h
  exact advance frame h x (.c7₁ x plan guard)

theorem CP2 {yes no} (frame : Frame Atom.NoPlan ψ) :
    Sound A [.not X, P κ (.cond q yes no π), .not q.believed, ψ] (must (.test q.not) (.all [P κ (no.append π), ψ])) :=
  sound fun s h => by
    simp at h
    obtain ⟨x, ⟨plan, rfl⟩, guard, h⟩ := h
    exact advance frame h x (.c7₂ x plan (by simpa))

theorem CP3 {body} (frame : Frame Atom.NoPlan ψ) :
    Sound A [.not X, P κ (.loop q body π), q.believed, ψ]
        (must (.test q) (.all [P κ (body.append (.loop q body π)), ψ])) :=
  sound fun s h => by
    simp at h
    obtain ⟨x, ⟨plan, rfl⟩, guard, h⟩ := h
    exact advance frame h x (.c7₃ x plan guard)

theorem CP4 {body} (frame : Frame Atom.NoPlan ψ) :
    Sound A [.not X, P κ (.loop q body π), .not q.believed, ψ] (must (.test q.not) (.all [P κ π, ψ])) :=
  sound fun s h => by
  simp at h
  obtain ⟨x, ⟨plan, rfl⟩, guard, h⟩ := h
  exact advance frame h x (.c7₄ x plan (by simpa))

/-- Any test `r` that is not believed is impossible at a conditional. -/
private theorem untested {r : Query} {yes no rest} (conditional : π = .cond q yes no rest ∨ π = .loop q yes rest)
    {s : A.model.State} (x : s.val.x = false) (plan : s.val.plan = π) (fails : r.holds s.val.beliefs = false) :
    A.model.holds (never (.test r)) s := by
  simp only [holds_never]
  rintro t (move | _)
  · cases move <;> grind [Query.holds_not]
  · grind

theorem CP5 {yes no rest} (conditional : π = .cond q yes no rest ∨ π = .loop q yes rest) :
    Sound A [.not X, P κ π, .not q.believed] (never (.test q)) := sound fun s h => by
  simp at h
  exact untested conditional h.1 h.2.1.1 h.2.2

/-- The mirror image of CP5, which the paper's list lacks. -/
theorem CP5m {yes no rest} (conditional : π = .cond q yes no rest ∨ π = .loop q yes rest) :
    Sound A [.not X, P κ π, q.believed] (never (.test q.not)) := sound fun s h => by
  simp at h
  exact untested conditional h.1 h.2.1.1 (by simp [h.2.2])

theorem PG1 {r} (mem : r ∈ A.planning) (frame : Frame (fun p => p.NoPlan ∧ p ≠ .x) ψ) :
    Sound A [P none .skip, wanted r.goal, r.guard.believed, ψ]
      (must (.planning r) (.all [.not X, P r.goal r.body, ψ])) :=
  sound fun s h => by
    simp at h
    refine holds_must _ (Agent.Moves.c9 mem h.1 h.2.1 h.2.2.1) (fun t move => by cases move; rfl) fun t next => ?_
    simp
    refine ⟨by rw [next]; rfl, by grind [Configuration.goTo], (frame.keeps fun p allowed => ?_).mpr h.2.2.2⟩
    cases p <;> simp_all [Atom.holds, Atom.NoPlan, Configuration.goTo]

theorem PG2 {r} :
    Sound A [.any [.not (P none .skip), .not (wanted r.goal), .not r.guard.believed]] (never (.planning r)) :=
  sound fun s h => (holds_never _).mpr fun t move => by simp at h; cases move; grind

theorem PR1 {r} (mem : r ∈ A.revision) (busy : r.head ≠ .skip) (frame : Frame (fun p => p.NoPlan ∧ p ≠ .x) ψ) :
    Sound A [X, P κ r.head, r.guard.believed, ψ] (must (.revision r) (.all [.not X, P κ r.body, ψ])) :=
  sound fun s h => by
  simp at h
  refine holds_must _ (Agent.Moves.c10 mem h.1 h.2.1.1 busy h.2.2.1) (fun t move => by cases move; rfl) fun t next => ?_
  simp
  refine ⟨by rw [next]; rfl, by grind [Configuration.goTo], (frame.keeps fun p allowed => ?_).mpr h.2.2.2⟩
  cases p <;> simp_all [Atom.holds, Atom.NoPlan, Configuration.goTo]

/-- As printed, this names one goal, though the rule also revises the same plan for any other. -/
theorem PR2 {r} : Sound A [.any [.not X, .all (A.planning.map fun g => .not (P g.goal r.head)), .not r.guard.believed]]
    (never (.revision r)) :=
  sound fun s h => (holds_never _).mpr fun t move => by simp at h; have := s.property.aim; cases move; grind

/-- `{-p} a {{p}}` and `q <- true | a`. -/
def trap : Agent where
  updates := [⟨[⟨"p", false⟩], "a", [[⟨"p", true⟩]]⟩]
  planning := [⟨"r1", some ⟨"q", true⟩, .const true, .act "a" .skip⟩]

/-- `G(p)` holds no plan, no `x` and no belief literal of the outcome, so the paper admits it. Yet `a` drops it. -/
theorem BA1_as_printed_fails :
    let p : Literal := ⟨"p", true⟩
    let q : Literal := ⟨"q", true⟩
    ¬ Sound trap [.not X, P q (.act "a" .skip), believed [⟨"p", false⟩], G p, G p]
      (.diamond (.act (.action "a")) (result q .skip [p] (G p) (G p))) := by
  intro p q sound
  let s : trap.model.State := ⟨⟨fun _ => false, (·.positive), false, .act "a" .skip, some ⟨"q", true⟩⟩,
    by simp [Literal.holds], .written (by simp [Agent.written, trap]), by simp [trap]⟩
  have := sound s
  rw [Model.holds] at this
  have := this <| by
    simp only [Model.holds, List.forall_mem_cons, holds_X, holds_P, holds_G, holds_believed]
    simp [s, p, q, Literal.holds]
  simp [result] at this
  obtain ⟨t, _, holds⟩ := this
  have := t.property.c1 p
  grind

end Warrant.Agents.Axioms
