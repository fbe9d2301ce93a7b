import Lean.Elab.Tactic.ElabTerm
import Lean.Meta.Eval
import Lean.Meta.Native
import Lean.Meta.Tactic.BVDecide.LRAT.Cert
import Warrant.Certifiable

/-!
# The tactics

They find a certificate, have Lean's own CaDiCaL refute its clauses, and apply `Certifiable.sound` to a native
evaluation of the checker. The kernel checks that application, so nothing here needs trust.
-/
namespace Warrant.Tactic
open Lean Elab Tactic Meta Meta.Tactic.BVDecide

register_option warrant.timeout : Nat := {
  defValue := 300
  descr := "the seconds that Warrant may spend on a goal, and that the SAT solver may spend on its certificate" }

/-- The claim, and the instance that says how to check it. -/
private def claim : TacticM (Expr × Expr) := do
  let claim ← instantiateMVars (← getMainTarget)
  let some certifiable ← synthInstance? (mkApp (mkConst ``Certifiable) claim)
    | throwError "Warrant proves `Valid f`, `Entails fs f`, `program ⊨ f`, `system ⊨ f` \
        and their negations, not{indentExpr claim}"
  if claim.hasFVar || claim.hasMVar then throwError "the claim must have no variables:{indentExpr claim}"
  return (claim, certifiable)

private def evaluate (claim certifiable : Expr) : MetaM (Certifiable True) :=
  -- A proposition is erased when compiled, so every instance has the same layout. No proof is taken from the result.
  unsafe evalExpr (Certifiable True) (mkApp (mkConst ``Certifiable) claim) certifiable

/-- The leaves cite the clauses of `warrant-check`, so they are of no use here. -/
private def withoutLeaves (certificate : String) : String :=
  "\n".intercalate ((certificate.splitOn "\n").takeWhile (·.trimAscii.toString != "leaves"))

private def refute (clauses : Std.Sat.CNF Nat) : CoreM String := IO.FS.withTempFile fun _ lrat => do
  let solver := (← IO.appDir) / "cadical" |>.withExtension System.FilePath.exeExtension
  match ← runExternal clauses solver lrat true (warrant.timeout.get (← getOptions)) true .proof with
  | .ok proof => return proof
  | .error _ => throwError "the certificate is rejected: one of its obligations is false"

private def close (certificate : String) : TacticM Unit := withMainContext do
  let (claim, certifiable) ← claim
  let certificate := withoutLeaves certificate
  let lrat ← match @Certifiable.read True (← evaluate claim certifiable) certificate with
    | .error reason => throwError "the certificate is rejected: {reason}"
    | .ok reduction => if reduction.signal == .const true then pure "" else refute reduction.clauses
  let arguments := #[claim, certifiable, toExpr certificate, toExpr lrat]
  let .success checked ← nativeEqTrue `warrant (mkAppN (mkConst ``Certifiable.check) arguments) (← getRef)
    | throwError "Lean's LRAT checker rejects the proof of Lean's SAT solver"
  closeMainGoal `warrant (mkAppN (mkConst ``Certifiable.sound) (arguments.push checked))

/-- Proves the goal from the text of a certificate. -/
elab "warrant_certificate" text:str : tactic => close text.getString

/-- Proves the goal from a certificate that `warrant prove --out` wrote. The path is relative to this file. -/
elab "warrant_check" path:str : tactic => do
  let folder := (System.FilePath.mk (← getFileName)).parent.getD "."
  close (← IO.FS.readFile (folder / path.getString))

/-- Runs the prover. The result is what it printed, and the certificate. -/
private def prove (extension source : String) (timeout : Nat) : IO (String × String) := do
  IO.FS.withTempDir fun folder => do
  let binary := (← IO.getEnv "WARRANT").getD "warrant"
  let file := folder / ("goal" ++ extension)
  IO.FS.writeFile file source
  let args := #["prove", file.toString, "--out", folder.toString, "--timeout", toString timeout]
  let run ← IO.Process.output {cmd := binary, args}
  let some certificate := (← folder.readDir).find? (·.path.extension == some "cert")
    | let hint :=
        if run.exitCode == 255 then "\nPut `warrant` on the PATH, or its path in the variable WARRANT." else ""
      throw <| .userError s!"`{binary}` gave no certificate:\n{run.stdout}{run.stderr}{hint}"
  return (run.stdout, ← IO.FS.readFile certificate.path)

/-- Proves `Valid f`, `Entails fs f`, `program ⊨ f` or the negation of one, from a certificate that Warrant finds. -/
elab "warrant" : tactic => withMainContext do
  let (claim, certifiable) ← claim
  let (extension, source) ← ofExcept ((← evaluate claim certifiable).source ())
  let (report, certificate) ← prove extension source (warrant.timeout.get (← getOptions))
  let proved := Read.verdict.on (Read.words (withoutLeaves certificate)) matches .ok true
  if proved == (← whnfR claim).isAppOf ``Not then throwError "the goal is false. Warrant says:\n{report}"
  close certificate

end Warrant.Tactic
