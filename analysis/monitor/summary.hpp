// How often each clause of a contract is broken in a log.
#pragma once

#include <map>
#include <unordered_set>

#include "analysis/monitor/audit.hpp"

namespace warrant::contracts {

// A case is an instance of the contract. Each key is kept, so memory grows with their number.
class Summary {
 public:
  struct Row {
    std::string label;  // may be empty
    std::size_t line = 0;
    std::size_t violations = 0;
    // These count cases.
    std::size_t violating = 0;
    std::size_t breaching = 0;  // with a reparation that came into force
    std::size_t owing = 0;
  };

  explicit Summary(const Contract& contract);

  void add_case(const std::vector<std::string>& key);
  void add(const Incident& incident);

  [[nodiscard]] std::size_t cases() const { return cases_.size(); }
  // One for each statement and each exclusion, in the order of the file.
  [[nodiscard]] std::vector<Row> rows() const;

 private:
  struct Tally {
    Row row;
    std::map<Incident::Kind, std::unordered_set<std::string>> cases = {};
  };

  std::unordered_set<std::string> cases_;
  std::map<std::size_t, Tally> tallies_;  // by where the statement starts
};

}  // namespace warrant::contracts
