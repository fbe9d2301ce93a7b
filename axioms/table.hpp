// Checks a file of schemas, and says of each how it stands and how far the search went.
#pragma once

#include "api/prove.hpp"
#include "axioms/schemas.hpp"
#include "interpreters/agents/interpreted.hpp"

namespace warrant::axioms {

struct SearchOptions {
  std::size_t per_schema = 500;  // how many of the instances up to size 1 are proved
  std::size_t size = 3;          // the largest instances that are evaluated
  double budget = 5;             // processor seconds for that, for all schemas together
  std::size_t programs = 0;      // how many small programs to generate
  // Chooses among the goals, which are not built yet. `SCHEMA.least` stands for the search for a failure.
  std::function<std::vector<Task>(std::vector<Task>)> select = {};
  std::function<void(const std::string& status)> progress = {};
};

struct DecidedInstance {
  Result result;
  std::string formula;
  std::vector<std::string> premises = {};  // of a rule of plain PDL
  Substitution substitution = {};          // of a generic instance, or the least that fails
  std::size_t size = 0;
};

enum class Standing {
  valid,         // for all instances, in every model
  holds,         // it has finitely many instances for the program, and each is proved
  unrefuted,     // no failure was found, which does not make it sound
  refuted,       // for the program, for a generated one, or in plain PDL
  inapplicable,  // it has no instance for the program
  unknown        // a limit was reached
};

std::string_view name_of(Standing standing);

struct Row {
  struct Evaluation {
    std::optional<std::size_t> size;  // every instance up to this size was evaluated
    std::size_t instances = 0;
    std::size_t states = 0;
    bool all_states = false;
    std::string stopped_by;  // why it did not reach the size that was asked for
  };
  struct Breaker {
    std::string program;  // the text of a `.3apl` file
    DecidedInstance instance;
  };

  const Schema* schema = nullptr;
  Standing standing = Standing::unknown;
  std::string summary;  // the standing and the extent of the search, as a phrase
  std::vector<DecidedInstance> instances = {};
  std::optional<std::size_t> least = {};  // the place of the least one that fails
  bool sampled = false;                   // `per_schema` left some out
  Evaluation evaluation = {};
  std::size_t programs = 0;  // the generated ones that were tried, and have an instance of it
  std::optional<Breaker> breaker = {};

  [[nodiscard]] std::size_t count(Verdict verdict) const;
};

struct Table {
  std::vector<Row> rows;                                  // in the file's order, less those with no selected goal
  std::vector<std::unique_ptr<InterpretedModel>> models;  // the generated programs that break a schema

  // Those of every row's instances. `warrant-check` accepts each certificate against the subject's source.
  [[nodiscard]] std::vector<Result> results() const;
};

// A source of plain PDL with no goal, to be saved at this path: what a certificate is about if there is no program.
std::unique_ptr<InterpretedModel> no_program(const std::filesystem::path& path);

// The subject is a 3APL program, or `no_program` if the schemas are of plain PDL or programs are generated. It and the
// file must outlive the table. With `proving.out`, a generated program is written beside its certificate. Throws
// InputError.
Table check_schemas(const SchemaFile& file, InterpretedModel& subject, const SearchOptions& search,
                    const ProveOptions& proving);

}  // namespace warrant::axioms
