import Warrant.Agent
import Warrant.Notation.Formula

/-! # 3APL programs and their properties in Warrant's syntax, for the propositional language of the paper -/
namespace Warrant.Notation
open Lean (Expr mkApp mkApp2 mkApp3 mkConst toExpr)
open Read Agents

deriving instance Lean.ToExpr for Literal
deriving instance Lean.ToExpr for Query
deriving instance Lean.ToExpr for Plan
deriving instance Lean.ToExpr for BeliefUpdate
deriving instance Lean.ToExpr for PlanningRule
deriving instance Lean.ToExpr for RevisionRule
deriving instance Lean.ToExpr for Agent
deriving instance Lean.ToExpr for Atom

private def literal : Parser Literal := do
  let negative ← accept "-"
  return ⟨← name, !negative⟩

private partial def query : Parser Query := chain "or" .or (chain "and" .and operand) where
  chain (keyword : String) (join : Query → Query → Query) (item : Parser Query) : Parser Query := do
    let first ← item
    return (← repeatWhile (accept keyword) item).foldl join first
  operand : Parser Query := do
    if ← accept "not" then return (← operand).not
    if ← accept "true" then return .const true
    if ← accept "false" then return .const false
    if ← sees "(" then within "(" ")" query else .literal <$> literal

private partial def plan : Parser Plan := return (← separated ";" step).foldr .append .skip where
  step : Parser Plan := do
    if ← sees "{" then return ← within "{" "}" plan
    if ← accept "skip" then return .skip
    if ← sees "if" then
      let (q, yes) := (← within "if" "then" query, ← step)
      return .cond q yes (← if ← accept "else" then step else pure .skip) .skip
    if ← sees "while" then return .loop (← within "while" "do" query) (← step) .skip
    (return .test (← query <* expect "?") .skip) <|> return .act (← name) .skip

private def set {α : Type} (item : Parser α) : Parser (List α) := expect "{" *> many (item <* accept ",") "}"

private def updates : Parser (List BeliefUpdate) := do
  let (preconditions, action) := (← separated "," (set literal), ← name)
  preconditions.mapM fun precondition => return ⟨precondition, action, ← set (set literal) <* accept ","⟩

/-- Empty for a rule with no name. -/
private def ruleName : Parser String := do if ← sees ":" 1 then name <* expect ":" else return ""

private def planningRule : Parser PlanningRule := do
  let name ← ruleName
  let goal ← if ← sees "<-" then pure none else some <$> literal
  return ⟨name, goal, ← within "<-" "|" query, ← plan⟩

private def revisionRule : Parser RevisionRule := return ⟨← ruleName, ← plan, ← within "<-" "|" query, ← plan⟩

private def atSection : Parser Bool := do
  ["BeliefUpdates", "BeliefBase", "GoalBase", "Properties"].anyM (sees ·) <||>
    (sees "PG" <||> sees "PR") <&&> sees "rules" 2

def agent : Parser Agent := do
  let entries {α : Type} (item : Parser α) : Parser (List α) :=
    expect ":" *> repeatWhile (do return (← peek).isSome && !(← atSection)) (item <* accept ",")
  let rules {α : Type} (item : Parser α) : Parser (List α) := expect "-" *> expect "rules" *> entries item
  let named (letter given : String) (i : Nat) := if given.isEmpty then s!"{letter}{i + 1}" else given
  let mut A : Agent := {}
  while (← peek).isSome do
    if ← accept "BeliefUpdates" then A := {A with updates := A.updates ++ (← entries updates).flatten}
    else if ← accept "BeliefBase" then
      let (beliefs, absent) := (← entries literal).partition (·.positive)
      A := {A with beliefs := A.beliefs ++ beliefs.map (·.atom), absent := A.absent ++ absent.map (·.atom)}
    else if ← accept "GoalBase" then A := {A with goals := A.goals ++ (← entries literal)}
    else if ← accept "PG" then A := {A with planning := A.planning ++ (← rules planningRule)}
    else if ← accept "PR" then A := {A with revision := A.revision ++ (← rules revisionRule)}
    else fail "`BeliefUpdates:`, `BeliefBase:`, `GoalBase:`, `PG-rules:` or `PR-rules:`"
  return {A with
    planning := A.planning.mapIdx fun i r => {r with name := named "r" r.name i}
    revision := A.revision.mapIdx fun i r => {r with name := named "p" r.name i}}

/-- Its terms stand under a binder for the program. -/
def property : Dialect :=
  let (atomType, labelType, program) := (mkConst ``Atom, mkConst ``Label, Expr.bvar 0)
  let make (constructor : Lean.Name) := mkApp3 (mkConst constructor) atomType labelType
  let atom (p : Atom) := make ``Formula.atom (toExpr p)
  let intention : Parser Atom := do
    if ← sees "skip" then return .plan none (← plan)
    let (aim, π) := (← (do if ← accept "true" then pure none else some <$> literal) <* expect ":", ← plan)
    return .plan (if π = .skip then none else aim) π
  { atomType, labelType, step := mkConst ``Label.step
    atom := do
      if ← accept "init" then return mkApp (mkConst ``Agent.init) program
      if ← accept "x" then return atom .x
      if ← accept "G" then return atom (.goal (← within "(" ")" literal))
      if ← accept "P" then return atom (← within "(" ")" intention)
      unless ← accept "B" do fail "a formula"
      let l ← within "(" ")" literal
      return if l.positive then atom (.belief l.atom) else make ``Formula.not (atom (.belief l.atom))
    action := do
      if ← accept "run" then return mkApp (mkConst ``Agent.run) program
      make ``Program.act <$> do
        if ← accept "step" then return mkConst ``Label.step
        if ← sees "(" 1 <&&> accept "t" then return mkApp (mkConst ``Label.test) (toExpr (← within "(" ")" query))
        return mkApp2 (mkConst ``Agent.label) program (toExpr (← name)) }

end Warrant.Notation
