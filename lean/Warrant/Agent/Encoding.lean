import Warrant.Agent.Rules
import Warrant.Check.Encoding

/-!
# A 3APL program as a system

The encoding of docs/3apl-encoding.md, with its names, and the proof that it describes the program's model.
-/
namespace Warrant.Agents
open Signal

/-- A program, with the values of the variables `plan` and `goal`. -/
structure Table (A : Agent) where
  plans : List Plan
  aims : List (Option Literal)
  mem_plans : ∀ {π}, π ∈ plans ↔ A.Remainder π
  mem_aims : ∀ {aim}, aim ∈ aims ↔ aim ∈ A.planning.map (·.goal)

private partial def Agent.explore (A : Agent) (seen : Array {π // A.Remainder π}) :
    List {π // A.Remainder π} → Array {π // A.Remainder π}
  | [] => seen
  | π :: rest =>
    if seen.contains π then A.explore seen rest
    else A.explore (seen.push π) (π.val.successors.attachWith _ (fun _ => π.property.successor) ++ rest)

def Agent.table (A : Agent) : Option (Table A) :=
  let plans := (A.explore #[] (A.written.attachWith _ fun _ => .written)).toList.map (·.val)
  if closed : (∀ π ∈ A.written, π ∈ plans) ∧ ∀ π ∈ plans, ∀ ρ ∈ π.successors, ρ ∈ plans then
    some {
      plans, aims := (A.planning.map (·.goal)).eraseDups, mem_aims := List.mem_eraseDups
      mem_plans := ⟨fun h => by obtain ⟨π, _, rfl⟩ := List.mem_map.mp h; exact π.property, fun h => by
        induction h with
        | written h => exact closed.1 _ h
        | successor _ h ih => exact closed.2 _ ih _ h⟩ }
  else none

abbrev beliefVar (p : String) : Var := ⟨0, p⟩
abbrev goalVar (l : Literal) : Var := ⟨if l.positive then 1 else 2, l.atom⟩
abbrev xVar : Var := ⟨3, ""⟩
abbrev planVar : Var := ⟨4, ""⟩
abbrev aimVar : Var := ⟨5, ""⟩

def Literal.signal (l : Literal) : Signal := .is (beliefVar l.atom) l.positive.toNat

def Query.signal : Query → Signal
  | .const b => .const b
  | .literal l => l.signal
  | .and a b => a.signal.both b.signal
  | .or a b => a.signal.either b.signal

/-- The value that an outcome gives to an atom. -/
def forced (outcome : List Literal) (p : String) : Option Bool :=
  if ⟨p, false⟩ ∈ outcome then some false else if ⟨p, true⟩ ∈ outcome then some true else none

theorem updated_eq (outcome beliefs p) : updated outcome beliefs p = (forced outcome p).getD (beliefs p) := by
  grind [updated, forced]

def set (k : Nat) : List (Signal × Nat) := [(.const true, k)]

structure Changes where
  outcome : List Literal
  (x plan aim : List (Signal × Nat))

def Changes.update (c : Changes) (v : Var) : List (Signal × Nat) :=
  match v.family with
  | 0 => (forced c.outcome v.name).elim [] (set ·.toNat)
  | 1 => if forced c.outcome v.name = some true then set 0 else []
  | 2 => if forced c.outcome v.name = some false then set 0 else []
  | 3 => c.x
  | 4 => c.plan
  | _ => c.aim

namespace Table

variable {A : Agent} (T : Table A)

def planValue (π : Plan) : Nat := T.plans.idxOf π
def aimValue (π : Plan) (aim : Option Literal) : Nat := if π = .skip then 0 else T.aims.idxOf aim + 1

def view (s : Configuration) (v : Var) : Nat :=
  match v.family with
  | 0 => (s.beliefs v.name).toNat
  | 1 => (s.goals ⟨v.name, true⟩).toNat
  | 2 => (s.goals ⟨v.name, false⟩).toNat
  | 3 => s.x.toNat
  | 4 => T.planValue s.plan
  | _ => T.aimValue s.plan s.aim

/-- The goal of the plan holds after the outcome. -/
def dropped (outcome : List Literal) : Signal :=
  any <| (T.aims.filterMap id).map fun l =>
    (Signal.is aimVar (T.aims.idxOf (some l) + 1)).both <|
      (forced outcome l.atom).elim l.signal (.const <| · == l.positive)

def changes : Effect → Changes
  | .outcome literals rest =>
    let dropped := T.dropped literals
    ⟨literals, [(dropped, 1)], (dropped, T.planValue .skip) :: set (T.planValue rest),
      if rest = .skip then set 0 else [(dropped, 0)]⟩
  | .block => ⟨[], set 1, [], []⟩
  | .goTo π => ⟨[], set 0, set (T.planValue π), if π = .skip then set 0 else []⟩
  | .adopt aim π => ⟨[], set 0, set (T.planValue π), set (T.aimValue π aim)⟩

def command (r : Rule) : Command where
  name := r.name
  guard := all [.is planVar (T.planValue r.plan), r.x.elim (.const true) (.is xVar ·.toNat),
    r.goal.elim (.const true) fun l => .is (goalVar l) 1, r.guard.signal]
  update := (T.changes r.effect).update

def selfLoop : Command := {name := "@ x", guard := .is xVar 1, update := fun _ => []}

def proposition : Atom → Signal
  | .belief p => .is (beliefVar p) 1
  | .goal l => .is (goalVar l) 1
  | .x => .is xVar 1
  | .plan aim π => (Signal.is planVar (T.planValue π)).both (.is aimVar (T.aimValue π aim))

def system : System Atom Label :=
  let literals := A.atoms.flatMap fun p => [Literal.mk p true, Literal.mk p false]
  let flags := A.atoms.map (fun p => (beliefVar p, s!"B({p})")) ++ literals.map (fun l => (goalVar l, s!"G({l.text})"))
  let rules := (A.rules T.plans).map fun r => (r.label, T.command r)
  { variables := ((xVar, "x") :: flags).map (fun flag => ⟨flag.1, flag.2, ["false", "true"]⟩) ++
      [⟨planVar, "plan", T.plans.map (·.text)⟩, ⟨aimVar, "goal", "(none)" :: T.aims.map aimText⟩]
    constraint := all <| (Signal.is planVar (T.planValue .skip)).choose (.is aimVar 0) (.not (.is aimVar 0)) ::
      literals.map fun l => (Signal.is (goalVar l) 1).implies l.signal.neg
    commands a := (rules.filter fun r => a = .step ∨ r.1 = a).map (·.2) ++
      match a with | .action _ | .test _ => [selfLoop] | _ => []
    proposition := T.proposition }

variable {s : Configuration} {i : Var → Nat}

private theorem idxOf_inj {α : Type} [BEq α] [LawfulBEq α] {l : List α} {a b : α} (mem : a ∈ l) :
    l.idxOf a = l.idxOf b ↔ a = b := by
  induction l <;> grind

private theorem toNat_beq (a b : Bool) : (a.toNat == b.toNat) = (a == b) := by cases a <;> cases b <;> rfl

@[simp] theorem view_goal (l) : T.view s (goalVar l) = (s.goals l).toNat := by obtain ⟨_, _ | _⟩ := l <;> rfl
@[simp] theorem view_belief (p) : T.view s (beliefVar p) = (s.beliefs p).toNat := rfl
@[simp] theorem view_x : T.view s xVar = s.x.toNat := rfl
@[simp] theorem view_aim : T.view s aimVar = T.aimValue s.plan s.aim := rfl

theorem view_plan (h : A.IsState s) (π) : T.view s planVar = T.planValue π ↔ s.plan = π :=
  idxOf_inj (T.mem_plans.mpr h.plan)

theorem aim_mem (h : A.IsState s) (busy : s.plan ≠ .skip) : s.aim ∈ T.aims :=
  T.mem_aims.mpr (by simpa only [busy, if_false] using h.aim)

@[simp] theorem eval_literal (l : Literal) : l.signal.eval (T.view s) i = l.holds s.beliefs := toNat_beq ..

@[simp] theorem eval_query (q : Query) : q.signal.eval (T.view s) i = q.holds s.beliefs := by
  induction q <;> simp_all [Query.signal, Query.holds]

theorem eval_guard (h : A.IsState s) (r : Rule) : (T.command r).guard.eval (T.view s) i ↔ r.Fires s := by
  obtain ⟨_, _, _, _ | x, _ | goal, _, _⟩ := r <;> simp [command, Rule.Fires, T.view_plan h, toNat_beq] <;> grind

theorem eval_dropped (h : A.IsState s) (busy : s.plan ≠ .skip) (outcome) :
    (T.dropped outcome).eval (T.view s) i = s.aim.any (·.holds (updated outcome s.beliefs)) := by
  have mem := T.aim_mem h busy
  have after (l : Literal) : ((forced outcome l.atom).elim l.signal (.const <| · == l.positive)).eval (T.view s) i =
      l.holds (updated outcome s.beliefs) := by
    rw [Literal.holds, updated_eq]; cases forced outcome l.atom <;> simp [Literal.holds]
  rw [Bool.eq_iff_iff]
  simp [-List.any_filterMap, dropped, after, aimValue, busy, idxOf_inj mem, Option.any_eq_true]
  grind

theorem next_updates (h : A.IsState s) {outcome x plan aim} {t : Configuration}
    (beliefs : t.beliefs = updated outcome s.beliefs) (goals : ∀ l, t.goals l = (s.goals l && !l.holds t.beliefs))
    (hx : firstCase (T.view s) i s.x.toNat x = t.x.toNat)
    (hplan : firstCase (T.view s) i (T.planValue s.plan) plan = T.planValue t.plan)
    (haim : firstCase (T.view s) i (T.aimValue s.plan s.aim) aim = T.aimValue t.plan t.aim) (v) :
    firstCase (T.view s) i (T.view s v) (Changes.update ⟨outcome, x, plan, aim⟩ v) = T.view t v := by
  obtain ⟨_ | _ | _ | _ | _ | _, p⟩ := v
  case succ.succ.succ.zero => exact hx
  case succ.succ.succ.succ.zero => exact hplan
  case succ.succ.succ.succ.succ => exact haim
  all_goals
    have := h.c1 ⟨p, true⟩
    have := h.c1 ⟨p, false⟩
    simp only [Changes.update, view.eq_1 T s ⟨_, p⟩, view.eq_1 T t ⟨_, p⟩, goals, beliefs, Literal.holds, updated_eq]
        at *
    obtain _ | _ | _ := forced outcome p <;> simp [firstCase, set] <;> congr 1 <;> grind

theorem next_command (h : A.IsState s) {r : Rule} (mem : r ∈ A.rules T.plans) (fires : r.Fires s) :
    (T.command r).next (T.view s) i = T.view (r.effect.apply s) := by
  have busy : (∃ aim π, r.effect = .adopt aim π) ∨ s.plan ≠ .skip := by
    simp only [Agent.rules, List.mem_append, List.mem_map, List.mem_flatMap, List.mem_filter] at mem
    obtain (⟨r, _, rfl⟩ | ⟨π, _, mem⟩) | ⟨r, mem, rfl⟩ := mem
    · exact .inl ⟨_, _, rfl⟩
    · right; rw [fires.1]; cases π <;> simp [Agent.rulesAt] at mem <;> grind
    · exact .inr (by simpa [fires.1, RevisionRule.rule] using mem.2)
  have same : s.beliefs = updated [] s.beliefs := by funext p; simp [updated]
  have kept (l) : s.goals l = (s.goals l && !l.holds s.beliefs) := by have := h.c1 l; grind
  funext v
  simp only [Command.next, command]
  generalize r.effect = e at busy
  cases e <;> try simp only [reduceCtorEq, exists_false, false_or] at busy
  case outcome literals rest =>
    have dropped := T.eval_dropped (i := i) h busy literals
    simp only [Effect.apply, Configuration.after]
    clear same kept
    split <;> refine T.next_updates h (by rfl) (fun _ => by rfl) ?_ ?_ ?_ v <;>
      by_cases last : rest = .skip <;> simp [firstCase, set, Configuration.goTo, aimValue, *]
  case block => exact T.next_updates (t := Effect.block.apply s) h same kept rfl rfl rfl v
  case goTo π | adopt _ π =>
    refine T.next_updates h (by exact same) (by exact kept) (by rfl) (by rfl) ?_ v
    by_cases last : π = .skip <;> simp [firstCase, set, Effect.apply, Configuration.goTo, aimValue, last] <;> grind

theorem step_iff (h : A.IsState s) (a u) :
    (∃ e, T.system.Step a e (T.view s) u) ↔ ∃ t, A.Transition a s t ∧ T.view t = u := by
  have moves (P : Label → Prop) (i) : (∃ r ∈ A.rules T.plans, P r.label ∧ (T.command r).guard.eval (T.view s) i ∧
      u = (T.command r).next (T.view s) i) ↔ ∃ b t, P b ∧ A.Moves s b t ∧ T.view t = u := by
    simp only [T.eval_guard h]
    constructor
    · rintro ⟨r, mem, label, fires, rfl⟩
      exact ⟨_, _, label, r.moves mem fires, (T.next_command h mem fires).symm⟩
    · rintro ⟨b, t, label, move, rfl⟩
      obtain ⟨r, mem, rfl, fires, rfl⟩ := move.rule (T.mem_plans.mpr h.plan)
      exact ⟨r, mem, label, fires, (T.next_command h mem fires).symm⟩
  have transition (t) : A.Transition a s t ↔ (∃ b, (a = .step ∨ b = a) ∧ A.Moves s b t) ∨
      (s.x ∧ t = s) ∧ ((∃ name, a = .action name) ∨ ∃ q, a = .test q) := by
    cases a <;> simp [Agent.Transition]
  have commands (c) : c ∈ T.system.commands a ↔ (∃ r ∈ A.rules T.plans, (a = .step ∨ r.label = a) ∧ T.command r = c) ∨
      c = selfLoop ∧ ((∃ name, a = .action name) ∨ ∃ q, a = .test q) := by
    cases a <;> simp [system, List.filter_map, and_assoc]
  simp only [System.Step, commands, transition]
  constructor
  · rintro ⟨_, _, ⟨r, mem, label, rfl⟩ | ⟨rfl, label⟩, i, _, guard, next, _⟩
    · obtain ⟨b, t, label, move, next⟩ := (moves (fun b => a = .step ∨ b = a) i).mp ⟨r, mem, label, guard, next⟩
      exact ⟨t, .inl ⟨b, label, move⟩, next⟩
    · exact ⟨s, .inr ⟨⟨by simpa [selfLoop] using guard, rfl⟩, label⟩, next.symm⟩
  · rintro ⟨t, ⟨b, label, move⟩ | ⟨⟨x, rfl⟩, label⟩, next⟩
    · obtain ⟨r, mem, label, guard, next⟩ :=
        (moves (fun b => a = .step ∨ b = a) fun _ => 0).mpr ⟨b, t, label, move, next⟩
      exact ⟨_, _, .inl ⟨r, mem, label, rfl⟩, _, nofun, guard, next, rfl⟩
    · exact ⟨_, _, .inr ⟨rfl, label⟩, fun _ => 0, nofun, by simp [selfLoop, x], next.symm, rfl⟩

theorem isState_view (h : A.IsState s) : T.system.IsState (T.view s) := by
  constructor
  · have plan : T.view s planVar < T.plans.length := List.idxOf_lt_length_of_mem (T.mem_plans.mpr h.plan)
    have aim : T.aimValue s.plan s.aim < T.aims.length + 1 := by
      unfold aimValue; split
      · omega
      · exact Nat.succ_lt_succ (List.idxOf_lt_length_of_mem (T.aim_mem h ‹_›))
    simp only [InRange, system, List.forall_mem_append, List.forall_mem_map, List.forall_mem_cons]
    simp [plan, aim, Bool.toNat_lt]
  · have := h.c1
    simp only [system, holds, eval_all, List.all_cons, List.all_map, Bool.and_eq_true, List.all_eq_true]
    simp [T.view_plan h, aimValue]
    grind

def encoding : Encoding T.system A.model where
  view s := T.view s.val
  isState s := T.isState_view s.property
  val p s := by
    cases p <;> simp [Agent.model, Atom.holds, system, proposition, holds, T.view_plan s.property]
    rintro rfl
    by_cases idle : s.val.plan = .skip
    · simp [aimValue, idle]
    · simp [aimValue, idle, idxOf_inj (T.aim_mem s.property idle)]
  forth {_ s t} rel := (T.step_iff s.property ..).mpr ⟨t.val, rel, rfl⟩
  back {_ e s _} step _ := by
    obtain ⟨t, transition, same⟩ := (T.step_iff s.property ..).mp ⟨e, step⟩
    exact ⟨⟨t, s.property.transition transition⟩, same, transition⟩
  fair {a path} rel := by
    refine ⟨fun _ => ⟨fun _ => .none, streett_none, fun i => ?_⟩, fun _ => trivial⟩
    obtain ⟨_, c, mem, inputs, range, guard, next, _⟩ := (T.step_iff (path i).property ..).mpr ⟨_, rel i, rfl⟩
    have : c.requests = [] ∧ c.responses = [] := by
      simp only [system, List.mem_append, List.mem_map, List.mem_filter] at mem
      grind [command, selfLoop]
    exact ⟨c, mem, inputs, range, guard, next, by simp [Command.events, Events.none, this]⟩

/-- The state with these values, if there is one. Goals that C1 forbids are left out. -/
def decode (values : Var → Nat) : Option A.model.State :=
  let beliefs p := values (beliefVar p) == 1
  let aim := if values aimVar = 0 then none else T.aims[values aimVar - 1]?.join
  let plan := T.plans[values planVar]?.getD .skip
  if h : plan ∈ T.plans ∧ if plan = .skip then aim = none else aim ∈ A.planning.map (·.goal) then
    some ⟨⟨beliefs, fun l => values (goalVar l) == 1 && !l.holds beliefs, values xVar == 1, plan, aim⟩,
      by simp, T.mem_plans.mp h.1, h.2⟩
  else none

end Table
end Warrant.Agents
