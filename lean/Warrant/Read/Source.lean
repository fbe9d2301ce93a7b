import Warrant.Check.Same

/-! # Formulas as source text, for the prover. Nothing trusts this file. -/
namespace Warrant

variable {Atom Label : Type} (atom : Atom → String) (label : Label → String)

mutual
/-- Every compound is in parentheses, so that the prover reads back the same tree. -/
partial def Formula.text : Formula Atom Label → String
  | .atom p => atom p
  | .not f => "~" ++ f.text
  | .all [] => "true"
  | .any [] => "false"
  | .all fs => "(" ++ " & ".intercalate (fs.map (·.text)) ++ ")"
  | .any fs => "(" ++ " | ".intercalate (fs.map (·.text)) ++ ")"
  | .imp f g => s!"({f.text} -> {g.text})"
  | .iff f g => s!"({f.text} <-> {g.text})"
  | .box p f => s!"[{p.text}]{f.text}"
  | .diamond p f => s!"<{p.text}>{f.text}"
  | .until _ f g => s!"A[{f.text} until {g.text}]"

partial def Program.text : Program Atom Label → String
  | .act a => label a
  | .test f => s!"(({f.text})?)"
  | .seq [] => "(true?)"
  | .choice [] => "(false?)"
  | .seq ps => "(" ++ "; ".intercalate (ps.map (·.text)) ++ ")"
  | .choice ps => "(" ++ " + ".intercalate (ps.map (·.text)) ++ ")"
  | .star p => s!"({p.text}*)"
end

end Warrant
