import Warrant.Check.Rank
import Warrant.Check.Truth

/-!
# The obligations of a tableau over a system

They are those of docs/certificates.md, gathered in one signal. The format here is leaner: atoms have nodes of their
own, and the reader turns a trace into a node for each of its steps, with `waits` to show that a loop is fair.
-/
namespace Warrant
open Signal

structure Move where
  /-- An index into the commands of the label. -/
  command : Nat
  inputs : List (Var × List (Signal × Nat)) := []

structure Node where
  vertex : Nat
  predicate : Signal
  group : Nat := 0
  /-- Within a group, an edge to a lower place need not lower the rank. -/
  place : Nat := 0
  rank : List Signal := []
  /-- For a fair vertex, the measure of each Streett pair. -/
  waits : List Nat := []
  moves : List Move := []
  uses : List Nat := []
  deriving Inhabited

structure Skeleton (Label : Type) where
  graph : Graph Label
  nodes : Array Node
  /-- For each group, the Streett pair of each bit of its ranks. -/
  tags : Array (List (Option Nat))
  /-- The goal's vertex, and the nodes that claim it. -/
  top : Nat
  roots : List Nat

/-- The requests and responses of a step, as signals. -/
structure Conditions where
  requests : List Signal := []
  responses : List Signal := []

def Conditions.request (c : Conditions) (pair : Nat) := c.requests.getD pair (.const false)
def Conditions.response (c : Conditions) (pair : Nat) := c.responses.getD pair (.const false)
def Conditions.eval (c : Conditions) (s i : Var → Nat) : Events :=
  ⟨fun pair => (c.request pair).eval s i, fun pair => (c.response pair).eval s i⟩
def Command.conditions (c : Command) : Conditions := ⟨c.requests, c.responses⟩

def Node.wait (n : Node) (pair : Nat) : Nat := n.waits.getD pair 0
def Node.bits (n : Node) (s : Var → Nat) : List Bool := n.rank.map (·.eval s fun _ => 0)

def Move.cases (m : Move) (v : Var) : List (Signal × Nat) := (m.inputs.lookup v).getD []
def Move.values (m : Move) (s : Var → Nat) : Var → Nat := fun v => firstCase s (fun _ => 0) 0 (m.cases v)

/-- Puts the move's choice in place of the inputs. -/
def Move.witness (m : Move) (e : Signal) : Signal :=
  if e.readsInput then Substitution.on {input := fun v k => gives k (.const (0 == k)) (m.cases v)} e else e

theorem Move.eval_witness (m : Move) (e : Signal) (s) : (m.witness e).eval s (fun _ => 0) = e.eval s (m.values s) := by
  unfold witness
  split
  · exact Substitution.eval_on (fun _ _ => rfl) (fun _ _ => eval_gives rfl _) e
  · exact eval_of_not_readsInput (by simp_all) ..

variable {Atom Label : Type}

def System.states (S : System Atom Label) : Signal :=
  (inRange .is S.variables).both (Substitution.on {input := fun _ k => .const (0 == k)} S.constraint)

@[simp] theorem System.eval_states (S : System Atom Label) (s i) : S.states.eval s i = true ↔ S.IsState s := by
  rw [states, eval_both, Substitution.eval_on (t := s) (j := fun _ => 0) (fun _ _ => rfl) (fun _ _ => rfl)]
  simp [IsState, holds]

def System.enabled (S : System Atom Label) (c : Command) : Signal := (inRange .input S.inputs).both c.guard

namespace Skeleton

variable (K : Skeleton Label) (S : System Atom Label)

def used (uses : List Nat) (w : Nat) : List Node := (uses.filterMap (K.nodes[·]?)).filter (·.vertex == w)

/-- The comparison that the edge from `n` to `m` needs. `rank` is that of `m`, after the step. -/
def edge (box diamond : Conditions) (n m : Node) (rank : List Signal) : Signal :=
  match K.graph.fixpoint n.vertex with
  | .free => .const true
  | .least =>
    if m.group = n.group then Signal.lowers box.request box.response (m.place < n.place) K.tags[n.group]! n.rank rank
    else .const (m.group < n.group)
  | .fair => all <| (List.range (max m.waits.length diamond.requests.length)).map fun pair =>
    (diamond.response pair).either <| (const (m.wait pair ≤ n.wait pair)).both <|
      (diamond.request pair).implies (.const (m.wait pair < n.wait pair))

/-- `P(w)`, where `after` rewrites signals to speak of the state that the edge leads to. -/
def reaches (after : List Signal → List Signal) (box diamond : Conditions) (n : Node) (w : Nat) : Signal :=
  any <| (K.used n.uses w).map fun m =>
    match after (m.predicate :: m.rank) with
    | predicate :: rank => predicate.both (K.edge box diamond n m rank)
    | [] => .const false

def duty (states : Signal) (n : Node) : Signal :=
  match K.graph.shape n.vertex with
  | .atom e => e
  | .junction true ws => all (ws.map (K.reaches id {} {} n))
  | .junction false ws => any (ws.map (K.reaches id {} {} n))
  | .modal true a w => all <| (S.commands a).map fun c =>
    (S.enabled c).implies (K.reaches (c.after.onList ·) c.conditions {} n w)
  | .modal false a w =>
    let commands := (S.commands a).toArray
    any <| n.moves.filterMap fun move => commands[move.command]?.map fun c =>
      move.witness (((S.enabled c).both (c.after.on states)).both (K.reaches (c.after.onList ·) {} c.conditions n w))

def obligations : Signal :=
  let states := S.states
  states.implies <| all <| K.nodes.toList.map fun n =>
    (const ((n.predicate :: n.rank).all (!·.readsInput))).both (n.predicate.implies (K.duty S states n))

def root : Signal := any ((K.used K.roots K.top).map (·.predicate))

def measures {State : Type} (view : State → Var → Nat) : Measures Node State where
  wait := Node.wait
  lower e x y := y.1.group < x.1.group ∨ y.1.group = x.1.group ∧
    Warrant.lowers e (y.1.place < x.1.place) K.tags[x.1.group]! (x.1.bits (view x.2)) (y.1.bits (view y.2))
  wellFounded {events} fair := by
    refine ⟨fun x => ?_⟩
    induction hg : x.1.1.group using Nat.strongRecOn generalizing x with | _ group outer
    have inner := InvImage.wf (fun x : (Node × State) × Nat => ((x.1.1.bits (view x.1.2), x.1.1.place), x.2))
      (lowers_wellFounded fair K.tags[group]!)
    induction x using inner.induction with | _ x inner
    refine ⟨_, fun y step => ?_⟩
    by_cases earlier : y.1.1.group < group
    · exact outer _ earlier y rfl
    · subst hg
      simp only [Along, earlier, false_or] at step
      exact inner y (step.imp (.imp_right And.right) (.imp_right And.right)) (by omega)

variable {K S} {M : Model Atom Label}

def Claims (K : Skeleton Label) (E : Encoding S M) (n : Node) (v : Nat) (s : M.State) : Prop :=
  n ∈ K.nodes ∧ n.vertex = v ∧ n.predicate.holds (E.view s)

theorem mem_used {uses w m} (h : m ∈ K.used uses w) : m ∈ K.nodes ∧ m.vertex = w := by
  simp only [used, List.mem_filter, List.mem_filterMap, beq_iff_eq] at h
  exact ⟨h.1.elim fun _ h => Array.mem_of_getElem? h.2, h.2⟩

theorem of_reaches (E : Encoding S M) {after} (f : Signal → Signal) {box diamond n w s t i}
    (h : (K.reaches after box diamond n w).eval (E.view s) i) (pointwise : ∀ es, after es = es.map f)
    (moved : ∀ e, (f e).eval (E.view s) i = e.eval (E.view t) fun _ => 0)
    (closed : ∀ e ∈ n.rank, e.readsInput = false) :
    ∃ m, K.Claims E m w t ∧ (K.measures E.view).Edge (K.graph.fixpoint n.vertex) (box.eval (E.view s) i)
      (diamond.eval (E.view s) i) (n, s) (m, t) := by
  simp only [reaches, pointwise, List.map_cons, eval_any, List.any_map, List.any_eq_true, Function.comp_def, eval_both,
    Bool.and_eq_true, moved] at h
  obtain ⟨m, mem, holds, edge⟩ := h
  refine ⟨m, ⟨(mem_used mem).1, (mem_used mem).2, holds⟩, fun least => ?_, fun fair pair => ?_⟩
  · simp only [Skeleton.edge, least] at edge
    split at edge
    · have : n.rank.map (·.eval (E.view s) i) = n.bits (E.view s) :=
        List.map_congr_left fun e mem => eval_of_not_readsInput (closed e mem) ..
      simp only [eval_lowers, this, List.map_map, Function.comp_def, moved] at edge
      exact .inr ⟨‹_›, edge⟩
    · exact .inl (by simpa using edge)
  · simp only [Skeleton.edge, fair, eval_all, List.all_map, List.all_eq_true, List.mem_range] at edge
    by_cases listed : pair < max m.waits.length diamond.requests.length
    · have := edge pair listed
      simp_all [Events.Waits, Conditions.eval, measures]
      grind
    · simp [Events.Waits, Conditions.eval, measures, Node.wait, Conditions.request,
        List.getElem?_eq_none (show m.waits.length ≤ pair by omega),
        List.getElem?_eq_none (show diamond.requests.length ≤ pair by omega)]

theorem of_obligations {E : Encoding S M} (valid : ∀ s i, (K.obligations S).eval s i) {n v s} (claim : K.Claims E n v s)
    (i) : (∀ e ∈ n.rank, e.readsInput = false) ∧ (K.duty S S.states n).eval (E.view s) i := by
  have := valid (E.view s) i
  simp only [obligations, eval_implies, System.eval_states, eval_all, List.all_map, List.all_eq_true] at this
  have := this (E.isState s) n (by simpa using claim.1)
  simp at this
  exact ⟨this.1.2, this.2 ((eval_of_not_readsInput this.1.1 ..).trans claim.2.2)⟩

def tableau (E : Encoding S M) (valid : ∀ s i, (K.obligations S).eval s i) : Tableau E K.graph Node where
  toMeasures := K.measures E.view
  claims := K.Claims E
  atom claim shape := by
    obtain rfl := claim.2.1
    simpa [duty, shape, holds] using (of_obligations valid claim fun _ => 0).2
  all claim shape w child := by
    obtain rfl := claim.2.1
    obtain ⟨closed, h⟩ := of_obligations valid claim fun _ => 0
    simp only [duty, shape, eval_all, List.all_map, List.all_eq_true] at h
    exact of_reaches E id (h w child) (by simp) (fun _ => rfl) closed
  any claim shape := by
    obtain rfl := claim.2.1
    obtain ⟨closed, h⟩ := of_obligations valid claim fun _ => 0
    simp only [duty, shape, eval_any, List.any_map, List.any_eq_true] at h
    obtain ⟨w, child, h⟩ := h
    exact ⟨w, child, of_reaches E id h (by simp) (fun _ => rfl) closed⟩
  box claim shape := by
    obtain rfl := claim.2.1
    rintro _ t ⟨c, labelled, i, range, guard, next, rfl⟩
    obtain ⟨closed, h⟩ := of_obligations valid claim i
    simp only [duty, shape, eval_all, List.all_map, List.all_eq_true, Function.comp_def, eval_implies] at h
    exact of_reaches E c.after.on (h c labelled (by simp [System.enabled, *])) (by simp) (by simp [next]) closed
  diamond {_ _ s a _} claim shape := by
    obtain rfl := claim.2.1
    obtain ⟨closed, h⟩ := of_obligations valid claim fun _ => 0
    simp only [duty, shape, eval_any, List.any_eq_true, List.mem_filterMap, Option.map_eq_some_iff] at h
    obtain ⟨_, ⟨move, _, c, labelled, rfl⟩, h⟩ := h
    simp only [Move.eval_witness, System.enabled, eval_both, Bool.and_eq_true, eval_inRange_input, Command.eval_after,
      System.eval_states] at h
    have step : S.Step a _ (E.view s) _ :=
      ⟨c, List.mem_of_getElem? (by simpa using labelled), _, h.1.1.1, h.1.1.2, rfl, rfl⟩
    obtain ⟨t, next, rel⟩ := E.back step h.1.2
    obtain ⟨m, rest⟩ := of_reaches (t := t) E c.after.on h.2 (by simp) (by simp [next]) closed
    exact ⟨_, t, m, rel, next ▸ step, rest⟩

/-- If the obligations are valid, the formula has the truth value `sign` wherever the root's predicate holds. -/
theorem sound [DecidableEq Label] (E : Encoding S M) {sign f} (fits : K.graph.fits S.proposition f sign K.top)
    (valid : ∀ s i, (K.obligations S).eval s i) {s} (root : K.root.holds (E.view s)) : M.holds f s ↔ sign := by
  simp only [Skeleton.root, holds, eval_any, List.any_map, List.any_eq_true] at root
  obtain ⟨n, mem, holds⟩ := root
  exact (tableau E valid).fits f fits n s ⟨(mem_used mem).1, (mem_used mem).2, holds⟩

end Skeleton
end Warrant
