#include "analysis/monitor/summary.hpp"

#include "analysis/monitor/keys.hpp"

namespace warrant::contracts {

Summary::Summary(const Contract& contract) {
  for (const ClauseId id : contract.statements) {
    const Clause& clause = contract.clauses[id];
    tallies_.try_emplace(clause.span.begin, Tally{{clause.label, clause.span.line()}});
  }
  for (const Exclusion& exclusion : contract.exclusions)
    tallies_.try_emplace(exclusion.span.begin, Tally{{"", exclusion.span.line()}});
}

void Summary::add_case(const std::vector<std::string>& key) {
  cases_.insert(identity(key));
}

void Summary::add(const Incident& incident) {
  add_case(incident.key);
  Tally& tally = tallies_.at(incident.statement.begin);
  if (incident.kind == Incident::Kind::violation) ++tally.row.violations;
  tally.cases[incident.kind].insert(identity(incident.key));
}

std::vector<Summary::Row> Summary::rows() const {
  std::vector<Row> rows;
  for (const auto& entry : tallies_) {
    const Tally& tally = entry.second;
    const auto count = [&](Incident::Kind kind) {
      return tally.cases.contains(kind) ? tally.cases.at(kind).size() : 0;
    };
    Row& row = rows.emplace_back(tally.row);
    row.violating = count(Incident::Kind::violation);
    row.breaching = count(Incident::Kind::breach);
    row.owing = count(Incident::Kind::owed);
  }
  return rows;
}

}  // namespace warrant::contracts
