#include "analysis/monitor/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "analysis/monitor/entries.hpp"
#include "analysis/monitor/names.hpp"
#include "interpreters/contracts/narrator.hpp"
#include "interpreters/contracts/steps.hpp"

namespace warrant::contracts {
namespace {

class Auditor {
 public:
  Auditor(const Contract& contract, const Mapping& mapping, const AuditListener& listener)
      : contract_(contract),
        listener_(listener),
        joins_rows_(mapping.together),
        interpreter_(contract),
        start_(interpreter_.start()),
        present_(contract.actions.size()) {
    const bool keyed = !mapping.key.empty() ||
                       std::ranges::any_of(mapping.rules, [](const Mapping::Rule& rule) { return !rule.key.empty(); });
    if (!keyed) instances_.emplace(Key(), Instance{start_});
    forgets_ = keyed && !joins_rows_ && std::ranges::none_of(start_, [&](Interpreter::Piece piece) {
                 return interpreter_.kind(piece) == Operator::falsity || interpreter_.broken_by_silence(piece);
               });
  }

  // False if the instance is in its first state afterwards.
  bool add(const Entry& entry) {
    auto found = instances_.find(entry.key);
    if (found == instances_.end()) found = instances_.emplace(entry.key, Instance{start_}).first;
    Instance& instance = found->second;
    if (instance.line == 0 && listener_.instance) listener_.instance(entry.key);
    if (!joins_rows_) {
      take(entry.key, instance, entry.step, entry.line);
      const bool moved = instance.residual != start_;
      if (forgets_ && !moved) instances_.erase(found);
      return moved;
    }
    if (instance.gathered && !entry.continues(instance.moment)) take_gathered(entry.key, instance);
    if (!instance.gathered) {
      instance.line = entry.line;
      instance.moment = entry.moment;
    }
    Step all;
    std::ranges::set_union(instance.gathered.value_or(Step()), entry.step, std::back_inserter(all));
    instance.gathered = std::move(all);
    return true;
  }

  std::size_t finish() {
    std::vector<std::pair<const Key, Instance>*> open;
    open.reserve(instances_.size());
    for (auto& entry : instances_) open.push_back(&entry);
    std::ranges::stable_sort(open, {}, [](const auto* entry) { return entry->second.line; });
    for (auto* entry : open) {
      if (entry->second.gathered) take_gathered(entry->first, entry->second);
    }
    for (const auto* entry : open) report_debts(entry->first, entry->second);
    return steps_;
  }

 private:
  struct Instance {
    Interpreter::Residual residual;
    std::size_t line = 0;
    std::optional<Step> gathered = {};  // a step that further rows may join
    std::string moment = {};
  };

  // Something is owed if silence for ever would break it, however many steps later.
  void report_debts(const Key& key, Instance instance) {
    std::ranges::stable_sort(instance.residual, {},
                             [&](Interpreter::Piece piece) { return interpreter_.origin(piece); });
    std::set<Interpreter::Piece> told;
    for (const Interpreter::Piece piece : instance.residual) {
      const Operator kind = interpreter_.kind(piece);
      if (kind == Operator::falsity) {
        tell({Interpreter::Event::Kind::violated, piece}, key, instance.line);
      } else if (const std::optional<Interpreter::Piece> broken = interpreter_.broken_by_silence(piece)) {
        const Interpreter::Piece owed = kind == Operator::box ? *broken : piece;
        if (told.insert(owed).second)
          report(Incident::Kind::owed, owed, key, instance.line, "still owes " + mention(interpreter_, owed));
      }
    }
  }

  void take_gathered(const Key& key, Instance& instance) {
    take(key, instance, *instance.gathered, instance.line);
    instance.gathered.reset();
  }

  void take(const Key& key, Instance& instance, const Step& step, std::size_t line) {
    ++steps_;
    instance.line = line;
    if (const std::optional<Excluded> pair = excluded(contract_, step)) {
      listener_.incident({Incident::Kind::violation,
                          line,
                          key,
                          "violates the exclusion " + exclusion_text(contract_, *pair),
                          {},
                          contract_.exclusions[pair->exclusion].span.line(),
                          contract_.exclusions[pair->exclusion].span});
    }
    for (const ActionId action : step) present_[action] = 1;
    events_.clear();
    interpreter_.advance(
        instance.residual, [this](ActionId action) { return present_[action] != 0; }, events_);
    for (const ActionId action : step) present_[action] = 0;
    std::ranges::stable_sort(events_, {},
                             [&](const Interpreter::Event& event) { return interpreter_.origin(event.piece); });
    for (const Interpreter::Event& event : events_) tell(event, key, line);
  }

  void tell(const Interpreter::Event& event, const Key& key, std::size_t line) {
    using enum Interpreter::Event::Kind;
    const auto [text, added] = texts_.try_emplace({event.piece, event.kind});
    if (added) text->second = event_text(interpreter_, event);
    const Incident::Kind repairable = event.kind == broken ? Incident::Kind::breach : Incident::Kind::reparation;
    report(event.kind == violated ? Incident::Kind::violation : repairable, event.piece, key, line, text->second);
  }

  void report(Incident::Kind kind, Interpreter::Piece piece, const Key& key, std::size_t line,
              const std::string& message) {
    const Clause& clause = contract_.clauses[interpreter_.origin(piece)];
    const ClauseId statement = *std::prev(std::ranges::upper_bound(contract_.statements, interpreter_.origin(piece)));
    listener_.incident({kind, line, key, message, clause.label, clause.span.line(), contract_.clauses[statement].span});
  }

  const Contract& contract_;
  const AuditListener& listener_;
  bool joins_rows_;
  bool forgets_ = false;  // an instance that is back in the first state is like one never seen
  Interpreter interpreter_;
  Interpreter::Residual start_;
  std::map<Key, Instance> instances_;
  std::map<std::pair<Interpreter::Piece, Interpreter::Event::Kind>, std::string> texts_;
  std::size_t steps_ = 0;
  std::vector<char> present_;
  std::vector<Interpreter::Event> events_;
};

bool is_json(const AuditOptions& options, std::string_view extension, std::string_view first_line) {
  if (!options.format.empty()) return options.format == "jsonl";
  if (is_among(extension, ".jsonl .ndjson .json")) return true;
  const std::string_view text = trimmed(first_line);
  const std::string_view inner = trimmed(text.substr(text.empty() ? 0 : 1));
  // An action with parties starts with a brace too, but no quote follows that.
  if (text.starts_with('{')) return inner.empty() || inner.starts_with('"') || (inner == "}" && extension != ".csv");
  return text.starts_with('[') && (inner.empty() || inner.find_first_of("\"{[]") == 0 ||
                                   (text.ends_with(']') && !is_among(extension, ".csv .tsv")));
}

}  // namespace

std::size_t audit(const Contract& contract, const Mapping& mapping, const AuditOptions& options,
                  const AuditListener& listener) {
  if (options.format == "list" && (!mapping.columns.empty() || !mapping.header.empty()))
    throw InputError({}, "a list of steps has no columns, and the map names some", "leave out --format list");
  LogFile file(options.log, options.lenient, listener.warning, listener.idle);
  Auditor auditor(contract, mapping, listener);
  Entries entries(contract, mapping, file, [&](const Entry& entry) { return auditor.add(entry); });
  const std::string extension = lowered(std::filesystem::path(options.log).extension().string());
  Records records(file, mapping.quotes);
  const std::optional<std::size_t> first = records.filled(0);
  if (is_json(options, extension, first ? records.peek(*first)->text : std::string_view())) {
    read_json_lines(entries, records, options.format.empty() && extension == ".json");
  } else if (records.peek() != nullptr) {
    read_table(entries, records, options.format == "list");
  }
  entries.finish();
  return auditor.finish();
}

}  // namespace warrant::contracts
