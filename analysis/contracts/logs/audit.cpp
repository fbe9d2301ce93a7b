#include "analysis/contracts/logs/audit.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <iterator>

#include "analysis/contracts/logs/entries.hpp"
#include "encoders/contracts/narrator.hpp"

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
    forgets_ =
        keyed && !joins_rows_ && std::ranges::none_of(start_, [&](Interpreter::Piece piece) { return is_owed(piece); });
  }

  void add(const Entry& entry) {
    key_.assign(entry.key.begin(), entry.key.end());
    auto found = instances_.find(key_);
    if (found == instances_.end()) found = instances_.emplace(key_, Instance{start_}).first;
    Instance& instance = found->second;
    if (!joins_rows_) {
      take(key_, instance, entry.step, entry.line);
      if (forgets_ && instance.residual == start_) instances_.erase(found);
      return;
    }
    if (instance.gathered && instance.moment != entry.moment) take_gathered(key_, instance);
    if (!instance.gathered) {
      instance.line = entry.line;
      instance.moment = entry.moment;
    }
    Step all;
    std::ranges::set_union(instance.gathered.value_or(Step()), entry.step, std::back_inserter(all));
    instance.gathered = std::move(all);
  }

  std::size_t finish() {
    std::vector<std::pair<const Key, Instance>*> open;
    open.reserve(instances_.size());
    for (auto& entry : instances_) open.push_back(&entry);
    std::ranges::stable_sort(open, {}, [](const auto* entry) { return entry->second.line; });
    for (auto* entry : open) {
      if (entry->second.gathered) take_gathered(entry->first, entry->second);
    }
    for (const auto* entry : open) {
      for (const Interpreter::Piece piece : norms_in_force(interpreter_, entry->second.residual)) {
        if (interpreter_.kind(piece) == Clause::Kind::falsity) {
          tell({Interpreter::Event::Kind::violated, piece}, entry->first, entry->second.line);
        } else if (is_owed(piece)) {
          report(Incident::Kind::owed, piece, entry->first, entry->second.line,
                 "still owes " + mention(interpreter_, piece));
        }
      }
    }
    return steps_;
  }

 private:
  using Key = std::vector<std::string>;
  struct Instance {
    Interpreter::Residual residual;
    std::size_t line = 0;
    std::optional<Step> gathered = {};  // a step that further rows may join
    std::string moment = {};
  };

  bool is_owed(Interpreter::Piece piece) {
    using enum Clause::Kind;
    const Clause::Kind kind = interpreter_.kind(piece);
    if (kind == box || kind == prohibition || kind == permission) return false;
    return kind == obligation || !interpreter_.complies(piece, [](ActionId /*action*/) { return false; });
  }

  void take_gathered(const Key& key, Instance& instance) {
    take(key, instance, *instance.gathered, instance.line);
    instance.gathered.reset();
  }

  void take(const Key& key, Instance& instance, const Step& step, std::size_t line) {
    ++steps_;
    instance.line = line;
    if (const std::optional<Excluded> pair = contract_.excluded(step)) {
      listener_.incident({Incident::Kind::violation,
                          line,
                          key,
                          "violates the exclusion " + contract_.mention(*pair),
                          {},
                          contract_.exclusions[pair->exclusion].span.line()});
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
    listener_.incident({kind, line, key, message, clause.label, clause.span.line()});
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
  Key key_;
  std::vector<char> present_;
  std::vector<Interpreter::Event> events_;
};

bool is_json(const AuditOptions& options, std::string_view first_line) {
  if (!options.format.empty()) return options.format == "jsonl";
  const std::string extension = std::filesystem::path(options.log).extension();
  const auto is = [&](const char* other) { return same_column(extension, other); };
  if (is(".jsonl") || is(".ndjson") || is(".json")) return true;
  if (is(".csv") || is(".tsv")) return false;
  // An action with parties starts with a brace too, but no quote follows that.
  const std::string_view text = trimmed(first_line);
  if (text.starts_with('[')) return text.ends_with(']');
  return text.starts_with('{') && (trimmed(text.substr(1)).starts_with('"') || trimmed(text.substr(1)) == "}");
}

}  // namespace

std::size_t audit(const Contract& contract, const Mapping& mapping, const AuditOptions& options,
                  const AuditListener& listener) {
  LogFile file(options.log, listener.idle);
  Auditor auditor(contract, mapping, listener);
  Entries entries(contract, mapping, file, {[&](const Entry& entry) { auditor.add(entry); }, listener.warning},
                  options.lenient);
  if (LogLine first; file.next(first)) {
    const auto read = is_json(options, first.text) ? read_json_lines : read_table;
    read(entries, std::move(first));
  }
  entries.finish();
  return auditor.finish();
}

}  // namespace warrant::contracts
