import Std.Data.HashMap.Basic
import Warrant.Check.Signal
import Warrant.Read.Words

/-! # Systems as text, in the format of docs/lean.md -/
namespace Warrant.Read

/-- Variables and their values, by name. -/
abbrev Names := Std.HashMap String (Var × Std.HashMap String Nat)

def Names.of (variables : List Variable) : Names :=
  .ofList (variables.map fun v => (v.name, v.id, .ofList v.values.zipIdx))

def equation (names : Names) : Parser (Var × Nat) := do
  let (v, values) ← word "a variable" (names[·.text]?)
  return (v, ← word "a value of the variable" (values[·.text]?))

/-- Signal 1 is true, further signals count from 2, and a minus negates. -/
def firstSignals : Array Signal := #[.const false, .const true]

def signal (signals : Array Signal) : Parser Signal :=
  word "a signal" fun w => do
    let n ← w.text.toInt?
    if n < 0 then signals[n.natAbs]?.map (·.neg) else signals[n.natAbs]?

private def declaration : Parser Variable := do
  let name ← quoted
  return ⟨{name}, name, ← many quoted⟩

private def command (names : Names) (signals : Array Signal) : Parser (Command × List String) := do
  let name ← quoted
  let labels ← part "labels" quoted
  expect "guard"
  let guard ← signal signals
  let cases ← repeatWhile (accept "set") do return (← equation names, ← signal signals)
  let pairs ← repeatWhile (accept "fair") do return (← signal signals, ← signal signals)
  let update : Std.HashMap Var _ := cases.foldr (init := ∅) fun ((v, k), condition) map =>
    map.insert v ((condition, k) :: map.getD v [])
  return (⟨name, guard, (update.getD · []), pairs.map (·.1), pairs.map (·.2)⟩, labels)

def system : Parser (System String String) := do
  let variables ← repeatWhile (accept "variable") declaration
  let inputs ← repeatWhile (accept "input") declaration
  let (names, inputNames) := (Names.of variables, Names.of inputs)
  let mut signals := firstSignals
  for _ in [0:(← read).size] do
    if ← accept "atom" then signals := signals.push (Function.uncurry .is (← equation names))
    else if ← accept "chosen" then signals := signals.push (Function.uncurry .input (← equation inputNames))
    else if ← accept "and" then signals := signals.push (.all (← many (signal signals)))
    else break
  expect "constraint"
  let constraint ← signal signals
  let commands ← repeatWhile (accept "command") (command names signals)
  let propositions := Std.HashMap.ofList (← repeatWhile (accept "proposition") do return (← quoted, ← signal signals))
  finish
  let labelled : Std.HashMap String _ := commands.foldr (init := ∅) fun (c, labels) map =>
    labels.foldl (fun map a => map.insert a (c :: map.getD a [])) map
  return ⟨variables, inputs, constraint, (labelled.getD · []), (propositions.getD · (.const false))⟩

end Read

/-- The system that the text describes. `system% "…"` is this, and refuses a text that describes none. -/
def System.read (text : String) : System String String :=
  (Read.system.on (Read.words text)).toOption.getD
    {variables := [], constraint := .const true, commands := fun _ => [], proposition := fun _ => .const false}

end Warrant
