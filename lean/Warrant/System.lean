import Warrant.Logic

/-!
# Systems

Labelled guarded commands over finite-domain variables, with Streett fairness, and the Kripke model that they denote.
-/
namespace Warrant

/-- Variables of different families differ, whatever their names. A system that is read from text uses one family. -/
structure Var where
  family : Nat := 0
  name : String
  deriving DecidableEq, Hashable

/-- A condition on the state and the inputs. Values are numbered from 0. -/
inductive Signal where
  | const (b : Bool)
  | is (v : Var) (value : Nat)
  | input (v : Var) (value : Nat)
  | not (a : Signal)
  | and (a b : Signal)
with
  -- Cached in each node, because signals share their parts and are far too large as trees.
  @[computed_field] digest : Signal → UInt64
    | .const b => hash b
    | .is v k => mixHash (hash v) (hash k)
    | .input v k => mixHash 3 (mixHash (hash v) (hash k))
    | .not a => mixHash 5 a.digest
    | .and a b => mixHash (mixHash 7 a.digest) b.digest
  @[computed_field] readsInput : Signal → Bool
    | .const _ | .is .. => false
    | .input .. => true
    | .not a => a.readsInput
    | .and a b => a.readsInput || b.readsInput

variable {Atom Label : Type}

def Signal.eval (state inputs : Var → Nat) : Signal → Bool
  | .const b => b
  | .is v k => state v == k
  | .input v k => inputs v == k
  | .not a => !a.eval state inputs
  | .and a b => a.eval state inputs && b.eval state inputs

/-- Between steps every input is 0. -/
def Signal.holds (e : Signal) (state : Var → Nat) : Prop := e.eval state (fun _ => 0)

/-- The value of the first case whose condition holds. -/
def firstCase (state inputs : Var → Nat) (otherwise : Nat) : List (Signal × Nat) → Nat
  | [] => otherwise
  | (condition, k) :: rest => if condition.eval state inputs then k else firstCase state inputs otherwise rest

structure Variable where
  id : Var
  name : String
  values : List String

def InRange (variables : List Variable) (valuation : Var → Nat) : Prop :=
  ∀ v ∈ variables, valuation v.id < v.values.length

/-- For each Streett pair, whether a step is a request of it and whether it is a response. -/
structure Events where
  request : Nat → Bool
  response : Nat → Bool

/-- Infinitely many requests of a pair come with infinitely many responses. -/
def Streett (events : Nat → Events) : Prop :=
  ∀ pair, (∀ i, ∃ j, i ≤ j ∧ (events j).request pair) → ∀ i, ∃ j, i ≤ j ∧ (events j).response pair

structure Command where
  name : String
  guard : Signal
  /-- A variable keeps its value if none of its cases holds. -/
  update : Var → List (Signal × Nat)
  /-- For each Streett pair, when a step of this command is a request. -/
  requests : List Signal := []
  responses : List Signal := []

def Command.next (c : Command) (state inputs : Var → Nat) : Var → Nat :=
  fun v => firstCase state inputs (state v) (c.update v)

def Command.events (c : Command) (state inputs : Var → Nat) : Events where
  request pair := (c.requests.getD pair (.const false)).eval state inputs
  response pair := (c.responses.getD pair (.const false)).eval state inputs

structure System (Atom Label : Type) where
  variables : List Variable
  inputs : List Variable := []
  constraint : Signal
  commands : Label → List Command
  /-- Where each atom of a formula holds. -/
  proposition : Atom → Signal

def System.IsState (S : System Atom Label) (s : Var → Nat) : Prop := InRange S.variables s ∧ S.constraint.holds s

def System.Step (S : System Atom Label) (a : Label) (events : Events) (s t : Var → Nat) : Prop :=
  ∃ c ∈ S.commands a, ∃ inputs, InRange S.inputs inputs ∧ c.guard.eval s inputs ∧
    t = c.next s inputs ∧ events = c.events s inputs

def System.model (S : System Atom Label) : Model Atom Label where
  State := {s // S.IsState s}
  val p s := (S.proposition p).holds s.val
  rel a s t := ∃ events, S.Step a events s.val t.val
  fair a path := ∃ events, Streett events ∧ ∀ i, S.Step a (events i) (path i).val (path (i + 1)).val

def System.Satisfies (S : System Atom Label) (f : Formula Atom Label) : Prop := S.model.Satisfies f

end Warrant
