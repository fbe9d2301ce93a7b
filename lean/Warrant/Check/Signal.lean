import Std.Data.DHashMap.Basic
import Warrant.System

/-! # Building signals, and substituting in them without unfolding what they share -/
namespace Warrant.Signal

variable {s i : Var → Nat}

instance : Inhabited Signal := ⟨.const false⟩
instance : Hashable Signal := ⟨fun e => e.digest⟩

/-- Constant time on signals that are the same object, or whose digests differ. -/
def decEq (x y : Signal) : Decidable (x = y) :=
  withPtrEqDecEq x y fun _ =>
    if h : x.digest ≠ y.digest then isFalse fun e => h (e ▸ rfl) else
    match x with
    | .const a => match y with
      | .const b => decidable_of_iff (a = b) (by simp)
      | .is .. | .input .. | .not .. | .and .. => isFalse nofun
    | .is v k => match y with
      | .is w l => decidable_of_iff (k = l ∧ v = w) (by simp [And.comm])
      | .const .. | .input .. | .not .. | .and .. => isFalse nofun
    | .input v k => match y with
      | .input w l => decidable_of_iff (k = l ∧ v = w) (by simp [And.comm])
      | .const .. | .is .. | .not .. | .and .. => isFalse nofun
    | .not a => match y with
      | .not b => @decidable_of_iff _ (a = b) (by simp) (decEq a b)
      | .const .. | .is .. | .input .. | .and .. => isFalse nofun
    | .and a b => match y with
      | .and c d => @decidable_of_iff _ (a = c ∧ b = d) (by simp) (@instDecidableAnd _ _ (decEq a c) (decEq b d))
      | .const .. | .is .. | .input .. | .not .. => isFalse nofun

instance : DecidableEq Signal := decEq

attribute [simp] eval

def neg : Signal → Signal
  | .const b => .const !b
  | .not a => a
  | a => .not a

def both : Signal → Signal → Signal
  | .const true, a | a, .const true => a
  | .const false, _ | _, .const false => .const false
  | a, b => .and a b

def either (a b : Signal) : Signal := (a.neg.both b.neg).neg
def implies (a b : Signal) : Signal := (a.both b.neg).neg
def choose (c a b : Signal) : Signal := (c.both a).either (c.neg.both b)

@[simp] theorem eval_neg (a : Signal) : a.neg.eval s i = !a.eval s i := by
  unfold neg; split <;> simp
@[simp] theorem eval_both (a b : Signal) : (a.both b).eval s i = (a.eval s i && b.eval s i) := by
  unfold both; split <;> simp
@[simp] theorem eval_either (a b : Signal) : (a.either b).eval s i = (a.eval s i || b.eval s i) := by
  simp [either]
@[simp] theorem eval_implies (a b : Signal) : (a.implies b).eval s i = true ↔ (a.eval s i → b.eval s i) := by
  simp [implies]; cases a.eval s i <;> simp
@[simp] theorem eval_choose (c a b : Signal) :
    (c.choose a b).eval s i = if c.eval s i then a.eval s i else b.eval s i := by
  simp [choose]; cases c.eval s i <;> simp

private def pairUp : List Signal → List Signal
  | a :: b :: rest => a.both b :: pairUp rest
  | rest => rest

private theorem length_pairUp (es : List Signal) : (pairUp es).length ≤ es.length := by
  fun_induction pairUp es <;> simp; omega

/-- A balanced tree, so that a substitution which changes few conjuncts makes few new gates. -/
def all : List Signal → Signal
  | [] => .const true
  | [a] => a
  | a :: b :: rest => all (a.both b :: pairUp rest)
termination_by es => es.length
decreasing_by have := length_pairUp rest; simp; omega

def any (es : List Signal) : Signal := (all (es.map neg)).neg

@[simp] theorem eval_all (es : List Signal) : (all es).eval s i = es.all (·.eval s i) := by
  have pairs (es : List Signal) : (pairUp es).all (·.eval s i) = es.all (·.eval s i) := by
    fun_induction pairUp es <;> simp_all [Bool.and_assoc]
  fun_induction all es <;> simp_all [Bool.and_assoc]

@[simp] theorem eval_any (es : List Signal) : (any es).eval s i = es.any (·.eval s i) := by
  simp [any, List.any_eq_not_all_not, Function.comp_def]

theorem eval_of_not_readsInput {e : Signal} (h : e.readsInput = false) (s i j : Var → Nat) :
    e.eval s i = e.eval s j := by
  induction e <;> simp_all [readsInput]

/-- Holds when the cases give the value `k`. `otherwise` says whether it is `k` that remains if no case holds. -/
def gives (k : Nat) (otherwise : Signal) : List (Signal × Nat) → Signal
  | [] => otherwise
  | (condition, l) :: rest => condition.choose (.const (l == k)) (gives k otherwise rest)

theorem eval_gives {k l : Nat} {otherwise : Signal} (h : otherwise.eval s i = (l == k)) (cases) :
    (gives k otherwise cases).eval s i = (firstCase s i l cases == k) := by
  induction cases with
  | nil => exact h
  | cons c _ ih => simp only [gives, firstCase, eval_choose, ih]; split <;> rfl

/-- Holds when each variable has one of its values. `leaf` is `is` or `input`. -/
def inRange (leaf : Var → Nat → Signal) (variables : List Variable) : Signal :=
  all (variables.map fun v => any ((List.range v.values.length).map (leaf v.id)))

@[simp] theorem eval_inRange_is (vs : List Variable) : (inRange .is vs).eval s i = true ↔ InRange vs s := by
  simp [inRange, InRange]
@[simp] theorem eval_inRange_input (vs : List Variable) :
    (inRange .input vs).eval s i = true ↔ InRange vs i := by
  simp [inRange, InRange]

structure Substitution where
  state : Var → Nat → Signal := .is
  input : Var → Nat → Signal := .input

/-- Replaces every leaf by its truth value, with all inputs at 0. -/
def Substitution.fix (s : Var → Nat) : Substitution := ⟨fun v k => .const (s v == k), fun _ k => .const (0 == k)⟩

namespace Substitution

def onTree (σ : Substitution) : Signal → Signal
  | .const b => .const b
  | .is v k => σ.state v k
  | .input v k => σ.input v k
  | .not a => (σ.onTree a).neg
  | .and a b => (σ.onTree a).both (σ.onTree b)

/-- The type of an entry says that it is right. -/
abbrev Cache (σ : Substitution) := Std.DHashMap Signal fun e => {r // r = σ.onTree e}

def cached (σ : Substitution) (e : Signal) (cache : σ.Cache) : {r // r = σ.onTree e} × σ.Cache :=
  match e with
  | .const b => (⟨.const b, rfl⟩, cache)
  | .is v k => (⟨σ.state v k, rfl⟩, cache)
  | .input v k => (⟨σ.input v k, rfl⟩, cache)
  | .not a => let (⟨r, h⟩, cache) := σ.cached a cache; (⟨r.neg, h ▸ rfl⟩, cache)
  | whole@same:(.and a b) =>
    match cache.get? whole with
    | some ⟨r, h⟩ => (⟨r, same ▸ h⟩, cache)
    | none =>
      let (⟨x, hx⟩, cache) := σ.cached a cache
      let (⟨y, hy⟩, cache) := σ.cached b cache
      let r := x.both y
      have h : r = σ.onTree (.and a b) := by simp [r, hx, hy, onTree]
      (⟨r, h⟩, cache.insert whole ⟨r, same ▸ h⟩)

def onList (σ : Substitution) (es : List Signal) (cache : σ.Cache := ∅) : List Signal :=
  match es with
  | [] => []
  | e :: rest => let (r, cache) := σ.cached e cache; r.val :: σ.onList rest cache

def on (σ : Substitution) (e : Signal) : Signal := (σ.cached e ∅).1.val

@[simp] theorem onList_eq (σ : Substitution) (es cache) : σ.onList es cache = es.map σ.on := by
  induction es generalizing cache with
  | nil => rfl
  | cons e _ ih => simp [onList, ih, on, (σ.cached e _).1.property]

theorem eval_on {σ : Substitution} {t j : Var → Nat} (state : ∀ v k, (σ.state v k).eval s i = (t v == k))
    (input : ∀ v k, (σ.input v k).eval s i = (j v == k)) (e : Signal) : (σ.on e).eval s i = e.eval t j := by
  rw [on, (σ.cached e ∅).1.property]
  induction e <;> simp_all [onTree]

@[simp] theorem eval_fix (t : Var → Nat) (e : Signal) : ((fix t).on e).eval s i = e.eval t fun _ => 0 :=
  eval_on (fun _ _ => rfl) (fun _ _ => rfl) e

end Substitution
end Signal

/-- Turns a condition on the state after the command into one on the state before it and the inputs. -/
def Command.after (c : Command) : Signal.Substitution where
  state v k := Signal.gives k (.is v k) (c.update v)
  input _ k := .const (0 == k)

@[simp] theorem Command.eval_after (c : Command) (s i : Var → Nat) (e : Signal) :
    (c.after.on e).eval s i = e.eval (c.next s i) fun _ => 0 :=
  Signal.Substitution.eval_on (fun _ _ => Signal.eval_gives rfl _) (fun _ _ => rfl) e

end Warrant
