import Std.Data.HashMap.Basic
import Warrant.Check.Closure
import Warrant.Check.Same

/-! # Builds the closure with the vertex numbers of docs/certificates.md. `Graph.fits` checks the result. -/
namespace Warrant.Read

variable {Atom Label : Type} [DecidableEq Atom] [DecidableEq Label] [Hashable Atom] [Hashable Label]

private structure Builder (Atom Label : Type) [DecidableEq Atom] [DecidableEq Label]
    [Hashable Atom] [Hashable Label] where
  graph : Graph Label := #[]
  built : Std.HashMap (Formula Atom Label) Nat := ∅

private abbrev Build (Atom Label : Type) [DecidableEq Atom] [DecidableEq Label] [Hashable Atom] [Hashable Label] :=
  StateM (Builder Atom Label)

def dual (v : Nat) : Nat := v ^^^ 1

/-- Makes a vertex and its dual, or fills in a pair that was made before its children. -/
private def make (shape : Shape Label) (fixpoint dualFixpoint := Fixpoint.free) (next := 0)
    (place : Option Nat := none) : Build Atom Label Nat :=
  let negated : Shape Label := match shape with
    | .atom e => .atom e.neg
    | .junction all ws => .junction (!all) (ws.map dual)
    | .modal box a w => .modal (!box) a (dual w)
  let (even, odd) : Vertex Label × Vertex Label := (⟨shape, fixpoint, next⟩, ⟨negated, dualFixpoint, dual next⟩)
  modifyGet fun ⟨graph, built⟩ =>
    match place with
    | some v => (v, ⟨(graph.set! v even).set! (v + 1) odd, built⟩)
    | none => (graph.size, ⟨(graph.push even).push odd, built⟩)

variable (proposition : Atom → Signal)

mutual
private partial def vertex (f : Formula Atom Label) : Build Atom Label Nat := do
  if let .all [f] := f then return ← vertex f
  if let .any [f] := f then return ← vertex f
  if let some v := (← get).built[f]? then return v
  let v ← if let some e := f.signal proposition then make (.atom e) else match f with
    | .atom _ => unreachable!
    | .not f => dual <$> vertex f
    | .all fs => do make (.junction true (← fs.mapM vertex))
    | .any fs => do make (.junction false (← fs.mapM vertex))
    | .imp f g => do make (.junction false [dual (← vertex f), ← vertex g])
    | .iff f g => do
      let (a, b) := (← vertex f, ← vertex g)
      make (.junction true [← make (.junction false [dual a, b]), ← make (.junction false [a, dual b])])
    | .box p f => do dual <$> diamond p (dual (← vertex f))
    | .diamond p f => do diamond p (← vertex f)
    | .until a f g => do
      let (before, goal) := (← vertex f, ← vertex g)
      let enabled ← make (.modal false a (← make (.atom (.const true))))
      let head ← make default
      let next ← make (.modal true a head) .least .fair
      let body ← make (.junction true [before, enabled, next]) .least .fair
      make (.junction false [goal, body]) .least .fair (place := head)
  modify fun builder => {builder with built := builder.built.insert f v}
  return v

private partial def diamond (p : Program Atom Label) (next : Nat) : Build Atom Label Nat :=
  match p with
  | .act a => make (.modal false a next) .least
  | .test f => do make (.junction true [← vertex f, next]) .least
  | .seq ps => ps.foldrM diamond next
  | .choice [p] => diamond p next
  | .choice ps => do make (.junction false (← ps.mapM (diamond · next))) .least (next := next)
  | .star p => do
    let head ← make default
    make (.junction false [next, ← diamond p head]) .least (place := head)
end

/-- The graph, and the vertex of the formula. -/
def graph (f : Formula Atom Label) : Graph Label × Nat :=
  let (v, builder) := (vertex proposition f).run {}
  (builder.graph, v)

end Warrant.Read
