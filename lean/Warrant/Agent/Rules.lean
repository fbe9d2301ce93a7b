import Warrant.Agent.States
import Warrant.Agent.Text

/-! # The moves of a 3APL program as a finite list of rules, each of which becomes one command -/
namespace Warrant.Agents

inductive Effect where
  | outcome (literals : List Literal) (rest : Plan)
  | block
  | goTo (π : Plan)
  | adopt (aim : Option Literal) (π : Plan)

def Effect.apply (s : Configuration) : Effect → Configuration
  | .outcome literals rest => s.after literals rest
  | .block => {s with x := true}
  | .goTo π => {s with x := false}.goTo π
  | .adopt aim π => {s with x := false, aim}.goTo π

structure Rule where
  name : String
  label : Label
  plan : Plan
  /-- The value that `x` must have, if any. -/
  x : Option Bool
  goal : Option Literal
  guard : Query
  effect : Effect

def Rule.Fires (r : Rule) (s : Configuration) : Prop :=
  s.plan = r.plan ∧ r.x.all (· = s.x) ∧ r.goal.all s.goals ∧ r.guard.holds s.beliefs

def Query.all (qs : List Query) : Query := qs.foldr .and (.const true)

@[simp] theorem Query.holds_all (qs : List Query) (beliefs) : (all qs).holds beliefs = qs.all (·.holds beliefs) := by
  induction qs <;> simp_all [all, holds]

def BeliefUpdate.guard (u : BeliefUpdate) : Query := .all (u.precondition.map .literal)

@[simp] theorem BeliefUpdate.holds_guard (u : BeliefUpdate) (beliefs) :
    u.guard.holds beliefs = u.precondition.all (·.holds beliefs) := by
  simp [guard, Function.comp_def, Query.holds]

def Agent.rulesAt (A : Agent) (π : Plan) : List Rule :=
  let text := π.text
  let rule (case : String) (label guard effect) : Rule :=
    ⟨text ++ " @ " ++ case, label, π, some false, none, guard, effect⟩
  let branch (q : Query) (yes no : Plan) :=
    [rule "true" (.test q) q (.goTo yes), rule "false" (.test q.not) q.not (.goTo no)]
  match π with
  | .skip => []
  | .act a rest =>
    let updates := A.updates.filter (·.action = a)
    rule "blocked" (.action a) (.all (updates.map (·.guard.not))) .block ::
      updates.zipIdx.flatMap fun u => u.1.outcomes.zipIdx.map fun outcome =>
        rule s!"{u.2 + 1}.{outcome.2 + 1}" (.action a) u.1.guard (.outcome outcome.1 rest)
  | .test q rest => [rule "true" (.test q) q (.goTo rest), rule "blocked" (.test q) q.not .block]
  | .cond q yes no rest => branch q (yes.append rest) (no.append rest)
  | .loop q body rest => branch q (body.append (.loop q body rest)) rest

def PlanningRule.rule (r : PlanningRule) : Rule :=
  ⟨r.name, .planning r, .skip, none, r.goal, r.guard, .adopt r.goal r.body⟩
def RevisionRule.rule (r : RevisionRule) : Rule := ⟨r.name, .revision r, r.head, some true, none, r.guard, .goTo r.body⟩

def Agent.rules (A : Agent) (plans : List Plan) : List Rule :=
  A.planning.map (·.rule) ++ plans.flatMap A.rulesAt ++ (A.revision.filter (·.head ≠ .skip)).map (·.rule)

variable {A : Agent} {s t : Configuration} {plans : List Plan}

theorem Rule.moves {r : Rule} (mem : r ∈ A.rules plans) (fires : r.Fires s) : A.Moves s r.label (r.effect.apply s) := by
  simp only [Agent.rules, List.mem_append, List.mem_map, List.mem_flatMap, List.mem_filter] at mem
  obtain (⟨r, mem, rfl⟩ | ⟨π, _, mem⟩) | ⟨r, mem, rfl⟩ := mem
  · exact .c9 mem fires.1 fires.2.2.1 fires.2.2.2
  · obtain ⟨beliefs, goals, x, plan, aim⟩ := s
    cases π <;>
      simp only [Agent.rulesAt, List.mem_cons, List.not_mem_nil, or_false, List.mem_flatMap, List.mem_map] at mem
    case act =>
      obtain rfl | ⟨u, listed, outcome, possible, rfl⟩ := mem <;> simp [Fires] at fires <;>
        obtain ⟨rfl, rfl, guard⟩ := fires
      · exact .c4 rfl rfl (by grind)
      · obtain ⟨mem, same⟩ := List.mem_filter.mp (List.fst_mem_of_mem_zipIdx listed)
        obtain rfl := of_decide_eq_true same
        exact .c2 rfl rfl mem (by simpa using guard) (List.fst_mem_of_mem_zipIdx possible)
    all_goals obtain rfl | rfl := mem <;> simp [Fires] at fires <;> obtain ⟨rfl, rfl, guard⟩ := fires
    · exact .c3 rfl rfl guard
    · exact .c5 rfl rfl (by simp [guard])
    · exact .c7₁ rfl rfl guard
    · exact .c7₂ rfl rfl (by simp [guard])
    · exact .c7₃ rfl rfl guard
    · exact .c7₄ rfl rfl (by simp [guard])
  · exact .c10 mem.1 (by simpa [RevisionRule.rule] using fires.2.1) fires.1 (by simpa using mem.2) fires.2.2.2

theorem Agent.Moves.rule {a} (move : A.Moves s a t) (listed : s.plan ∈ plans) :
    ∃ r ∈ A.rules plans, r.label = a ∧ r.Fires s ∧ r.effect.apply s = t := by
  have here (h : ∃ r ∈ A.rulesAt s.plan, r.label = a ∧ r.Fires s ∧ r.effect.apply s = t) :
      ∃ r ∈ A.rules plans, r.label = a ∧ r.Fires s ∧ r.effect.apply s = t :=
    h.imp fun r h => ⟨List.mem_append_left _ (List.mem_append_right _ (List.mem_flatMap.mpr ⟨_, listed, h.1⟩)), h.2⟩
  cases move with
  | @c9 r mem => exact ⟨r.rule, by grind [Agent.rules], rfl, ⟨‹_›, rfl, ‹_›, ‹_›⟩, rfl⟩
  | @c10 r mem => exact ⟨r.rule, by grind [Agent.rules], rfl, ⟨‹_›, by simpa [RevisionRule.rule], rfl, ‹_›⟩, rfl⟩
  | @c2 u rest outcome x plan mem guard possible =>
    obtain ⟨i, hi⟩ := List.getElem?_of_mem (show u ∈ A.updates.filter (·.action = u.action) by simpa)
    obtain ⟨j, hj⟩ := List.getElem?_of_mem possible
    apply here
    rw [plan]
    refine ⟨_, List.mem_cons_of_mem _ (List.mem_flatMap.mpr ⟨(u, i), List.mem_zipIdx_iff_getElem?.mpr hi,
      List.mem_map.mpr ⟨(outcome, j), List.mem_zipIdx_iff_getElem?.mpr hj, rfl⟩⟩), rfl, ?_, rfl⟩
    simp_all [Rule.Fires]
  | c4 x plan =>
    apply here
    rw [plan]
    exact ⟨_, List.mem_cons_self, rfl, by simp_all [Rule.Fires]; grind, by simp [Effect.apply, plan]⟩
  | c3 x plan | c5 x plan | c7₁ x plan | c7₂ x plan | c7₃ x plan | c7₄ x plan =>
    apply here
    simp [Agent.rulesAt, Rule.Fires, Effect.apply, Configuration.goTo, *]

end Warrant.Agents
