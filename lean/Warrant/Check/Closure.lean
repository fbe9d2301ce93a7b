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

/-- Whether `v` stands for `f → g`, or for `g → f` if `forward` is false, given how to tell for `f` and for `g`. -/
def implication (G : Graph Label) (f g : Bool → Nat → Bool) (sign forward : Bool) (v : Nat) : Bool :=
  if let some [l, r] := G.junction (!sign) v then f (sign != forward) l && g (sign == forward) r else false

variable (G : Graph Label) (proposition : Atom → Signal)

def isAtom (f : Formula Atom Label) (sign : Bool) (v : Nat) : Bool :=
  if let .atom e := G.shape v then (f.signal proposition).any fun a => e == if sign then a else a.neg else false

/-- Every vertex of a diamond's program must be least. -/
def guarded (box : Bool) (v : Nat) : Bool := box || G.fixpoint v == .least

mutual
/-- Whether `v` stands for `f`, or for its negation if `sign` is false. -/
def fits (f : Formula Atom Label) (sign : Bool) (v : Nat) : Bool :=
  G.isAtom proposition f sign v || match f with
  | .atom _ => false
  | .not f => fits f (!sign) v
  | .all fs => if fs.length = 1 then fitsEach fs sign [v] else (G.junction sign v).any (fitsEach fs sign)
  | .any fs => if fs.length = 1 then fitsEach fs sign [v] else (G.junction (!sign) v).any (fitsEach fs sign)
  | .imp f g => G.implication (fits f) (fits g) sign true v
  | .iff f g => (G.junction sign v).any fun ws => ws.length = 2 &&
    G.implication (fits f) (fits g) sign true ws[0]! && G.implication (fits f) (fits g) sign false ws[1]!
  | .box p f => (follow p sign v).any (fits f sign)
  | .diamond p f => (follow p (!sign) v).any (fits f sign)
  | .until a f g => (G.untilParts sign a v).any fun parts => fits f sign parts.1 && fits g sign parts.2
termination_by structural f

def fitsEach (fs : List (Formula Atom Label)) (sign : Bool) (ws : List Nat) : Bool :=
  match fs with
  | [] => ws.isEmpty
  | f :: fs => ws.head?.any (fits f sign) && fitsEach fs sign ws.tail
termination_by structural fs

/-- The `k` for which `v` is the box of `p` before `k`, or else its diamond. -/
def follow (p : Program Atom Label) (box : Bool) (v : Nat) : Option Nat :=
  match p with
  | .seq ps => followAll ps box v
  | .act a => if G.guarded box v then G.modal box a v else none
  | .test f => (G.junction (!box) v).bind fun ws =>
    if ws.length = 2 && G.guarded box v && fits f (!box) ws[0]! then ws[1]? else none
  | .choice ps =>
    if ps.length = 1 then followAll ps box v
    else if G.guarded box v && (G.junction box v).any (followEach ps box G[v]!.next) then some G[v]!.next else none
  | .star p => (G.junction box v).bind fun ws =>
    if ws.length = 2 && G.guarded box v && follow p box ws[1]! == some v then ws[0]? else none
termination_by structural p

def followAll (ps : List (Program Atom Label)) (box : Bool) (v : Nat) : Option Nat :=
  match ps with
  | [] => some v
  | p :: ps => (follow p box v).bind (followAll ps box)
termination_by structural ps

def followEach (ps : List (Program Atom Label)) (box : Bool) (k : Nat) (ws : List Nat) : Bool :=
  match ps with
  | [] => ws.isEmpty
  | p :: ps => ws.head?.any (follow p box · == some k) && followEach ps box k ws.tail
termination_by structural ps
end

end Graph
end Warrant
