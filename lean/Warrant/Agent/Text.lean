import Warrant.Agent

/-! # 3APL as text: the canonical names that certificates cite, and source for the prover. Nothing trusts it. -/
namespace Warrant.Agents

def Literal.text (l : Literal) : String := if l.positive then l.atom else "-" ++ l.atom

def aimText (aim : Option Literal) : String := aim.elim "true" (·.text)

/-- `context` is 0 where `or` needs no parentheses, 1 where `and` needs none, and 2 elsewhere. -/
def Query.text (q : Query) (context : Nat := 0) : String :=
  let within (level : Nat) (text : String) := if level < context then s!"({text})" else text
  match q with
  | .const b => toString b
  | .literal l => l.text
  | .and a b => within 1 s!"{a.text 1} and {b.text 2}"
  | .or a b => within 0 s!"{a.text 0} or {b.text 1}"

def Plan.text (π : Plan) : String :=
  let before (rest : Plan) (first more : String) := if rest = .skip then first else first ++ "; " ++ more
  match π with
  | .skip => "skip"
  | .act a rest => before rest a rest.text
  | .test q rest => before rest (q.text 2 ++ "?") rest.text
  | .cond q yes no rest =>
    before rest (s!"if {q.text} then \{{yes.text}}" ++ if no = .skip then "" else s!" else \{{no.text}}") rest.text
  | .loop q body rest => before rest s!"while {q.text} do \{{body.text}}" rest.text

def Atom.text : Atom → String
  | .belief p => s!"B({p})"
  | .goal l => s!"G({l.text})"
  | .x => "x"
  | .plan _ .skip => "P(skip)"
  | .plan aim π => s!"P({aimText aim}: {π.text})"

def Label.text : Label → String
  | .action name => name
  | .test q => s!"t({q.text})"
  | .planning r => r.name
  | .revision r => r.name
  | .step => "step"

def Agent.text (A : Agent) : String :=
  let set (items : List String) := "{" ++ ", ".intercalate items ++ "}"
  let literals (ls : List Literal) := set (ls.map (·.text))
  let part (title : String) (entries : List String) := s!"{title}:\n  {",\n  ".intercalate entries}\n"
  let update (u : BeliefUpdate) := s!"{literals u.precondition} {u.action} {set (u.outcomes.map literals)}"
  part "BeliefUpdates" (A.updates.map update) ++
  part "BeliefBase" (A.beliefs ++ A.absent.map ("-" ++ ·)) ++ part "GoalBase" (A.goals.map (·.text)) ++
  part "PG-rules" (A.planning.map fun r => s!"{r.name}: {r.goal.elim "" (·.text)} <- {r.guard.text} | {r.body.text}") ++
  part "PR-rules" (A.revision.map fun r => s!"{r.name}: {r.head.text} <- {r.guard.text} | {r.body.text}")

end Warrant.Agents
