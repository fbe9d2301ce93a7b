// A claim about the runs of an institution. As a Prolog term, it is the query of a generated goal.
#pragma once

#include "encoders/institutions/institution.hpp"

namespace warrant::institutions {

// All of these hold of a run.
struct Demands {
  std::vector<std::string> fulfils = {};  // these three list norms
  std::vector<std::string> avoids = {};
  std::vector<std::string> keeps = {};
  std::vector<std::string> uses = {};     // at least one of these pieces, unless none is listed
  std::vector<std::string> without = {};  // it takes none of these steps
  bool direct = false;                    // it ends once it is complete, and comes to nothing twice
};

struct Query {
  enum class Scope {
    some_run,   // some complete run meets the demands
    every_run,  // each does
    no_run,     // none does
    no_prefix   // no run does, complete or not
  };

  Scope scope;
  Demands demands = {};
};

// Like `some_run([fulfils([n1]), direct])`.
std::string to_string(const Query& query);
// Throws InputError.
Query read_query(const std::string& text);
// The claim in words.
std::string describe(const Query& query);

}  // namespace warrant::institutions
