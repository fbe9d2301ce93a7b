import Std.Data.HashMap.Basic
import Warrant.Check.Same

/-!
# The closure of plain PDL

The variables of docs/certificates-pdl.md, and what they mean. Nothing trusts the code that numbers them: `formula` and
`before`, the page's `V` and `B`, only look variables up.
-/
namespace Warrant.Pdl

/-- A variable and a sign. -/
abbrev Lit := Nat × Bool

def Lit.neg (l : Lit) : Lit := (l.1, !l.2)

inductive Def where
  | atom (p : String)
  | all (ls : List Lit)
  | guard (f k : Lit)
  | box (a : String) (k : Lit)
  | star (p : Program String String) (k : Lit)
  deriving Hashable

instance : BEq Def where
  beq
    | .atom p, .atom q => p == q
    | .all ls, .all ks => ls == ks
    | .guard f k, .guard g l => f == g && k == l
    | .box a k, .box b l => a == b && k == l
    | .star p k, .star q l => k == l && p.same q
    | _, _ => false

def Def.arguments : Def → List Lit
  | .atom _ => []
  | .all ls => ls
  | .guard f k => [f, k]
  | .box _ k | .star _ k => [k]

theorem Def.eq_of_beq {d e : Def} (h : d == e) : d = e := by
  have := @Program.eq_of_same String String _ _
  change instBEqDef.beq d e at h
  unfold instBEqDef at h
  grind

structure Closure where
  defs : Array Def := #[]
  index : Std.HashMap Def Nat := ∅
  /-- For a star, the literal `again`. -/
  again : Array Lit := #[]

namespace Closure

variable (C : Closure)

def find (d : Def) : Option Lit := C.index[d]?.bind fun v => if C.defs[v]?.any (· == d) then some (v, true) else none

theorem of_find {C : Closure} {d l} (h : C.find d = some l) : ∃ v, l = (v, true) ∧ C.defs[v]? = some d := by
  simp only [find, Option.bind_eq_some_iff, Option.ite_none_right_eq_some, Option.any_eq_true] at h
  obtain ⟨v, _, ⟨e, he, same⟩, ⟨⟩⟩ := h
  exact ⟨v, rfl, Def.eq_of_beq same ▸ he⟩

/-- A list of one stands for its element, as it does in the prover. -/
def conjunction : List Lit → Option Lit
  | [l] => some l
  | ls => C.find (.all ls)

mutual
def formula : Formula String String → Option Lit
  | .atom p => C.find (.atom p)
  | .not f => (formula f).map .neg
  | .all fs => (formulas fs).bind C.conjunction
  | .any fs => (formulas fs).bind fun ls => (C.conjunction (ls.map .neg)).map .neg
  | .imp f g => (formula f).bind fun a => (formula g).bind fun b => (C.find (.all [a, b.neg])).map .neg
  | .iff f g => (formula f).bind fun a => (formula g).bind fun b => (C.find (.all [a, b.neg])).bind fun l =>
    (C.find (.all [b, a.neg])).bind fun r => C.find (.all [l.neg, r.neg])
  | .box p f => (formula f).bind fun k => before p k k
  | .diamond p f => (formula f).bind fun k => (before p k.neg k.neg).map .neg
  | .until .. => none

def formulas : List (Formula String String) → Option (List Lit)
  | [] => some []
  | f :: fs => (formula f).bind fun l => (formulas fs).map (l :: ·)

def before : Program String String → Lit → Lit → Option Lit
  | .act a, k, _ => C.find (.box a k)
  | .test f, _, e => (formula f).bind fun l => C.find (.guard l e)
  | .seq ps, k, e => (beforeAll ps k e).map (·.2)
  | .choice ps, k, e => (beforeEach ps k e).bind C.conjunction
  | .star p, k, e => (C.find (.star p k)).bind fun X => if e = k then some X else C.find (.all [e, C.again[X.1]!])

def beforeAll : List (Program String String) → Lit → Lit → Option (Lit × Lit)
  | [], k, e => some (k, e)
  | p :: ps, k, e => (beforeAll ps k e).bind fun (k, e) => (before p k k).bind fun moved =>
    if e = k then some (moved, moved) else (before p k e).map (moved, ·)

def beforeEach : List (Program String String) → Lit → Lit → Option (List Lit)
  | [], _, _ => some []
  | p :: ps, k, e => (before p k e).bind fun l => (beforeEach ps k e).map (l :: ·)
end

/-- Variable 0 is `true`, arguments are older than their variables, and each star has the right `again`. -/
def wellFormed : Bool := C.defs[0]?.any (· == .all []) && (List.range C.defs.size).all fun v => C.defs[v]?.all fun d =>
  d.arguments.all (·.1 < v) && if let .star p _ := d then C.before p (v, true) (0, true) == some C.again[v]! else true

structure WellFormed : Prop where
  top : C.defs[0]? = some (.all [])
  older : ∀ {v : Nat} {d : Def}, C.defs[v]? = some d → ∀ l ∈ d.arguments, l.1 < v
  again : ∀ {v : Nat} {p k}, C.defs[v]? = some (.star p k) → C.before p (v, true) (0, true) = some C.again[v]!

theorem of_wellFormed {C : Closure} (h : C.wellFormed) : C.WellFormed := by
  simp only [wellFormed, Bool.and_eq_true, Option.any_eq_true, List.all_eq_true, Option.all_eq_true, List.mem_range]
      at h
  obtain ⟨⟨d, top, same⟩, rest⟩ := h
  have each {v d} (h : C.defs[v]? = some d) := rest v (by grind) d h
  exact ⟨Def.eq_of_beq same ▸ top, fun h => by simpa using (each h).1, fun h => by simpa using (each h).2⟩

variable (M : Model String String)

def _root_.Warrant.Pdl.Def.holds (L : Lit → M.State → Prop) (s : M.State) : Def → Prop
  | .atom p => M.val p s
  | .all ls => ∀ l ∈ ls, L l s
  | .guard f k => L f s → L k s
  | .box a k => ∀ t, M.rel a s t → L k t
  | .star p k => ∀ t, Star (M.runs p) s t → L k t

def holds (l : Lit) (s : M.State) : Prop :=
  (∃ d ∈ C.defs[l.1]?, d.holds M (fun k t => if _ : k.1 < l.1 then holds k t else False) s) ↔ l.2
termination_by l.1

variable {C M}

@[simp] theorem holds_neg (l : Lit) (s) : C.holds M l.neg s ↔ ¬ C.holds M l s := by
  rw [holds, holds]; cases h : l.2 <;> simp only [Lit.neg, h] <;> grind

theorem holds_def (W : C.WellFormed) {v d} (h : C.defs[v]? = some d) (s) :
    C.holds M (v, true) s ↔ d.holds M (C.holds M) s := by
  have := W.older h
  rw [holds]
  cases d <;> simp_all [Def.holds, Def.arguments] <;> grind

theorem holds_find (W : C.WellFormed) {d l} (h : C.find d = some l) (s) : C.holds M l s ↔ d.holds M (C.holds M) s := by
  obtain ⟨v, rfl, found⟩ := of_find h
  exact holds_def W found s

theorem holds_conjunction (W : C.WellFormed) {ls l} (h : C.conjunction ls = some l) (s) :
    C.holds M l s ↔ ∀ k ∈ ls, C.holds M k s := by
  unfold conjunction at h
  split at h
  · cases h; simp only [List.forall_mem_singleton]
  · exact holds_find W h s

end Closure
end Warrant.Pdl
