import Warrant.Logic

/-! # Evaluating formulas in a finite model -/
namespace Warrant.Pdl

structure World (n : Nat) where
  atoms : List String
  successors : List (String × Fin n)

abbrev Worlds (n : Nat) := Vector Bool n

variable {n : Nat} (K : Vector (World n) n)

@[reducible] def finite : Model String String where
  State := Fin n
  val p s := p ∈ K[s].atoms
  rel a s t := (a, t) ∈ K[s].successors

def Worlds.of (member : Fin n → Bool) : Worlds n := .ofFn member
def Worlds.has (X : Worlds n) (s : Fin n) : Bool := X[s]

@[simp] theorem Worlds.has_of (member : Fin n → Bool) (s) : (of member).has s = member s := by simp [of, has]

/-- Adds what `before` finds, until it finds nothing new. -/
def saturate (before : Worlds n → Option (Worlds n)) (X : Worlds n) : Nat → Option (Worlds n)
  | 0 => none
  | fuel + 1 => (before X).bind fun Y =>
    if ∀ s, Y.has s → X.has s then some X else saturate before (.of fun s => X.has s || Y.has s) fuel

theorem saturate_sound {before} {R : Fin n → Fin n → Prop}
    (sound : ∀ {X Y}, before X = some Y → ∀ s, (Y.has s ↔ ∃ t, R s t ∧ X.has t)) {fuel} {X Z : Worlds n}
    (h : saturate before X fuel = some Z) (s) : Z.has s ↔ ∃ t, Star R s t ∧ X.has t := by
  induction fuel generalizing X with
  | zero => cases h
  | succ fuel ih =>
    obtain ⟨Y, hY, h⟩ := Option.bind_eq_some_iff.mp h
    have step := sound hY
    split at h
    next closed =>
      cases h
      have back {u t} (path : Star R u t) : Z.has t → Z.has u := by
        induction path with
        | refl => exact id
        | step first _ ih => exact fun has => closed _ ((step _).mpr ⟨_, first, ih has⟩)
      exact ⟨fun has => ⟨s, .refl s, has⟩, fun ⟨_, path, has⟩ => back path has⟩
    next =>
      have onward {u t} (path : Star R u t) : X.has t ∨ Y.has t → ∃ t, Star R u t ∧ X.has t := by
        induction path with
        | refl t =>
          rintro (has | has)
          · exact ⟨t, .refl t, has⟩
          · exact ((step t).mp has).imp fun u => .imp_left (.step · (.refl u))
        | step first _ ih => exact fun has => (ih has).imp fun _ => .imp_left (.step first)
      simp only [ih h, Worlds.has_of, Bool.or_eq_true]
      exact ⟨fun ⟨_, path, has⟩ => onward path has, fun ⟨t, path, has⟩ => ⟨t, path, .inl has⟩⟩

mutual
def extension : Formula String String → Option (Worlds n)
  | .atom p => some (.of (p ∈ K[·].atoms))
  | .not f => (extension f).map fun X => .of (!X.has ·)
  | .all fs => (extensions fs).map fun Xs => .of fun s => Xs.all (·.has s)
  | .any fs => (extensions fs).map fun Xs => .of fun s => Xs.any (·.has s)
  | .imp f g => (extension f).bind fun X => (extension g).map fun Y => .of fun s => !X.has s || Y.has s
  | .iff f g => (extension f).bind fun X => (extension g).map fun Y => .of fun s => X.has s == Y.has s
  | .box p f => (extension f).bind fun X => (before p (.of (!X.has ·))).map fun Y => .of (!Y.has ·)
  | .diamond p f => (extension f).bind (before p)
  | .until .. => none

def extensions : List (Formula String String) → Option (List (Worlds n))
  | [] => some []
  | f :: fs => (extension f).bind fun X => (extensions fs).map (X :: ·)

/-- The worlds from which the program can reach the set. -/
def before : Program String String → Worlds n → Option (Worlds n)
  | .act a, X => some (.of (K[·].successors.any fun edge => X.has edge.2 && edge.1 == a))
  | .test f, X => (extension f).map fun Y => .of fun s => Y.has s && X.has s
  | .seq ps, X => beforeAll ps X
  | .choice ps, X => beforeAny ps X
  | .star p, X => saturate (before p) X (n + 1)

def beforeAll : List (Program String String) → Worlds n → Option (Worlds n)
  | [], X => some X
  | p :: ps, X => (beforeAll ps X).bind (before p)

def beforeAny : List (Program String String) → Worlds n → Option (Worlds n)
  | [], _ => some (.of fun _ => false)
  | p :: ps, X => (before p X).bind fun Y => (beforeAny ps X).map fun Z => .of fun s => Y.has s || Z.has s
end

mutual
theorem extension_sound : ∀ (f) {X}, extension K f = some X → ∀ s, (X.has s ↔ (finite K).holds f s)
  | .atom p, _, h, s => by cases h; simp [Model.holds]
  | .not f, _, h, s => by
    obtain ⟨X, hX, rfl⟩ := Option.map_eq_some_iff.mp h
    simp [Model.holds, ← extension_sound f hX]
  | .all fs, _, h, s | .any fs, _, h, s => by
    obtain ⟨Xs, hXs, rfl⟩ := Option.map_eq_some_iff.mp h
    simp [Model.holds, extensions_sound fs hXs]
  | .imp f g, _, h, s | .iff f g, _, h, s => by
    simp only [extension, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨X, hX, Y, hY, rfl⟩ := h
    simp only [Model.holds, ← extension_sound f hX, ← extension_sound g hY, Worlds.has_of]
    grind
  | .box p f, _, h, s => by
    simp only [extension, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨X, hX, Y, hY, rfl⟩ := h
    simpa [Model.holds, ← extension_sound f hX] using not_congr (before_sound p hY s)
  | .diamond p f, _, h, s => by
    obtain ⟨X, hX, h⟩ := Option.bind_eq_some_iff.mp h
    simp only [Model.holds, ← extension_sound f hX, before_sound p h]

theorem extensions_sound : ∀ (fs) {Xs}, extensions K fs = some Xs → ∀ s,
    ((∀ X ∈ Xs, X.has s) ↔ ∀ f ∈ fs, (finite K).holds f s) ∧ ((∃ X ∈ Xs, X.has s) ↔ ∃ f ∈ fs, (finite K).holds f s)
  | [], _, h, s => by cases h; simp
  | f :: fs, _, h, s => by
    simp only [extensions, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨X, hX, Xs, hXs, rfl⟩ := h
    simp [extension_sound f hX, extensions_sound fs hXs]

theorem before_sound : ∀ (p) {X Y}, before K p X = some Y → ∀ s, (Y.has s ↔ ∃ t, (finite K).runs p s t ∧ X.has t)
  | .act a, _, _, h, s => by cases h; simp [Model.runs]; grind
  | .test f, _, _, h, s => by
    obtain ⟨Y, hY, rfl⟩ := Option.map_eq_some_iff.mp h
    simp [Model.runs, extension_sound f hY, and_assoc]
  | .seq ps, _, _, h, s => beforeAll_sound ps h s
  | .choice ps, _, _, h, s => by simpa [Model.runs] using beforeAny_sound ps h s
  | .star p, _, _, h, s => by simpa [Model.runs] using saturate_sound (before_sound p) h s

theorem beforeAll_sound :
    ∀ (ps) {X Y}, beforeAll K ps X = some Y → ∀ s, (Y.has s ↔ ∃ t, (finite K).runs (.seq ps) s t ∧ X.has t)
  | [], _, _, h, s => by cases h; simp [Model.runs]
  | p :: ps, _, _, h, s => by
    obtain ⟨Z, hZ, h⟩ := Option.bind_eq_some_iff.mp h
    simp only [Model.runs, before_sound p h, beforeAll_sound ps hZ]
    grind

theorem beforeAny_sound : ∀ (ps) {X Y}, beforeAny K ps X = some Y → ∀ s,
    (Y.has s ↔ ∃ t, (∃ p ∈ ps, (finite K).runs p s t) ∧ X.has t)
  | [], _, _, h, s => by cases h; simp
  | p :: ps, _, _, h, s => by
    simp only [beforeAny, Option.bind_eq_some_iff, Option.map_eq_some_iff] at h
    obtain ⟨Y, hY, Z, hZ, rfl⟩ := h
    simp [before_sound p hY, beforeAny_sound ps hZ, or_and_right, exists_or]
end

def refutes (assumptions : List (Formula String String)) (f : Formula String String) (s : Fin n) : Bool :=
  (extension K (.all assumptions)).any (∀ t, ·.has t) && (extension K f).any (!·.has s)

theorem not_entails {assumptions f s} (h : refutes K assumptions f s) : ¬ Entails assumptions f := by
  simp only [refutes, Bool.and_eq_true, Option.any_eq_true, decide_eq_true_eq] at h
  obtain ⟨⟨X, hX, assumed⟩, Y, hY, fails⟩ := h
  simp only [extension_sound K _ hX, Model.holds] at assumed
  exact fun entails => by
    simp [(extension_sound K f hY s).mpr (entails (finite K) (fun g mem t => assumed t g mem) s)] at fails

end Warrant.Pdl
