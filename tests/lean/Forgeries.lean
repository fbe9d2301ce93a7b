import Warrant

/-! Certificates for false claims. Each would pass a checker that lacked one condition. -/
open Warrant

/-- `wait` changes nothing, and `pick` sets `p` to an input. All states have `~q`, so `leave` ends in none. -/
def toy := system% r#"
variable "p" "false" "true" .  variable "q" "false" "true" .  input "i" "false" "true" .
atom "p" "true"  atom "q" "true"  chosen "i" "true"
constraint -3
command "wait" labels "wait" "step" . guard 1
command "pick" labels "pick" . guard 1  set "p" "true" 4  set "p" "false" 1
command "leave" labels "leave" . guard 1  set "q" "true" 1
proposition "p" 2"#

-- The same shapes are accepted where the claim is true.
example : toy ⊨ temporal% "<pick>p" := by
  warrant_certificate r#"warrant-certificate 1 verdict proved tableau move "pick" set "i" "true" 1
    group . node 2 1 by 0 . root uses 0 ."#

example : toy ⊨ temporal% "p -> [wait*]p" := by
  warrant_certificate r#"warrant-certificate 1 verdict proved tableau atom "p" "true"
    group . node 3 2 uses 1 . node 5 2 uses 0 . group . node 6 1 uses 0 . root uses 2 ."#

-- An eventuality that is put off for ever.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : toy ⊨ temporal% "<wait*>p" := by
  warrant_certificate "warrant-certificate 1 verdict proved tableau
    group . node 2 1 uses 1 . node 4 1 uses 0 . root uses 0 ."

-- A cycle that takes no step.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : toy ⊨ temporal% "<(true?)*>p" := by
  warrant_certificate "warrant-certificate 1 verdict proved tableau
    group . node 2 1 uses 1 . node 6 1 uses 0 . root uses 0 ."

-- A cycle through two groups, so that no rank is compared within one.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : toy ⊨ temporal% "<wait*>p" := by
  warrant_certificate "warrant-certificate 1 verdict proved tableau
    group . node 2 1 uses 1 . group . node 4 1 uses 0 . root uses 0 ."

-- Until is least, though it unfolds through a box.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : toy ⊨ temporal% "inevitably p" := by
  warrant_certificate "warrant-certificate 1 verdict proved tableau group . node 6 1
    group . node 8 1 uses 2 . node 12 1 uses 0 3 . node 10 1 uses 1 . root uses 1 ."

-- A box must cover every input.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : toy ⊨ temporal% "[pick]~p" := by
  warrant_certificate "warrant-certificate 1 verdict proved tableau group . node 3 1 root uses 0 ."

-- A diamond must lead to a state.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : toy ⊨ temporal% "<leave>true" := by
  warrant_certificate "warrant-certificate 1 verdict proved tableau group . node 2 1 root uses 0 ."

/-- error: the certificate is rejected: the root of the refutation is no state -/
#guard_msgs in example : ¬ toy ⊨ temporal% "p | ~p" := by
  warrant_certificate r#"warrant-certificate 1 verdict refuted tableau atom "q" "true" root state 2 ."#

/-- error: the certificate is rejected: the certificate refutes its goal -/
#guard_msgs in example : toy ⊨ temporal% "p" := by
  warrant_certificate "warrant-certificate 1 verdict refuted tableau root state ."

-- Induction may not conclude the box of an atom from nothing.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : Valid (pdl% "[a]p") := by
  warrant_certificate "warrant-certificate 1 verdict proved proof induction 3 0 ."

-- The rule K needs boxes of one action.
/-- error: the certificate is rejected: one of its obligations is false -/
#guard_msgs in example : Valid (pdl% "[a]p -> [b]p") := by
  warrant_certificate "warrant-certificate 1 verdict proved proof modal 4 -3 0"

/-- error: the certificate is rejected: the model does not refute the formula -/
#guard_msgs in example : ¬ Entails [pdl% "p"] (pdl% "[a]p") := by
  warrant_certificate r#"warrant-certificate 1 verdict refuted model world "p" to "a" 1 world end"#
