import Warrant.Read.Graph
import Warrant.Read.System
import Warrant.Read.Trace

/-!
# Reads the skeleton of docs/certificates.md

Nothing trusts this file. Node `v` of the result claims vertex `v` if that is an atom. The file's own nodes come next,
so that they can cite each other ahead, and the nodes of traces last.
-/
namespace Warrant.Read

/-- A trace has a node for each step, so a longer one would exhaust the memory. -/
def maxTraceSteps := 10000

private structure Entry where
  node : Node
  moves : Option (List NamedMove) := none
  /-- The first state, the steps, and whether they loop. -/
  trace : Option (Valuation × List NamedMove × Bool) := none

private def state (signals : Array Signal) : Parser Valuation := do
  expect "state"
  .ofList <$> many (word "an atom" fun w =>
    if let some (.is v k) := w.text.toNat?.bind (signals[·]?) then some (v, k) else none)

private def steps (moves : Array NamedMove) : Parser (List NamedMove) := do
  expect "steps"
  let runs ← many <| word "a step" fun w => do
    match (w.text.splitOn "*").map (·.toNat?) with
    | [move] => return (1, ← moves[← move]?)
    | [move, count] => return (← count, ← moves[← move]?)
    | _ => none
  if (runs.map (·.1)).sum > maxTraceSteps then
    throw s!"a trace has more than {maxTraceSteps} steps, which is the limit in Lean"
  return runs.flatMap fun (count, move) => .replicate count move

private def move (inputs : Names) (signals : Array Signal) : Parser NamedMove := do
  let command ← quoted
  let cases ← repeatWhile (accept "set") do return (← equation inputs, ← signal signals)
  return ⟨command, (cases.map (·.1.1)).eraseDups.map fun v =>
    (v, (cases.filter (·.1.1 == v)).map fun ((_, k), e) => (e, k))⟩

variable {Atom Label : Type} (S : System Atom Label) (G : Graph Label)

private def assemble (entries : Array Entry) (tags : Array (List (Option Nat))) (top : Nat) (roots : List Nat) :
    Except String (Skeleton Label) := do
  let pairs := G.foldl (init := 0) fun pairs vertex =>
    if let ⟨.modal _ a _, .fair, _⟩ := vertex then (S.commands a).foldl (max · ·.requests.length) pairs else pairs
  let atoms (v : Nat) := (match G.shape v with | .atom _ => [v] | .junction _ ws => ws | .modal _ _ w => [w]).filter
    (G.shape · matches .atom _)
  let mut nodes : Array Node := G.mapIdx fun v vertex =>
    {vertex := v, predicate := if let .atom e := vertex.shape then e else .const false}
  nodes := nodes ++ entries.map fun entry => {entry.node with predicate := .const false}
  -- What stands for each node of the file.
  let mut standIns := entries.mapIdx fun i _ => [G.size + i]
  let mut (base, group) := (0, 0)
  for (entry, i) in entries.zipIdx do
    if entry.node.group != group then base := base + 1; group := entry.node.group
    let v := entry.node.vertex
    unless v < G.size do throw s!"the closure has no vertex {v}"
    let uses := entry.node.uses.flatMap (standIns.getD · [])
    if let some (start, steps, loop) := entry.trace then
      let cited := uses.map (nodes[·]!)
      let established (s : Valuation) (w : Nat) :=
        if let .atom e := G.shape w then s.satisfies e else cited.any fun n => n.vertex == w && s.satisfies n.predicate
      let visits ← replay S G established v start steps loop
      standIns := standIns.set! i (if visits.isEmpty then uses else [nodes.size])
      nodes := nodes ++ Read.nodes S visits loop nodes.size group pairs base (atoms · ++ uses)
      base := base + visits.length
    else
      let moves := match G.shape v, entry.moves with
        | .modal false a _, some moves => moves.filterMap (·.among (S.commands a))
        | .modal false a _, none => (List.range (S.commands a).length).map ({command := ·})
        | _, _ => []
      nodes := nodes.set! (G.size + i) {entry.node with moves, uses := atoms v ++ uses, waits := .replicate pairs base}
  return {graph := G, nodes, tags, top, roots := atoms top ++ roots.flatMap (standIns.getD · [])}

/-- The skeleton of a proof of `f`, or of a refutation with its state. -/
def skeleton [DecidableEq Atom] [DecidableEq Label] [Hashable Atom] [Hashable Label] (f : Formula Atom Label)
    (proved : Bool) : Parser (Skeleton Label × Valuation) := do
  expectVerdict proved
  expect "tableau"
  let (names, inputs) := (Names.of S.variables, Names.of S.inputs)
  let mut signals := firstSignals
  let mut moves := #[]
  let mut entries : Array Entry := #[]
  -- Group 0 holds the atoms.
  let mut tags : Array (List (Option Nat)) := #[[]]
  while !(← accept "root") do
    if ← accept "and" then signals := signals.push (.all (← many (signal signals)))
    else if ← accept "atom" then signals := signals.push (Function.uncurry .is (← equation names))
    else if ← accept "move" then moves := moves.push (← move inputs signals)
    else if ← accept "group" then
      tags := tags.push ((← many natural).map fun tag => if tag = 0 then none else some (tag - 1))
    else if ← accept "node" then
      let (vertex, predicate, rank) := (← natural, ← signal signals, ← part "rank" (signal signals))
      let chosen ← part "by" (word "a move" fun w => do moves[← w.text.toNat?]?)
      let (place, uses) := ((← read).size - entries.size, ← part "uses" natural)
      let node : Node := {vertex, predicate, rank, group := tags.size - 1, place, uses}
      entries := entries.push {node, moves := if chosen.isEmpty then none else chosen}
    else if ← accept "trace" then
      let (vertex, trace) := (← natural, ← state signals, ← steps moves, ← accept "loop")
      let node : Node := {vertex, predicate := .const false, group := tags.size, uses := ← part "uses" natural}
      entries := entries.push {node, trace}
      tags := tags.push []
    else fail "a part of a tableau"
  let start ← if proved then pure ∅ else state signals
  let (G, top) := graph S.proposition f
  return (← assemble S G entries tags (if proved then top else dual top) (← part "uses" natural), start)

end Warrant.Read
