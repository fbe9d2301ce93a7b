// The stages of `resolve` that come before and after the entries of the program.
#pragma once

#include "encoders/agents/program/scope.hpp"

namespace warrant::agents {

// An agent's text, and what its names mean there.
struct Member {
  const source::Sections& sections;
  Scope::Place inside;   // its braces
  Scope::Place outside;  // the belief updates that are open to all agents
};

// Works out the definitions, with the values of -D, and lists the agents in the order of their turns. Throws
// InputError.
std::vector<Member> list_members(Vocabulary& vocabulary, const std::map<std::string, std::string>& parameters);
// Says of each predicate what changes it, and which stratum it is in.
void classify_predicates(Vocabulary& vocabulary, Findings& errors);
// Needs the inferred domains.
void add_observations(Vocabulary& vocabulary, const std::vector<Member>& members, Findings& errors);
// Needs the inferred domains. Throws InputError.
void add_fairness(Vocabulary& vocabulary, const source::Fairness& written);

}  // namespace warrant::agents
