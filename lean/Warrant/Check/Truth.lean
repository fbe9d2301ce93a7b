import Warrant.Check.Cycles

/-! # The truth lemma: a tableau claims only what is true -/
namespace Warrant.Tableau

variable {Atom Label Node : Type} {S : System Atom Label} {M : Model Atom Label} {E : Encoding S M} {G : Graph Label}
  (T : Tableau E G Node)

private theorem pair {ws : List Nat} (h : ws.length = 2) : ∃ l r, ws = [l, r] :=
  match ws with | [l, r] => ⟨l, r, rfl⟩

theorem isAtom {f sign v} (h : G.isAtom S.proposition f sign v) : T.Means sign (M.holds f) v := by
  intro n s claim
  unfold Graph.isAtom at h
  split at h <;> try contradiction
  next shape =>
  obtain ⟨a, signal, same⟩ := (Option.any_eq_true _ _).mp h
  have := T.atom claim shape
  rw [eq_of_beq same] at this
  rw [E.signal s f signal]
  cases sign <;> simpa [Signal.holds] using this

theorem implication {f g : Bool → Nat → Bool} {P Q sign forward v} (h : G.implication f g sign forward v)
    (hf : ∀ {sign v}, f sign v → T.Means sign P v) (hg : ∀ {sign v}, g sign v → T.Means sign Q v) :
    T.Means sign (fun s => if forward then P s → Q s else Q s → P s) v := by
  intro n s claim
  unfold Graph.implication at h
  split at h <;> try contradiction
  next l r shape =>
  have children := T.junction claim shape
  have left := (hf (Bool.and_eq_true_iff.mp h).1 · s)
  have right := (hg (Bool.and_eq_true_iff.mp h).2 · s)
  cases sign <;> simp at children <;> grind

theorem least {v} (h : G.guarded false v) : G.fixpoint v = .least := by simpa [Graph.guarded] using h

theorem test {box P v w k} (shape : G.junction (!box) v = some [w, k]) (guarded : G.guarded box v)
    (test : T.Means (!box) P w) : T.Leads box (fun s t => s = t ∧ P s) v k := by
  intro n s claim
  cases box
  · have children := T.all claim (Graph.junction_eq_some.mp shape)
    simp only [List.forall_mem_cons] at children
    obtain ⟨⟨_, tested, _⟩, ⟨m, claim, edge, _⟩, _⟩ := children
    exact ⟨m, s, ⟨rfl, (test _ _ tested).mpr rfl⟩, claim, .single (edge (least guarded))⟩
  · have children := T.junction claim shape
    simp [Means] at children test ⊢
    grind

theorem choice {box v k ws} {ps : List (Program Atom Label)} (shape : G.shape v = .junction box ws)
    (guarded : G.guarded box v)
    (each : (∀ p ∈ ps, ∃ w ∈ ws, T.Leads box (M.runs p) w k) ∧ ∀ w ∈ ws, ∃ p ∈ ps, T.Leads box (M.runs p) w k) :
    T.Leads box (M.runs (.choice ps)) v k := by
  intro n s claim
  simp only [Model.runs]
  cases box
  · obtain ⟨w, child, m, claim, edge, _⟩ := T.any claim shape
    obtain ⟨p, branch, leads⟩ := each.2 w child
    obtain ⟨l, t, run, claim, down⟩ := leads m s claim
    exact ⟨l, t, ⟨p, branch, run⟩, claim, .step (edge (least guarded)) down⟩
  · intro t ⟨p, branch, run⟩
    obtain ⟨w, child, leads⟩ := each.1 p branch
    obtain ⟨m, claim, _⟩ := T.all claim shape w child
    exact leads m s claim t run

variable [DecidableEq Label]

mutual
theorem fits (f : Formula Atom Label) {sign v} (h : G.fits S.proposition f sign v) : T.Means sign (M.holds f) v := by
  unfold Graph.fits at h
  refine (Bool.or_eq_true_iff.mp h).elim T.isAtom ?_
  clear h
  intro h n s claim
  match f with
  | .not f => have := fits f h n s claim; grind [Model.holds]
  | .all fs | .any fs =>
    simp only [Model.holds, exists_prop]
    dsimp only at h
    split at h
    next single =>
      obtain ⟨f, same⟩ := List.length_eq_one_iff.mp single
      simpa [same] using (fitsEach fs h s).1 (by simpa using ⟨n, claim⟩)
    next =>
      obtain ⟨ws, shape, each⟩ := (Option.any_eq_true _ _).mp h
      have children := T.junction claim shape
      have := fitsEach fs each s
      cases sign <;> grind
  | .imp f g => simpa [Model.holds] using T.implication h (fits f) (fits g) n s claim
  | .iff f g =>
    simp only [Option.any_eq_true, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨ws, shape, ⟨two, left⟩, right⟩ := h
    obtain ⟨l, r, rfl⟩ := pair two
    have children := T.junction claim shape
    have forward := (T.implication (v := l) left (fits f) (fits g) · s)
    have backward := (T.implication (v := r) right (fits f) (fits g) · s)
    clear left right
    rw [Model.holds]
    cases sign <;> simp at children <;> grind
  | .box p f | .diamond p f =>
    obtain ⟨k, program, rest⟩ := (Option.any_eq_true _ _).mp h
    have leads := follow p program n s claim
    have := fits f rest
    simp only [Model.holds, Means] at this ⊢
    cases sign <;> simp at leads <;> grind
  | .until a f g =>
    obtain ⟨⟨vf, vg⟩, parts, rest⟩ := (Option.any_eq_true _ _).mp h
    have hf := fits f (Bool.and_eq_true_iff.mp rest).1
    have hg := fits g (Bool.and_eq_true_iff.mp rest).2
    cases sign
    · simpa [Model.holds] using T.until_fails parts hf hg claim
    · simpa [Model.holds] using T.until_holds parts hf hg claim
termination_by structural f

theorem fitsEach (fs : List (Formula Atom Label)) {sign ws} (h : G.fitsEach S.proposition fs sign ws) (s) :
    ((∀ w ∈ ws, ∃ m, T.claims m w s) → ∀ f ∈ fs, M.holds f s ↔ sign) ∧
    ((∃ w ∈ ws, ∃ m, T.claims m w s) → ∃ f ∈ fs, M.holds f s ↔ sign) := by
  match fs with
  | [] => simp [List.isEmpty_iff.mp h]
  | f :: fs =>
    obtain ⟨first, rest⟩ := Bool.and_eq_true_iff.mp h
    obtain _ | ⟨w, ws⟩ := ws
    · cases first
    have first := (fits f (v := w) first · s)
    have rest := fitsEach fs (ws := ws) rest s
    simp only [List.mem_cons, forall_eq_or_imp, exists_eq_or_imp]
    exact ⟨fun ⟨⟨m, claim⟩, all⟩ => ⟨first m claim, rest.1 all⟩, .imp (·.elim first) rest.2⟩
termination_by structural fs

theorem follow (p : Program Atom Label) {box v k} (h : G.follow S.proposition p box v = some k) :
    T.Leads box (M.runs p) v k := by
  unfold Graph.follow at h
  match p with
  | .seq ps => exact followAll ps h
  | .act a =>
    obtain ⟨guarded, shape⟩ := Option.ite_none_right_eq_some.mp h
    rw [Graph.modal_eq_some] at shape
    intro n s claim
    simp only [Model.runs]
    cases box
    · obtain ⟨_, t, m, rel, _, claim, edge, _⟩ := T.diamond claim shape
      exact ⟨m, t, rel, claim, .single (edge (least guarded))⟩
    · exact fun t rel => (E.forth rel).elim fun _ step => (T.box claim shape step).imp fun _ => And.left
  | .test f =>
    simp only [Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Bool.and_eq_true, decide_eq_true_eq] at h
    obtain ⟨ws, shape, ⟨⟨two, guarded⟩, test⟩, last⟩ := h
    obtain ⟨w, _, rfl⟩ := pair two
    cases last
    simpa only [Leads, Model.runs] using T.test shape guarded (fits f test)
  | .choice ps =>
    dsimp only at h
    split at h
    next single =>
      obtain ⟨p, same⟩ := List.length_eq_one_iff.mp single
      simpa [Leads, Model.runs, same] using followAll ps h
    next =>
      simp only [Option.ite_none_right_eq_some, Bool.and_eq_true, Option.some.injEq, Option.any_eq_true,
        Graph.junction_eq_some] at h
      obtain ⟨⟨guarded, ws, shape, each⟩, rfl⟩ := h
      exact T.choice shape guarded (followEach ps each)
  | .star p =>
    simp only [Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Bool.and_eq_true, decide_eq_true_eq, beq_iff_eq,
      Graph.junction_eq_some] at h
    obtain ⟨ws, shape, ⟨⟨two, guarded⟩, body⟩, first⟩ := h
    obtain ⟨_, w, rfl⟩ := pair two
    cases first
    have body := follow p body
    simp only [Leads, Model.runs]
    cases box
    · exact T.star_diamond shape (least guarded) body
    · exact T.star_box shape body
termination_by structural p

theorem followAll (ps : List (Program Atom Label)) {box v k} (h : G.followAll S.proposition ps box v = some k) :
    T.Leads box (M.runs (.seq ps)) v k := by
  intro n s claim
  match ps with
  | [] =>
    cases h
    cases box <;> simp [Model.runs]
    · exact ⟨n, claim, .refl _⟩
    · exact ⟨n, claim⟩
  | p :: ps =>
    obtain ⟨w, first, rest⟩ := Option.bind_eq_some_iff.mp h
    have first := follow p first n s claim
    have rest := followAll ps rest
    simp only [Model.runs]
    cases box
    · obtain ⟨m, t, run, claim, down⟩ := first
      obtain ⟨l, u, more, claim, further⟩ := rest m t claim
      exact ⟨l, u, ⟨t, run, more⟩, claim, down.trans further⟩
    · exact fun u ⟨t, run, more⟩ => (first t run).elim fun m claim => rest m t claim u more
termination_by structural ps

theorem followEach (ps : List (Program Atom Label)) {box k ws} (h : G.followEach S.proposition ps box k ws) :
    (∀ p ∈ ps, ∃ w ∈ ws, T.Leads box (M.runs p) w k) ∧ ∀ w ∈ ws, ∃ p ∈ ps, T.Leads box (M.runs p) w k := by
  match ps with
  | [] => simp [List.isEmpty_iff.mp h]
  | p :: ps =>
    obtain ⟨first, rest⟩ := Bool.and_eq_true_iff.mp h
    obtain _ | ⟨w, ws⟩ := ws
    · cases first
    have first := follow p (v := w) (eq_of_beq first)
    have rest := followEach ps (ws := ws) rest
    simp only [List.mem_cons, forall_eq_or_imp, exists_eq_or_imp]
    exact ⟨⟨.inl first, fun p mem => .inr (rest.1 p mem)⟩, .inl first, fun w mem => .inr (rest.2 w mem)⟩
termination_by structural ps
end

end Warrant.Tableau
