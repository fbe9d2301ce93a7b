import Warrant.Logic

/-!
# 3APL programs and their models

Section 3 of Alechina, Dastani, Logan and Meyer, "Reasoning about plan revision in BDI agent programs", Theoretical
Computer Science 412 (2011). A program has one model, which holds every state that satisfies C1.
-/
namespace Warrant.Agents

structure Literal where
  atom : String
  positive : Bool
  deriving DecidableEq, Hashable

/-- In negation normal form. -/
inductive Query where
  | const (b : Bool)
  | literal (l : Literal)
  | and (a b : Query)
  | or (a b : Query)
  deriving DecidableEq, Hashable

/-- A plan is a flat sequence: its first step, and then `rest`. -/
inductive Plan where
  | skip
  | act (action : String) (rest : Plan)
  | test (q : Query) (rest : Plan)
  | cond (q : Query) (yes no rest : Plan)
  | loop (q : Query) (body rest : Plan)
  deriving DecidableEq

/-- `{precondition} action {outcomes}`. An action with no belief update is an abstract plan. -/
structure BeliefUpdate where
  precondition : List Literal
  action : String
  outcomes : List (List Literal)

/-- `name: goal <- guard | body` -/
structure PlanningRule where
  name : String
  goal : Option Literal
  guard : Query
  body : Plan
  deriving DecidableEq

/-- `name: head <- guard | body` -/
structure RevisionRule where
  name : String
  head : Plan
  guard : Query
  body : Plan
  deriving DecidableEq

structure Agent where
  updates : List BeliefUpdate := []
  beliefs : List String := []
  /-- Atoms that the belief base lists as `-p`. That only makes them atoms of the program. -/
  absent : List String := []
  goals : List Literal := []
  planning : List PlanningRule := []
  revision : List RevisionRule := []

/-- Beliefs follow the closed-world assumption. -/
def Literal.holds (l : Literal) (beliefs : String → Bool) : Bool := beliefs l.atom == l.positive

def Query.holds (beliefs : String → Bool) : Query → Bool
  | .const b => b
  | .literal l => l.holds beliefs
  | .and a b => a.holds beliefs && b.holds beliefs
  | .or a b => a.holds beliefs || b.holds beliefs

def Query.not : Query → Query
  | .const b => .const !b
  | .literal l => .literal ⟨l.atom, !l.positive⟩
  | .and a b => .or a.not b.not
  | .or a b => .and a.not b.not

def Plan.append : Plan → Plan → Plan
  | .skip, π => π
  | .act a rest, π => .act a (rest.append π)
  | .test q rest, π => .test q (rest.append π)
  | .cond q yes no rest, π => .cond q yes no (rest.append π)
  | .loop q body rest, π => .loop q body (rest.append π)

/-- What may remain of a plan after its first step. -/
def Plan.successors : Plan → List Plan
  | .skip => []
  | .act _ rest | .test _ rest => [rest]
  | .cond _ yes no rest => [yes.append rest, no.append rest]
  | .loop q body rest => [body.append (.loop q body rest), rest]

def Agent.written (A : Agent) : List Plan :=
  .skip :: (A.planning.map (·.body) ++ A.revision.map (·.head) ++ A.revision.map (·.body))

/-- The plans of the model: the empty plan, the heads and bodies of rules, and what remains of them. -/
inductive Agent.Remainder (A : Agent) : Plan → Prop where
  | written {π} : π ∈ A.written → A.Remainder π
  | successor {π ρ} : A.Remainder π → ρ ∈ π.successors → A.Remainder ρ

structure Configuration where
  beliefs : String → Bool
  goals : Literal → Bool
  x : Bool
  plan : Plan
  /-- The goal of the plan, which the paper calls κ. -/
  aim : Option Literal

structure Agent.IsState (A : Agent) (s : Configuration) : Prop where
  c1 : ∀ l, s.goals l → ¬ l.holds s.beliefs
  plan : A.Remainder s.plan
  aim : if s.plan = .skip then s.aim = none else s.aim ∈ A.planning.map (·.goal)

/-- The empty plan has no goal. -/
def Configuration.goTo (s : Configuration) (π : Plan) : Configuration :=
  {s with plan := π, aim := if π = .skip then none else s.aim}

/-- Definition 4. -/
def updated (outcome : List Literal) (beliefs : String → Bool) (p : String) : Bool :=
  (beliefs p || ⟨p, true⟩ ∈ outcome) && ⟨p, false⟩ ∉ outcome

/-- The state after an action, by the four parts of C2. -/
def Configuration.after (s : Configuration) (outcome : List Literal) (rest : Plan) : Configuration :=
  let beliefs := updated outcome s.beliefs
  let t := {s with beliefs, goals := fun l => s.goals l && !l.holds beliefs}
  if s.aim.any (·.holds beliefs) then {t with x := true}.goTo .skip else t.goTo rest

inductive Label where
  | action (name : String)
  | test (q : Query)
  | planning (r : PlanningRule)
  | revision (r : RevisionRule)
  /-- Any transition but the self-loops of C8. -/
  | step
  deriving DecidableEq

/-- The transitions other than those of C8. C6 is the case of C4 in which the action has no belief update. -/
inductive Agent.Moves (A : Agent) (s : Configuration) : Label → Configuration → Prop where
  | c2 {u rest outcome} : s.x = false → s.plan = .act u.action rest → u ∈ A.updates →
      u.precondition.all (·.holds s.beliefs) → outcome ∈ u.outcomes →
      A.Moves s (.action u.action) (s.after outcome rest)
  | c3 {q rest} : s.x = false → s.plan = .test q rest → q.holds s.beliefs → A.Moves s (.test q) (s.goTo rest)
  | c4 {a rest} : s.x = false → s.plan = .act a rest →
      (∀ u ∈ A.updates, u.action = a → ¬ u.precondition.all (·.holds s.beliefs)) →
      A.Moves s (.action a) {s with x := true}
  | c5 {q rest} : s.x = false → s.plan = .test q rest → ¬ q.holds s.beliefs → A.Moves s (.test q) {s with x := true}
  | c7₁ {q yes no rest} : s.x = false → s.plan = .cond q yes no rest → q.holds s.beliefs →
      A.Moves s (.test q) (s.goTo (yes.append rest))
  | c7₂ {q yes no rest} : s.x = false → s.plan = .cond q yes no rest → ¬ q.holds s.beliefs →
      A.Moves s (.test q.not) (s.goTo (no.append rest))
  | c7₃ {q body rest} : s.x = false → s.plan = .loop q body rest → q.holds s.beliefs →
      A.Moves s (.test q) (s.goTo (body.append (.loop q body rest)))
  | c7₄ {q body rest} : s.x = false → s.plan = .loop q body rest → ¬ q.holds s.beliefs →
      A.Moves s (.test q.not) (s.goTo rest)
  | c9 {r} : r ∈ A.planning → s.plan = .skip → r.goal.all s.goals → r.guard.holds s.beliefs →
      A.Moves s (.planning r) ({s with x := false, aim := r.goal}.goTo r.body)
  | c10 {r} : r ∈ A.revision → s.x = true → s.plan = r.head → r.head ≠ .skip → r.guard.holds s.beliefs →
      A.Moves s (.revision r) ({s with x := false}.goTo r.body)

def Agent.Transition (A : Agent) (a : Label) (s t : Configuration) : Prop :=
  match a with
  | .step => ∃ b, A.Moves s b t
  | .action _ | .test _ => A.Moves s a t ∨ (s.x ∧ t = s)  -- C8
  | _ => A.Moves s a t

inductive Atom where
  | belief (p : String)
  | goal (l : Literal)
  | x
  | plan (aim : Option Literal) (π : Plan)
  deriving DecidableEq

def Atom.holds (s : Configuration) : Atom → Prop
  | .belief p => s.beliefs p
  | .goal l => s.goals l
  | .x => s.x
  | .plan aim π => s.plan = π ∧ (π = .skip ∨ s.aim = aim)

def Agent.model (A : Agent) : Model Atom Label where
  State := {s // A.IsState s}
  val p s := p.holds s.val
  rel a s t := A.Transition a s.val t.val

/-! ## The abbreviations `init` and `run` -/

def Query.atoms : Query → List String
  | .const _ => []
  | .literal l => [l.atom]
  | .and a b | .or a b => a.atoms ++ b.atoms

def Plan.atoms : Plan → List String
  | .skip => []
  | .act _ rest => rest.atoms
  | .test q rest => q.atoms ++ rest.atoms
  | .cond q yes no rest => q.atoms ++ yes.atoms ++ no.atoms ++ rest.atoms
  | .loop q body rest => q.atoms ++ body.atoms ++ rest.atoms

def Agent.atoms (A : Agent) : List String := List.eraseDups <|
  A.updates.flatMap (fun u => (u.precondition ++ u.outcomes.flatten).map (·.atom)) ++
  A.beliefs ++ A.absent ++ A.goals.map (·.atom) ++
  A.planning.flatMap (fun r => r.goal.toList.map (·.atom) ++ r.guard.atoms) ++ A.revision.flatMap (·.guard.atoms) ++
  A.written.flatMap (·.atoms)

/-- The initial beliefs and goals and no others, with no plan. A goal that is believed from the start is dropped. -/
def Agent.init (A : Agent) : Formula Atom Label :=
  let is (p : Atom) (value : Bool) : Formula Atom Label := if value then .atom p else .not (.atom p)
  let goal (l : Literal) := is (.goal l) (l ∈ A.goals && !l.holds (· ∈ A.beliefs))
  .all (is .x false :: .atom (.plan none .skip) ::
    A.atoms.flatMap fun p => [is (.belief p) (p ∈ A.beliefs), goal ⟨p, true⟩, goal ⟨p, false⟩])

/-- The paper's fₚ, as the steps of a sequence. -/
def Plan.steps : Plan → List (Program Atom Label)
  | .skip => []
  | .act a rest => .act (.action a) :: rest.steps
  | .test q rest => .act (.test q) :: rest.steps
  | .cond q yes no rest =>
    .choice [.seq (.act (.test q) :: yes.steps), .seq (.act (.test q.not) :: no.steps)] :: rest.steps
  | .loop q body rest => .star (.seq (.act (.test q) :: body.steps)) :: .act (.test q.not) :: rest.steps

/-- The paper's tr(R): one round or more, where a round fires a rule and executes its body. -/
def Agent.run (A : Agent) : Program Atom Label :=
  let round := .choice (A.planning.map (fun r => .seq (.act (.planning r) :: r.body.steps)) ++
    A.revision.map fun r => .seq (.act (.revision r) :: r.body.steps))
  .seq [round, .star round]

/-- The label that a property means by a name. -/
def Agent.label (A : Agent) (name : String) : Label :=
  match A.planning.find? (·.name = name), A.revision.find? (·.name = name) with
  | some r, _ => .planning r
  | _, some r => .revision r
  | _, _ => .action name

/-- A formula, which may mention the program through `init`, `run` and the names of rules. -/
abbrev Property := Agent → Formula Atom Label

def Agent.Satisfies (A : Agent) (φ : Property) : Prop := A.model.Satisfies (φ A)

end Warrant.Agents
