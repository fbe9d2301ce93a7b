import Warrant.Agent.States

/-! # What the axioms of PDL-3APL are stated with: the paper's abbreviations, and frame formulas -/
namespace Warrant.Agents

abbrev Sentence := Formula Atom Label

def B (p : String) : Sentence := .atom (.belief p)
def G (l : Literal) : Sentence := .atom (.goal l)
def X : Sentence := .atom .x
def P (κ : Option Literal) (π : Plan) : Sentence := .atom (.plan κ π)

/-- The paper's `<[a]>f`. -/
def must (a : Label) (f : Sentence) : Sentence := .all [.diamond (.act a) f, .box (.act a) f]

/-- The paper's `[a]⊥`. -/
def never (a : Label) : Sentence := .box (.act a) (.any [])

def Literal.believed (l : Literal) : Sentence := if l.positive then B l.atom else .not (B l.atom)

/-- The paper's f_b, of a query, of a set of literals, and of the goal of a plan. No goal is never achieved. -/
def Query.believed : Query → Sentence
  | .const b => if b then .all [] else .any []
  | .literal l => l.believed
  | .and a b => .all [a.believed, b.believed]
  | .or a b => .any [a.believed, b.believed]

def believed (ls : List Literal) : Sentence := .all (ls.map (·.believed))
def achieved (κ : Option Literal) : Sentence := κ.elim (.any []) (·.believed)

/-- The paper's f_g. A rule with no goal needs none. -/
def wanted (κ : Option Literal) : Sentence := κ.elim (.all []) G

/-- A Boolean combination of allowed atoms. The paper admits modalities too, and its schemas are then unsound. -/
inductive Frame (allowed : Atom → Prop) : Sentence → Prop where
  | atom {p} : allowed p → Frame allowed (.atom p)
  | not {f} : Frame allowed f → Frame allowed (.not f)
  | all {fs} : (∀ f ∈ fs, Frame allowed f) → Frame allowed (.all fs)
  | any {fs} : (∀ f ∈ fs, Frame allowed f) → Frame allowed (.any fs)
  | imp {f g} : Frame allowed f → Frame allowed g → Frame allowed (.imp f g)
  | iff {f g} : Frame allowed f → Frame allowed g → Frame allowed (.iff f g)

def Atom.NoPlan (p : Atom) : Prop := ∀ κ π, p ≠ .plan κ π

/-- The atom is no plan, no belief about an atom of the outcome, and no goal that the outcome achieves. -/
def Atom.Untouched (outcome : List Literal) : Atom → Prop
  | .belief p => ∀ l ∈ outcome, l.atom ≠ p
  | .goal l => l ∉ outcome
  | .x => True
  | .plan .. => False

/-- What the paper asks of belief updates: consistent outcomes, and preconditions that exclude each other. -/
structure Agent.WellFormed (A : Agent) : Prop where
  consistent : ∀ u ∈ A.updates, ∀ outcome ∈ u.outcomes, ∀ p, ⟨p, true⟩ ∈ outcome → ⟨p, false⟩ ∉ outcome
  exclusive : ∀ u ∈ A.updates, ∀ v ∈ A.updates, u.action = v.action → ∀ beliefs,
    u.precondition.all (·.holds beliefs) → v.precondition.all (·.holds beliefs) → u = v

variable {A : Agent} {s : A.model.State}

@[simp] theorem holds_atom (p) : A.model.holds (.atom p) s ↔ p.holds s.val := by rw [Model.holds]; rfl
@[simp] theorem holds_B (p) : A.model.holds (B p) s ↔ s.val.beliefs p := holds_atom _
@[simp] theorem holds_G (l) : A.model.holds (G l) s ↔ s.val.goals l := holds_atom _
@[simp] theorem holds_X : A.model.holds X s ↔ s.val.x := holds_atom _
@[simp] theorem holds_P (κ π) : A.model.holds (P κ π) s ↔ s.val.plan = π ∧ (π = .skip ∨ s.val.aim = κ) := holds_atom _

@[simp] theorem Literal.holds_believed (l : Literal) : A.model.holds l.believed s ↔ l.holds s.val.beliefs := by
  obtain ⟨_, _ | _⟩ := l <;> simp [believed, holds, Model.holds]
@[simp] theorem Query.holds_believed (q : Query) : A.model.holds q.believed s ↔ q.holds s.val.beliefs := by
  induction q with
  | const b => cases b <;> simp [believed, holds, Model.holds]
  | _ => simp_all [believed, holds, Model.holds]
@[simp] theorem holds_believed (ls) : A.model.holds (believed ls) s ↔ ls.all (·.holds s.val.beliefs) := by
  simp [believed, Model.holds]
@[simp] theorem holds_achieved (κ) : A.model.holds (achieved κ) s ↔ κ.any (·.holds s.val.beliefs) := by
  cases κ <;> simp [achieved, Model.holds]
@[simp] theorem holds_wanted (κ) : A.model.holds (wanted κ) s ↔ κ.all s.val.goals := by
  cases κ <;> simp [wanted, Model.holds]

theorem runs_act (a) (t : A.model.State) : A.model.runs (.act a) s t ↔ A.Transition a s.val t.val := by
  rw [Model.runs]; rfl

@[simp] theorem holds_never (a) : A.model.holds (never a) s ↔ ∀ t, ¬ A.Transition a s.val t := by
  simp only [never, Model.holds, runs_act, List.not_mem_nil, exists_prop, false_and, exists_false]
  exact ⟨fun h t step => h ⟨t, s.property.transition step⟩ step, fun h t => h t.val⟩

theorem Agent.Moves.only_test {s q next} (move : A.Moves s (.test q) next) (x : s.x = false) (t) :
    A.Transition (.test q) s t → t = next := by
  rintro (other | _)
  · generalize same : Label.test q = a at other
    cases move <;> cases other <;> grind
  · grind

/-- For a label that leads to `next` and nowhere else. -/
theorem holds_must {a f} (next : Configuration) (step : A.Transition a s.val next)
    (only : ∀ t, A.Transition a s.val t → t = next) (h : ∀ t : A.model.State, t.val = next → A.model.holds f t) :
    A.model.holds (must a f) s := by
  simp only [must, Model.holds, List.forall_mem_cons, runs_act]
  exact ⟨⟨⟨next, s.property.transition step⟩, step, h _ rfl⟩, fun t step => h t (only _ step), nofun⟩

theorem Frame.keeps {allowed f} (frame : Frame allowed f) {t : A.model.State}
    (agree : ∀ p, allowed p → (p.holds t.val ↔ p.holds s.val)) : A.model.holds f t ↔ A.model.holds f s := by
  induction frame with
  | atom h => simpa using agree _ h
  | _ => simp only [Model.holds, exists_prop]; grind

end Warrant.Agents
