import Warrant.Agent.Axioms
import Warrant.Notation
import Warrant.Tactic
