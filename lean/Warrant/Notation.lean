import Lean.Elab.Term
import Lean.Elab.ElabRules
import Warrant.Notation.Agent
import Warrant.Read.System

/-! # Statements in Warrant's syntax -/
namespace Warrant
open Lean Elab Read Notation

private def parse {α : Type} (parser : Parser α) (text : TSyntax `str) (split := lex) : TermElabM α :=
  match (parser <* finish).on (split text.getString) with
  | .ok value => pure value
  | .error message => throwErrorAt text message

/-- A formula of plain PDL, such as `pdl% "[a*]p -> p"`. -/
elab "pdl%" text:str : term => parse (Dialect.named none).formula text

/-- A formula over a system: plain PDL with `always`, `possibly`, `inevitably`, `halted` and until. -/
elab "temporal%" text:str : term => parse (Dialect.named "step").formula text

/-- A 3APL program, without its properties. -/
elab "agent%" text:str : term => toExpr <$> parse agent text

/-- A property of a 3APL program, such as `property% "init -> <run>B(attend)"`. -/
elab "property%" text:str : term =>
  return .lam `agent (mkConst ``Agents.Agent) (← parse property.formula text) .default

/-- A system, in the format of docs/lean.md. -/
elab "system%" text:str : term => do
  discard (parse Read.system text words)
  return mkApp (mkConst ``System.read) (toExpr text.getString)

@[inherit_doc Model.Satisfies] scoped infix:50 " ⊨ " => System.Satisfies
@[inherit_doc Model.Satisfies] scoped infix:50 " ⊨ " => Agents.Agent.Satisfies

end Warrant
