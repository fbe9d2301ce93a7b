// Checks a log against a contract, with one run of the interpreter for each key.
#pragma once

#include <functional>

#include "analysis/monitor/mapping.hpp"

namespace warrant::contracts {

struct Incident {
  enum class Kind {
    violation,   // nothing repairs it
    breach,      // a reparation comes into force
    reparation,  // and is met
    owed         // at the end of the log
  };
  Kind kind;
  std::size_t line;  // of the log: where the step starts, or for what is owed, the instance's last step
  const std::vector<std::string>& key;
  const std::string& message;
  const std::string& label;
  std::size_t clause_line;
  const Span& statement;  // that the clause is part of, or the exclusion
};

struct AuditOptions {
  std::string log;     // a path, or `-`
  std::string format;  // "csv", "jsonl", "list", or empty to go by the extension and the first line
  bool lenient = false;
};

struct AuditListener {
  std::function<void(const Incident&)> incident;
  std::function<void(const Diagnostic&)> warning;
  std::function<void()> idle;                                          // before each wait for more of the log
  std::function<void(const std::vector<std::string>&)> instance = {};  // the key of each that starts, perhaps again
};

// A violation ends only the norm that it violates, so that all are found. Returns the number of steps. Memory grows
// with the instances that are not in their first state, and never with the log. Throws InputError.
std::size_t audit(const Contract& contract, const Mapping& mapping, const AuditOptions& options,
                  const AuditListener& listener);

}  // namespace warrant::contracts
