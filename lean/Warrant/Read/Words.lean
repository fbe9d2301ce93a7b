/-!
# Reading words

A small parser over an array of words, for certificates, systems and notation. Every loop here is bounded, so that a
system which is read from text is a term that Lean could in principle unfold.
-/
namespace Warrant.Read

structure Word where
  text : String
  /-- A quoted word is a name, whatever it spells. -/
  quoted : Bool := false
  line : Nat
  deriving Inhabited

abbrev Parser := ReaderT (Array Word) (StateT Nat (Except String))

def Parser.on {α : Type} (parser : Parser α) (words : Array Word) : Except String α := (parser.run words).run' 0

def peek (ahead := 0) : Parser (Option Word) := return (← read)[(← get) + ahead]?

def fail {α : Type} (expected : String) : Parser α := do
  match ← peek with
  | some word => throw s!"line {word.line}: expected {expected}, found `{word.text}`"
  | none => throw s!"expected {expected} at the end"

def sees (keyword : String) (ahead := 0) : Parser Bool :=
  return (← peek ahead).any fun word => !word.quoted && word.text == keyword

def accept (keyword : String) : Parser Bool := do
  unless ← sees keyword do return false
  modify (· + 1)
  return true

def expect (keyword : String) : Parser Unit := do unless ← accept keyword do fail s!"`{keyword}`"

def finish : Parser Unit := do if (← peek).isSome then fail "the end"

/-- The next word, as far as `convert` takes it. -/
def word {α : Type} (expected : String) (convert : Word → Option α) : Parser α := do
  let some value := (← peek).bind convert | fail expected
  modify (· + 1)
  return value

def quoted : Parser String := word "a name in quotes" fun w => if w.quoted then some w.text else none
def natural : Parser Nat := word "a number" (·.text.toNat?)
def integer : Parser Int := word "a number" (·.text.toInt?)

def repeatWhile {α : Type} (more : Parser Bool) (item : Parser α) : Parser (List α) := do
  let mut items := #[]
  for _ in [0:(← read).size + 1] do
    unless ← more do break
    items := items.push (← item)
  return items.toList

/-- Items up to a closing word. -/
def many {α : Type} (item : Parser α) (close := ".") : Parser (List α) := repeatWhile (not <$> accept close) item

def separated {α : Type} (separator : String) (item : Parser α) : Parser (List α) :=
  return (← item) :: (← repeatWhile (accept separator) item)

/-- `KEYWORD ITEM... .`, or nothing. -/
def part {α : Type} (keyword : String) (item : Parser α) : Parser (List α) := do
  if ← accept keyword then many item else return []

private inductive Place where
  | between | comment | bare | name | escape

/-- The words of docs/certificates.md: parted by white space, with names in double quotes and `#` for a comment. -/
def words (text : String) : Array Word := Id.run do
  let mut (found, current, line, place) := ((#[] : Array Word), "", 1, Place.between)
  for c in text.push '\n' do
    match place with
    | .comment => if c == '\n' then place := .between
    | .escape => current := current.push (if c == 'n' then '\n' else c); place := .name
    | .name =>
      if c == '\\' then place := .escape
      else if c == '"' then found := found.push ⟨current, true, line⟩; current := ""; place := .between
      else current := current.push c
    | .between | .bare =>
      if c.isWhitespace || c == '#' || c == '"' || c == '\uFEFF' then
        if place matches .bare then found := found.push ⟨current, false, line⟩; current := ""
        place := if c == '#' then .comment else if c == '"' then .name else .between
      else current := current.push c; place := .bare
    if c == '\n' then line := line + 1
  return found

/-- Skips the statement of a certificate, and says whether it is a proof. The theorem at hand is the statement. -/
def verdict : Parser Bool := do
  expect "warrant-certificate"
  unless ← accept "1" do fail "version 1"
  discard <| many (word "`verdict`" some) "verdict"
  if ← accept "proved" then return true
  expect "refuted"
  return false

def expectVerdict (proved : Bool) : Parser Unit := do
  if (← verdict) != proved then throw s!"the certificate {if proved then "refutes" else "proves"} its goal"

end Warrant.Read
