import Warrant.Check.Encoding

/-!
# Tableaux, and what their cycles prove

A tableau here is locally right and has guarded cycles. This file knows nothing of predicates, ranks or clauses.
-/
namespace Warrant

variable {Atom Label : Type} {S : System Atom Label} {M : Model Atom Label}

theorem Star.trans {σ : Type} {r : σ → σ → Prop} {s t u} (first : Star r s t) (second : Star r t u) : Star r s u := by
  induction first with
  | refl => exact second
  | step h _ ih => exact .step h (ih second)

theorem Star.single {σ : Type} {r : σ → σ → Prop} {s t} (h : r s t) : Star r s t := .step h (.refl _)

/-- What guards the cycles of a tableau. -/
structure Measures (Node State : Type) where
  lower : Events → Node × State → Node × State → Prop
  wellFounded : ∀ {events}, Streett events → WellFounded (Along lower events)
  wait : Node → Nat → Nat

/-- What an edge must do. Least vertices see the events of boxes, and fair vertices those of diamonds. -/
def Measures.Edge {Node State} (m : Measures Node State) (fixpoint : Fixpoint) (box diamond : Events)
    (x y : Node × State) : Prop :=
  (fixpoint = .least → m.lower box x y) ∧
      (fixpoint = .fair → ∀ pair, diamond.Waits pair (m.wait x.1 pair) (m.wait y.1 pair))

structure Tableau (E : Encoding S M) (G : Graph Label) (Node : Type) extends Measures Node M.State where
  /-- The node claims that the vertex holds in the state. -/
  claims : Node → Nat → M.State → Prop
  atom : ∀ {n v s e}, claims n v s → G.shape v = .atom e → e.holds (E.view s)
  all : ∀ {n v s ws}, claims n v s → G.shape v = .junction true ws →
    ∀ w ∈ ws, ∃ m, claims m w s ∧ toMeasures.Edge (G.fixpoint v) .none .none (n, s) (m, s)
  any : ∀ {n v s ws}, claims n v s → G.shape v = .junction false ws →
    ∃ w ∈ ws, ∃ m, claims m w s ∧ toMeasures.Edge (G.fixpoint v) .none .none (n, s) (m, s)
  box : ∀ {n v s a w}, claims n v s → G.shape v = .modal true a w → ∀ {e t}, S.Step a e (E.view s) (E.view t) →
    ∃ m, claims m w t ∧ toMeasures.Edge (G.fixpoint v) e .none (n, s) (m, t)
  diamond : ∀ {n v s a w}, claims n v s → G.shape v = .modal false a w → ∃ e t m, M.rel a s t ∧
    S.Step a e (E.view s) (E.view t) ∧ claims m w t ∧ toMeasures.Edge (G.fixpoint v) .none e (n, s) (m, t)

namespace Tableau

variable {E : Encoding S M} {G : Graph Label} {Node : Type} (T : Tableau E G Node)

/-- Wherever `v` is claimed, `P` has the truth value `sign`. -/
def Means (sign : Bool) (P : M.State → Prop) (v : Nat) : Prop := ∀ n s, T.claims n v s → (P s ↔ sign)

/-- A claim of `v` leads along `R` to claims of `k`: along all of it for a box, else along some, without a rise. -/
def Leads (box : Bool) (R : M.State → M.State → Prop) (v k : Nat) : Prop := ∀ n s, T.claims n v s →
  if box then ∀ t, R s t → ∃ m, T.claims m k t else ∃ m t, R s t ∧ T.claims m k t ∧ Star (T.lower .none) (n, s) (m, t)

theorem junction {n v s all ws} (claim : T.claims n v s) (shape : G.junction all v = some ws) :
    if all then ∀ w ∈ ws, ∃ m, T.claims m w s else ∃ w ∈ ws, ∃ m, T.claims m w s := by
  rw [Graph.junction_eq_some] at shape
  cases all
  · obtain ⟨w, child, m, claim, _⟩ := T.any claim shape
    exact ⟨w, child, m, claim⟩
  · exact fun w child => (T.all claim shape w child).imp fun _ => And.left

theorem star_box {R v k w} (shape : G.shape v = .junction true [k, w]) (body : T.Leads true R w v) :
    T.Leads true (Star R) v k := by
  intro n s claim t path
  induction path generalizing n with
  | refl => exact (T.all claim shape k (by simp)).imp fun _ => And.left
  | step first _ ih =>
    obtain ⟨m, claim, _⟩ := T.all claim shape w (by simp)
    exact (body m _ claim _ first).elim ih

theorem star_diamond {R v k w} (shape : G.shape v = .junction false [k, w]) (least : G.fixpoint v = .least)
    (body : T.Leads false R w v) : T.Leads false (Star R) v k := by
  have falls {x y z} (first : T.lower .none x y) (rest : Star (T.lower .none) y z) :
      Relation.TransGen (Along T.lower fun _ => .none) (z, 0) (x, 0) := by
    induction rest generalizing x with
    | refl => exact .single (.inl ⟨rfl, first⟩)
    | step second _ ih => exact .tail (ih second) (.inl ⟨rfl, first⟩)
  intro n s
  induction hx : ((n, s), 0) using (T.wellFounded streett_none).transGen.induction generalizing n s with | _ x ih
  subst hx
  intro claim
  obtain ⟨c, child, m, claim, edge, _⟩ := T.any claim shape
  simp only [List.mem_cons, List.not_mem_nil, or_false] at child
  obtain rfl | rfl := child
  · exact ⟨m, s, .refl s, claim, .single (edge least)⟩
  · obtain ⟨l, t, first, claim, down⟩ := body m s claim
    obtain ⟨o, u, rest, claim, further⟩ := ih _ (falls (edge least) down) l t rfl claim
    exact ⟨o, u, .step first rest, claim, .step (edge least) (down.trans further)⟩

variable [DecidableEq Label]

omit T in
theorem untilParts_spec {sign a X f g} (h : G.untilParts sign a X = some (f, g)) : ∃ body enabled next top,
    G.shape X = .junction (!sign) [g, body] ∧ G.shape body = .junction sign [f, enabled, next] ∧
    G.shape enabled = .modal (!sign) a top ∧ G.shape top = .atom (.const sign) ∧ G.shape next = .modal sign a X ∧
    ∀ v ∈ [X, body, next], G.fixpoint v = if sign then .least else .fair := by
  unfold Graph.untilParts at h
  split at h <;> try contradiction
  split at h <;> try contradiction
  simp only [Option.ite_none_right_eq_some, Option.map_eq_some_iff, Graph.modal_eq_some, Graph.junction_eq_some] at *
  obtain ⟨⟨⟨top, _, _⟩, _, _⟩, ⟨⟩⟩ := h
  exact ⟨_, _, _, top, ‹_›, ‹_›, ‹_›, ‹_›, ‹_›, ‹_›⟩

theorem until_holds {a X vf vg f g} (parts : G.untilParts true a X = some (vf, vg)) (hf : T.Means true f vf)
    (hg : T.Means true g vg) {n s} (claim : T.claims n X s) : M.Until a f g s := by
  obtain ⟨body, enabled, next, _, sX, sBody, sEnabled, _, sNext, least⟩ := untilParts_spec parts
  simp only [List.forall_mem_cons, if_true] at least
  have round {n s} (claim : T.claims n X s) (open_ : ¬ g s) : (f s ∧ ∃ u, M.rel a s u) ∧
      ∀ {e t}, S.Step a e (E.view s) (E.view t) →
        ∃ m x y, T.claims m X t ∧ T.lower .none (n, s) x ∧ T.lower .none x y ∧ T.lower e y (m, t) := by
    obtain ⟨c, child, n₁, claim, first, _⟩ := T.any claim sX
    simp only [List.mem_cons, List.not_mem_nil, or_false] at child
    obtain rfl | rfl := child
    · exact (open_ ((hg _ _ claim).mpr rfl)).elim
    have children := T.all claim sBody
    simp only [List.forall_mem_cons] at children
    obtain ⟨⟨_, cf, _⟩, ⟨_, cEnabled, _⟩, ⟨n₂, cNext, second, _⟩, _⟩ := children
    obtain ⟨_, u, _, rel, _⟩ := T.diamond cEnabled sEnabled
    refine ⟨⟨(hf _ _ cf).mpr rfl, u, rel⟩, fun step => ?_⟩
    obtain ⟨m, claim, third, _⟩ := T.box cNext sNext step
    exact ⟨m, _, _, claim, first least.1, second least.2.1, third least.2.2.1⟩
  constructor
  · intro t path
    induction path generalizing n with
    | refl => exact fun open_ => (round claim open_).1
    | step first _ ih =>
      obtain ⟨_, step⟩ := E.forth first.2
      obtain ⟨_, _, _, claim, _⟩ := (round claim first.1).2 step
      exact ih claim
  · rintro ⟨path, rfl, fair, avoids⟩
    obtain ⟨events, streett, steps⟩ := (E.fair fun i => (avoids i).2).mp fair
    generalize 0 = i at claim
    induction hx : ((n, path i), i) using (T.wellFounded streett).transGen.induction generalizing n i with | _ z ih
    subst hx
    obtain ⟨m, x, y, claim, first, second, third⟩ := (round claim (avoids i).1).2 (steps i)
    exact ih _ (.tail (b := (x, i)) (.tail (b := (y, i)) (.single (.inr ⟨rfl, third⟩)) (.inl ⟨rfl, second⟩))
      (.inl ⟨rfl, first⟩)) (i + 1) claim rfl

theorem until_fails {a X vf vg f g} (parts : G.untilParts false a X = some (vf, vg)) (hf : T.Means false f vf)
    (hg : T.Means false g vg) {n s} (claim : T.claims n X s) : ¬ M.Until a f g s := by
  obtain ⟨body, halted, next, _, sX, sBody, sHalted, sFalse, sNext, fair⟩ := untilParts_spec parts
  simp only [List.forall_mem_cons, Bool.false_eq_true, if_false] at fair
  rintro ⟨safe, finite⟩
  let Point := {x : Node × M.State // T.claims x.1 X x.2 ∧ Star (fun u v => ¬ g u ∧ M.rel a u v) s x.2}
  have round (x : Point) : ∃ y : Point, ∃ e, (¬ g x.1.2 ∧ M.rel a x.1.2 y.1.2) ∧
      S.Step a e (E.view x.1.2) (E.view y.1.2) ∧ ∀ pair, e.Waits pair (T.wait x.1.1 pair) (T.wait y.1.1 pair) := by
    obtain ⟨⟨n, t⟩, claim, reached⟩ := x
    have children := T.all claim sX
    simp only [List.forall_mem_cons] at children
    obtain ⟨⟨_, cg, _⟩, ⟨n₁, claim, _, first⟩, _⟩ := children
    have open_ : ¬ g t := by simpa using hg _ _ cg
    obtain ⟨holds, _, rel⟩ := safe t reached open_
    obtain ⟨c, child, n₂, claim, _, second⟩ := T.any claim sBody
    simp only [List.mem_cons, List.not_mem_nil, or_false] at child
    obtain rfl | rfl | rfl := child
    · cases (hf _ _ claim).mp holds
    · obtain ⟨_, step⟩ := E.forth rel
      obtain ⟨_, claim, _⟩ := T.box claim sHalted step
      cases T.atom claim sFalse
    obtain ⟨e, u, m, rel, step, claim, _, third⟩ := T.diamond claim sNext
    refine ⟨⟨(m, u), claim, reached.trans (.single ⟨open_, rel⟩)⟩, e, ⟨open_, rel⟩, step, fun pair quiet => ?_⟩
    have := Nat.le_trans (second fair.2.1 pair rfl).1 (first fair.1 pair rfl).1
    have := third fair.2.2.1 pair quiet
    grind
  obtain ⟨onward, round⟩ := Classical.axiomOfChoice round
  obtain ⟨events, round⟩ := Classical.axiomOfChoice round
  let point (i : Nat) : Point := i.repeat onward ⟨(n, s), claim, .refl s⟩
  refine finite ⟨fun i => (point i).1.2, rfl, ?_, fun i => (round (point i)).1⟩
  refine (E.fair fun i => (round (point i)).1.2).mpr ⟨fun i => events (point i), ?_, fun i => (round (point i)).2.1⟩
  exact streett_of_measure (fun pair i => T.wait (point i).1.1 pair) fun pair i => (round (point i)).2.2 pair

end Tableau
end Warrant
