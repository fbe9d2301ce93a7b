import Warrant.Check.Signal

/-!
# The closure of a formula, as a graph

Nothing trusts the code that builds the graph. `Graph.fits` walks a formula and the graph together, and confirms that a
vertex unfolds as the formula does.
-/
namespace Warrant

/-- Which cycles may pass through a vertex: any, none that is fair, or only fair ones. -/
inductive Fixpoint where
  | free | least | fair
  deriving DecidableEq, Inhabited

inductive Shape (Label : Type) where
  | atom (e : Signal)
  /-- `all` of the children, or else `any` of them. -/
  | junction (all : Bool) (children : List Nat)
  /-- A box, or else a diamond. -/
  | modal (box : Bool) (a : Label) (child : Nat)
  deriving DecidableEq, Inhabited

structure Vertex (Label : Type) where
  shape : Shape Label
  fixpoint : Fixpoint := .free
  /-- For a choice of programs, the vertex that follows it. -/
  next : Nat := 0
  deriving Inhabited

abbrev Graph (Label : Type) := Array (Vertex Label)

variable {Atom Label : Type}

mutual
/-- The signal of a formula with no modality. -/
def Formula.signal (proposition : Atom → Signal) : Formula Atom Label → Option Signal
  | .atom p => some (proposition p)
  | .not f => (f.signal proposition).map .neg
  | .all fs => (signals proposition fs).map .all
  | .any fs => (signals proposition fs).map .any
  | .imp f g => (f.signal proposition).bind fun a => (g.signal proposition).map a.implies
  | .iff f g => (f.signal proposition).bind fun a => (g.signal proposition).map fun b => a.choose b b.neg
  | _ => none

def Formula.signals (proposition : Atom → Signal) : List (Formula Atom Label) → Option (List Signal)
  | [] => some []
  | f :: fs => (f.signal proposition).bind fun a => (signals proposition fs).map (a :: ·)
end

namespace Graph

def shape (G : Graph Label) (v : Nat) : Shape Label := G[v]!.shape
def fixpoint (G : Graph Label) (v : Nat) : Fixpoint := G[v]!.fixpoint

/-- The children of `v`, if it is a junction of this kind. -/
def junction (G : Graph Label) (all : Bool) (v : Nat) : Option (List Nat) :=
  match G.shape v with
  | .junction kind ws => if kind = all then some ws else none
  | _ => none

theorem junction_eq_some {G : Graph Label} {all v ws} : G.junction all v = some ws ↔ G.shape v = .junction all ws := by
  unfold junction; grind

variable [DecidableEq Label]

def modal (G : Graph Label) (box : Bool) (a : Label) (v : Nat) : Option Nat :=
  match G.shape v with
  | .modal kind b w => if kind = box ∧ b = a then some w else none
  | _ => none

theorem modal_eq_some {G : Graph Label} {box a v w} : G.modal box a v = some w ↔ G.shape v = .modal box a w := by
  unfold modal; grind

/-- If `X = any(g, all(f, diamond(a, true), box(a, X)))`, or its dual, the vertices `f` and `g`. -/
def untilParts (G : Graph Label) (sign : Bool) (a : Label) (X : Nat) : Option (Nat × Nat) :=
  match G.junction (!sign) X with
  | some [g, body] =>
    match G.junction sign body with
    | some [f, enabled, next] =>
      if (G.modal (!sign) a enabled).map G.shape = some (.atom (.const sign)) ∧ G.modal sign a next = some X ∧
          ∀ v ∈ [X, body, next], G.fixpoint v = if sign then .least else .fair then some (f, g) else none
    | _ => none
  | _ => none

variable (G : Graph Label) (proposition : Atom → Signal)

mutual
/-- Whether `v` stands for `f`, or for its negation if `sign` is false. -/
def fits (sign : Bool) (f : Formula Atom Label) (v : Nat) : Bool :=
  if let .atom e := G.shape v then
    if let some a := f.signal proposition then e == if sign then a else a.neg else fitsParts sign f v
  else fitsParts sign f v
termination_by (sizeOf f, 1)

def fitsParts (sign : Bool) (f : Formula Atom Label) (v : Nat) : Bool :=
  match f with
  | .atom _ => false
  | .not f => fits (!sign) f v
  | .all [f] | .any [f] => fits sign f v
  | .all fs => (G.junction sign v).any (fitsEach sign fs)
  | .any fs => (G.junction (!sign) v).any (fitsEach sign fs)
  | .imp f g => fitsImplication sign true f g v
  | .iff f g =>
    if let some [l, r] := G.junction sign v then fitsImplication sign true f g l && fitsImplication sign false f g r
    else false
  | .box p f => (follow sign p v).any (fits sign f)
  | .diamond p f => (follow (!sign) p v).any (fits sign f)
  | .until a f g => (G.untilParts sign a v).any fun parts => fits sign f parts.1 && fits sign g parts.2
termination_by (sizeOf f, 0)

/-- `f → g`, or `g → f` if `forward` is false. -/
def fitsImplication (sign forward : Bool) (f g : Formula Atom Label) (v : Nat) : Bool :=
  if let some [l, r] := G.junction (!sign) v then fits (sign != forward) f l && fits (sign == forward) g r else false
termination_by (sizeOf f + sizeOf g, 2)
decreasing_by all_goals simp only [Prod.lex_def]; omega

def fitsEach (sign : Bool) : List (Formula Atom Label) → List Nat → Bool
  | [], [] => true
  | f :: fs, w :: ws => fits sign f w && fitsEach sign fs ws
  | _, _ => false
termination_by fs => (sizeOf fs, 0)

/-- The `k` for which `v` is the box of `p` before `k`, or else its diamond. -/
def follow (box : Bool) (p : Program Atom Label) (v : Nat) : Option Nat :=
  let least := box || G.fixpoint v == .least
  match p with
  | .seq [] => some v
  | .seq (p :: ps) => (follow box p v).bind (follow box (.seq ps))
  | .act a => if least then G.modal box a v else none
  | .test f =>
    if let some [w, k] := G.junction (!box) v then if least && fits (!box) f w then some k else none else none
  | .choice [p] => follow box p v
  | .choice ps => if least && (G.junction box v).any (followEach box G[v]!.next ps) then some G[v]!.next else none
  | .star p =>
    if let some [k, w] := G.junction box v then if least && follow box p w == some v then some k else none else none
termination_by (sizeOf p, 0)

def followEach (box : Bool) (k : Nat) : List (Program Atom Label) → List Nat → Bool
  | [], [] => true
  | p :: ps, w :: ws => follow box p w == some k && followEach box k ps ws
  | _, _ => false
termination_by ps => (sizeOf ps, 0)
end

end Graph
end Warrant
