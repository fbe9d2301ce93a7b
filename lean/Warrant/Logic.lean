/-!
# Propositional dynamic logic with until

The syntax and the Kripke semantics of Fischer and Ladner, "Propositional Dynamic Logic of Regular Programs",
JCSS 18 (1979). Every theorem that Warrant proves in Lean is stated with these definitions.
-/
namespace Warrant

mutual
/-- The associative operators take lists, as in Warrant's languages: `all []` is true, and `any []` is false. -/
inductive Formula (Atom Label : Type) where
  | atom (p : Atom)
  | not (f : Formula Atom Label)
  | all (fs : List (Formula Atom Label))
  | any (fs : List (Formula Atom Label))
  | imp (f g : Formula Atom Label)
  | iff (f g : Formula Atom Label)
  | box (p : Program Atom Label) (f : Formula Atom Label)
  | diamond (p : Program Atom Label) (f : Formula Atom Label)
  /-- `A[f until g]`, along the transitions labelled `a`. -/
  | until (a : Label) (f g : Formula Atom Label)

inductive Program (Atom Label : Type) where
  | act (a : Label)
  | test (f : Formula Atom Label)
  | seq (ps : List (Program Atom Label))
  | choice (ps : List (Program Atom Label))
  | star (p : Program Atom Label)
end

structure Model (Atom Label : Type) where
  State : Type
  val : Atom → State → Prop
  rel : Label → State → State → Prop
  /-- The infinite paths of a label that `until` takes into account. -/
  fair : Label → (Nat → State) → Prop := fun _ _ => True

/-- The reflexive and transitive closure. -/
inductive Star {σ : Type} (r : σ → σ → Prop) : σ → σ → Prop where
  | refl (s) : Star r s s
  | step {s t u} : r s t → Star r t u → Star r s u

variable {Atom Label : Type}

/-- No path from `s` halts or leaves `f` before it meets `g`, and no fair infinite path avoids `g`. -/
def Model.Until (M : Model Atom Label) (a : Label) (f g : M.State → Prop) (s : M.State) : Prop :=
  (∀ t, Star (fun u v => ¬ g u ∧ M.rel a u v) s t → ¬ g t → f t ∧ ∃ u, M.rel a t u) ∧
  ¬ ∃ path : Nat → M.State, path 0 = s ∧ M.fair a path ∧ ∀ i, ¬ g (path i) ∧ M.rel a (path i) (path (i + 1))

mutual
def Model.holds (M : Model Atom Label) : Formula Atom Label → M.State → Prop
  | .atom p, s => M.val p s
  | .not f, s => ¬ M.holds f s
  | .all fs, s => ∀ f ∈ fs, M.holds f s
  | .any fs, s => ∃ f, ∃ _ : f ∈ fs, M.holds f s
  | .imp f g, s => M.holds f s → M.holds g s
  | .iff f g, s => M.holds f s ↔ M.holds g s
  | .box p f, s => ∀ t, M.runs p s t → M.holds f t
  | .diamond p f, s => ∃ t, M.runs p s t ∧ M.holds f t
  | .until a f g, s => M.Until a (M.holds f) (M.holds g) s
termination_by f => sizeOf f

def Model.runs (M : Model Atom Label) : Program Atom Label → M.State → M.State → Prop
  | .act a, s, t => M.rel a s t
  | .test f, s, t => s = t ∧ M.holds f s
  | .seq [], s, t => s = t
  | .seq (p :: ps), s, t => ∃ u, M.runs p s u ∧ M.runs (.seq ps) u t
  | .choice ps, s, t => ∃ p, ∃ _ : p ∈ ps, M.runs p s t
  | .star p, s, t => Star (M.runs p) s t
termination_by p => sizeOf p
end

/-- `f` holds in every state of `M`. -/
def Model.Satisfies (M : Model Atom Label) (f : Formula Atom Label) : Prop := ∀ s, M.holds f s

/-- Global consequence: every model that satisfies the assumptions everywhere satisfies `f` everywhere. -/
def Entails (assumptions : List (Formula Atom Label)) (f : Formula Atom Label) : Prop :=
  ∀ M : Model Atom Label, (∀ g ∈ assumptions, M.Satisfies g) → M.Satisfies f

def Valid (f : Formula Atom Label) : Prop := ∀ M : Model Atom Label, M.Satisfies f

end Warrant
