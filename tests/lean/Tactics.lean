import Warrant

/-! What the tactics and the notation say when they fail, and formulas that no notation writes. -/
open Warrant

/-- countermodel of 2 worlds -/
#guard_msgs (substring := true) in example : Valid (pdl% "p -> [a*]p") := by warrant

/-- the goal is false -/
#guard_msgs (substring := true) in example : ¬ Valid (pdl% "[a*]p -> p") := by warrant

def retry := agent% "BeliefUpdates: {-p} attempt {{p}, {}} GoalBase: p PG-rules: p <- true | attempt"

/-- attempt -/
#guard_msgs (substring := true) in example : retry ⊨ property% "init -> inevitably B(p)" := by warrant

-- A name that the program lacks proves nothing.
/-- gave no certificate -/
#guard_msgs (substring := true) in example : retry ⊨ property% "[atempt]false" := by warrant

/-- Warrant proves -/
#guard_msgs (substring := true) in example : 1 = 1 := by warrant

/-- the claim must have no variables -/
#guard_msgs (substring := true) in example (f : Formula String String) : Valid f := by warrant

/-- error: line 2: expected a name, found `)` -/
#guard_msgs in example := pdl% "p &
  )"

example : (pdl% "¬p ∧ ⟨a ∪ b; q?*⟩⊤ → p ↔ `odd name`") =
    .iff (.imp (.all [.not (.atom "p"),
        .diamond (.choice [.act "a", .seq [.act "b", .star (.test (.atom "q"))]]) (.all [])])
      (.atom "p")) (.atom "odd name") := rfl

/-- write `true?` or `false?` -/
#guard_msgs (substring := true) in example : Valid (pdl% "[()]p <-> p") := by warrant

-- A program with no rule has no run.
example : (agent% "BeliefBase: p") ⊨ property% "[run]false" := by warrant

-- Lists of one element.
example : Valid (.iff (.box (.choice [.seq [.act "a"]]) (.all [.atom "p"])) (.any [pdl% "[a]p"])) := by warrant
example : retry ⊨ fun A => .all [.imp A.init (.any [.diamond (.choice [A.run]) (.atom (.belief "p"))])] := by warrant
