import Warrant.Logic

/-! # Comparing formulas as written. Lean derives no lawful equality for types that nest lists. -/
namespace Warrant

variable {Atom Label : Type} [DecidableEq Atom] [DecidableEq Label]

mutual
def Formula.same : Formula Atom Label → Formula Atom Label → Bool
  | .atom p, g => if let .atom q := g then p == q else false
  | .not f, g => if let .not g := g then f.same g else false
  | .all fs, g => if let .all gs := g then Formula.sameEach fs gs else false
  | .any fs, g => if let .any gs := g then Formula.sameEach fs gs else false
  | .imp f h, g => if let .imp g k := g then f.same g && h.same k else false
  | .iff f h, g => if let .iff g k := g then f.same g && h.same k else false
  | .box p f, g => if let .box q g := g then p.same q && f.same g else false
  | .diamond p f, g => if let .diamond q g := g then p.same q && f.same g else false
  | .until a f h, g => if let .until b g k := g then a == b && f.same g && h.same k else false

def Formula.sameEach : List (Formula Atom Label) → List (Formula Atom Label) → Bool
  | [], gs => gs.isEmpty
  | f :: fs, gs => if let g :: gs := gs then f.same g && Formula.sameEach fs gs else false

def Program.same : Program Atom Label → Program Atom Label → Bool
  | .act a, q => if let .act b := q then a == b else false
  | .test f, q => if let .test g := q then f.same g else false
  | .seq ps, q => if let .seq qs := q then Program.sameEach ps qs else false
  | .choice ps, q => if let .choice qs := q then Program.sameEach ps qs else false
  | .star p, q => if let .star q := q then p.same q else false

def Program.sameEach : List (Program Atom Label) → List (Program Atom Label) → Bool
  | [], qs => qs.isEmpty
  | p :: ps, qs => if let q :: qs := qs then p.same q && Program.sameEach ps qs else false
end

mutual
theorem Formula.eq_of_same : ∀ {f g : Formula Atom Label}, f.same g → f = g := by
  intro f g h
  match f with
  | .atom _ => unfold Formula.same at h; grind
  | .not f => have := @Formula.eq_of_same f; unfold Formula.same at h; grind
  | .all fs | .any fs => have := @Formula.eq_of_sameEach fs; unfold Formula.same at h; grind
  | .imp f k | .iff f k | .until _ f k =>
    have := @Formula.eq_of_same f; have := @Formula.eq_of_same k; unfold Formula.same at h; grind
  | .box p f | .diamond p f =>
    have := @Program.eq_of_same p; have := @Formula.eq_of_same f; unfold Formula.same at h; grind

theorem Formula.eq_of_sameEach : ∀ {fs gs : List (Formula Atom Label)}, Formula.sameEach fs gs → fs = gs
  | [], _, h => by simp_all [Formula.sameEach]
  | f :: fs, _, h => by
    have := @Formula.eq_of_same f; have := @Formula.eq_of_sameEach fs; unfold Formula.sameEach at h; grind

theorem Program.eq_of_same : ∀ {p q : Program Atom Label}, p.same q → p = q := by
  intro p q h
  match p with
  | .act _ => unfold Program.same at h; grind
  | .test f => have := @Formula.eq_of_same f; unfold Program.same at h; grind
  | .seq ps | .choice ps => have := @Program.eq_of_sameEach ps; unfold Program.same at h; grind
  | .star p => have := @Program.eq_of_same p; unfold Program.same at h; grind

theorem Program.eq_of_sameEach : ∀ {ps qs : List (Program Atom Label)}, Program.sameEach ps qs → ps = qs
  | [], _, h => by simp_all [Program.sameEach]
  | p :: ps, _, h => by
    have := @Program.eq_of_same p; have := @Program.eq_of_sameEach ps; unfold Program.sameEach at h; grind
end

deriving instance Hashable for Formula, Program
instance : BEq (Formula Atom Label) := ⟨Formula.same⟩
instance : BEq (Program Atom Label) := ⟨Program.same⟩
instance : Inhabited (Formula Atom Label) := ⟨.all []⟩
instance : Inhabited (Program Atom Label) := ⟨.seq []⟩

end Warrant
