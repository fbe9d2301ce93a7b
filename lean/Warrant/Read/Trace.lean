import Std.Data.HashMap.Basic
import Warrant.Check.Tableau

/-!
# Traces as nodes

The checker has no rule for traces. This file, which nothing trusts, replays a trace and makes an ordinary node for each
vertex on its way, whose predicate is the one state that it is in.
-/
namespace Warrant.Read
open Signal

/-- A variable that is left out has its first value. -/
abbrev Valuation := Std.HashMap Var Nat

def Valuation.get (s : Valuation) (v : Var) : Nat := s.getD v 0

def Valuation.satisfies (s : Valuation) (e : Signal) : Bool := (Substitution.fix s.get).on e == .const true

/-- A command, by its name, and cases for its inputs. -/
structure NamedMove where
  command : String
  inputs : List (Var × List (Signal × Nat))

def NamedMove.among (m : NamedMove) (commands : List Command) : Option Move :=
  (commands.findIdx? (·.name == m.command)).map (⟨·, m.inputs⟩)

/-- A vertex in a state, and the step that is taken there, if it is a diamond. -/
structure Visit where
  vertex : Nat
  state : Valuation
  step : Option (Move × Events) := none

variable {Atom Label : Type} (S : System Atom Label) (G : Graph Label)

private def take (c : Command) (m : Move) (s : Valuation) : Valuation × Events :=
  let inputs : Valuation :=
    .ofList <| m.inputs.map fun (v, cases) => (v, ((cases.find? (s.satisfies ·.1)).map (·.2)).getD 0)
  let σ : Substitution := ⟨fun v k => .const (s.get v == k), fun v k => .const (inputs.get v == k)⟩
  let flags (es : List Signal) := (σ.onList es).map (· == .const true)
  -- Later cases come first, so that the first one that holds is written last.
  let cases := S.variables.flatMap fun v => (c.update v.id).reverse.map (v.id, ·)
  let next :=
    (cases.zip (flags (cases.map (·.2.1)))).foldl (fun t ((v, _, k), holds) => if holds then t.insert v k else t) s
  let (requests, responses) := (flags c.requests, flags c.responses)
  (next, ⟨(requests.getD · false), (responses.getD · false)⟩)

/-- Each vertex that would prove the claim, with the visits that lead to it, latest first. -/
private abbrev Frontier := Std.HashMap Nat (List Visit)

private partial def expand (established : Nat → Bool) (s : Valuation) (frontier : Frontier) (v : Nat)
    (past : List Visit) :
    Frontier :=
  if frontier.contains v then frontier else
  let children := match G.shape v with
    | .junction false ws => ws
    | .junction true ws => if ws.dropLast.all established then ws.getLast?.toList else []
    | _ => []
  children.foldl (expand established s · · (⟨v, s, none⟩ :: past)) (frontier.insert v past)

/-- The visits from `start` to a vertex that is established or, in a loop, to `start` again. -/
def replay (established : Valuation → Nat → Bool) (start : Nat) (s : Valuation) (steps : List NamedMove) (loop : Bool) :
    Except String (List Visit) := do
  let mut s := s
  let mut frontier := expand G (established s) s ∅ start []
  for step in steps do
    let mut arrivals := []
    let mut taken := none
    for (v, past) in frontier do
      let .modal false a w := G.shape v | continue
      let commands := S.commands a
      let some move := step.among commands | continue
      let some command := commands[move.command]? | continue
      let result := match taken with | some result => result | none => take S command move s
      taken := some result
      arrivals := (w, ⟨v, s, some (move, result.2)⟩ :: past) :: arrivals
    let some (next, _) := taken | throw s!"no diamond of a trace takes the command `{step.command}`"
    s := next
    frontier := arrivals.foldl (fun frontier (w, past) => expand G (established next) next frontier w past) ∅
  let some (_, past) := frontier.toList.find? fun (v, _) => if loop then v == start else established s v
    | throw "a trace establishes nothing"
  return past.reverse

/-- For each visit, a measure of the pair that only its responses raise: the distance to the next of them. -/
private def distances (visits : List Visit) (loop : Bool) (pair : Nat) : List Nat :=
  let responds (visit : Visit) := visit.step.any (·.2.response pair)
  if loop && !visits.any responds then visits.map fun _ => 0
  else visits.scanr (fun visit later => if responds visit then 0 else later + 1)
      (if loop then visits.findIdx responds else 0)

/-- The nodes of the visits, numbered from `first`. Their waits start at `base`, above those of earlier groups. -/
def nodes (visits : List Visit) (loop : Bool) (first group pairs base : Nat) (uses : Nat → List Nat) : List Node :=
  let count := visits.length
  let waits := (List.range pairs).map fun pair => (distances visits loop pair).toArray
  visits.zipIdx.map fun (visit, i) => {
    vertex := visit.vertex, group, place := count - i
    predicate := all (S.variables.map fun v => .is v.id (visit.state.get v.id))
    waits := waits.map (base + ·[i]!)
    moves := (visit.step.map (·.1)).toList
    uses := (if i + 1 < count then [first + i + 1] else if loop then [first] else []) ++ uses visit.vertex }

end Warrant.Read
