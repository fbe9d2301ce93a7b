import Warrant.Check.Same

/-! # Formulas as source text, for the prover. Nothing trusts this file. -/
namespace Warrant

structure Spelling (Atom Label : Type) where
  atom : Atom → String
  label : Label → String
  /-- Formulas and programs that the prover knows by name. -/
  formulas : List (Formula Atom Label × String) := []
  programs : List (Program Atom Label × String) := []

namespace Spelling

variable {Atom Label : Type} [DecidableEq Atom] [DecidableEq Label] (S : Spelling Atom Label)

private def joined (separator : String) (parts : List String) := "(" ++ separator.intercalate parts ++ ")"

mutual
/-- Every compound is in parentheses, so that the prover reads back the same tree. -/
partial def formula (f : Formula Atom Label) : Except String String := do
  if let some name := S.formulas.lookup f then return name
  match f with
  | .atom p => return S.atom p
  | .not f => return "~" ++ (← formula f)
  | .all [] => return "true"
  | .any [] => return "false"
  | .all fs => joined " & " <$> fs.mapM formula
  | .any fs => joined " | " <$> fs.mapM formula
  | .imp f g => joined " -> " <$> [f, g].mapM formula
  | .iff f g => joined " <-> " <$> [f, g].mapM formula
  | .box p f => return s!"[{← program p}]{← formula f}"
  | .diamond p f => return s!"<{← program p}>{← formula f}"
  | .until _ f g => return s!"A[{← formula f} until {← formula g}]"

partial def program (p : Program Atom Label) : Except String String := do
  if let some name := S.programs.lookup p then return name
  match p with
  | .act a => return S.label a
  | .test f => return s!"(({← formula f})?)"
  | .seq [] | .choice [] => throw "the prover has no empty sequence or choice: write `true?` or `false?`"
  | .seq ps => joined "; " <$> ps.mapM program
  | .choice ps => joined " + " <$> ps.mapM program
  | .star p => return s!"({← program p}*)"
end

end Spelling
end Warrant
