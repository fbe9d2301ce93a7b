#include "interpreters/contracts/narrator.hpp"
#include "interpreters/contracts/steps.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "interpreters/chronicle.hpp"

namespace warrant::contracts {
namespace {

std::string conflict_kind(const Interpreter& interpreter, const Conflict& conflict) {
  using enum Operator;
  std::vector<Operator> kinds;
  kinds.reserve(conflict.clash.pieces.size() + 1);
  for (const Interpreter::Piece piece : conflict.clash.pieces) kinds.push_back(interpreter.kind(piece));
  if (conflict.permission) kinds.push_back(permission);
  std::ranges::sort(kinds);
  const auto are = [&](std::initializer_list<Operator> wanted) { return std::ranges::equal(kinds, wanted); };
  if (!conflict.clash.minimal) return "no step complies with these norms, of which fewer might do";
  if (are({falsity})) return "the contract is false from the start";
  if (are({obligation})) return "an obligation that nothing fulfils";
  if (are({permission})) return "a permission that nobody can use";
  if (kinds.size() == 1) return "a clause that every step breaks";
  if (are({obligation, prohibition})) return "obliged and forbidden";
  if (are({prohibition, permission})) return "permitted and forbidden";
  if (are({obligation, obligation})) return "two obligations that exclude each other";
  if (are({obligation, permission})) return "an obligation that excludes a permission";
  return fmt::format("{} norms that cannot all be honoured", kinds.size());
}

// An action with parties is spelt `{buyer,seller}pay` or `{buyer}pay`.
void add_parties(const Contract& contract, const Step& step, Story::Step& told) {
  std::set<std::string> actors;
  for (const ActionId action : step) {
    const std::string& name = contract.actions[action];
    const std::size_t close = name.find('}');
    if (!name.starts_with('{') || close == std::string::npos) continue;
    const std::size_t comma = std::min(name.find(','), close);
    const std::string& actor = *actors.insert(name.substr(1, comma - 1)).first;
    if (comma < close)
      told.messages.push_back({actor, name.substr(comma + 1, close - comma - 1), name.substr(close + 1)});
  }
  if (actors.size() == 1) told.actor = *actors.begin();
}

class ContractSimulation : public Simulation {
 public:
  explicit ContractSimulation(const Contract& contract) : contract_(contract), narrator_(contract) { look_ahead(); }

  [[nodiscard]] std::vector<std::string> state() const override {
    if (narrator_.violated()) return {"the contract is violated"};
    std::vector<std::string> lines = narrator_.state(max_listed);
    lines.insert(lines.end(), conflict_.begin(), conflict_.end());
    return lines;
  }

  // A least compliant step; that with one action more; then nothing, and each action alone.
  [[nodiscard]] std::vector<std::string> choices() const override { return choices_; }

  Story::Step take(const std::string& choice) override {
    if (narrator_.violated()) throw InputError({}, "the contract is violated, so no step follows");
    const Step step = read_possible_step(contract_, choice);
    const Interpreter::Residual before = narrator_.residual;
    narrator_.take(step);
    look_ahead();
    return narrator_.told(step, before);
  }

 private:
  static constexpr std::size_t max_listed = 100;

  void look_ahead() {
    choices_.clear();
    conflict_.clear();
    if (narrator_.violated()) return;
    if (const std::optional<Conflict> found = narrator_.conflict(narrator_.residual, std::nullopt)) {
      if (found->clash.minimal) conflict_ = narrator_.explain(*found);
    }
    const auto offer = [&](const Step& step) {
      std::string text = contract_.spell(step);
      if (std::ranges::count(choices_, text) == 0) choices_.push_back(std::move(text));
    };
    const auto offer_compliant = [&](const Step& required) {
      const Compliance found = find_compliant_step(narrator_.interpreter, narrator_.residual, required);
      if (found.step) offer(*found.step);
      return found.step.has_value();
    };
    const auto actions = static_cast<ActionId>(std::min(contract_.actions.size(), max_listed));
    if (offer_compliant({})) {
      for (ActionId action = 0; action < actions; ++action) offer_compliant({action});
    }
    offer({});
    for (ActionId action = 0; action < actions; ++action) offer({action});
  }

  const Contract& contract_;
  Narrator narrator_;
  std::vector<std::string> choices_;
  std::vector<std::string> conflict_;
};

}  // namespace

std::string mention(const Interpreter& interpreter, Interpreter::Piece piece) {
  return fmt::format("{} ({})", interpreter.text(piece), interpreter.contract().place(interpreter.origin(piece)));
}

std::string event_text(const Interpreter& interpreter, const Interpreter::Event& event) {
  const Contract& contract = interpreter.contract();
  const Clause& clause = contract.clauses[interpreter.origin(event.piece)];
  const std::string norm = mention(interpreter, event.piece);
  if (event.kind == Interpreter::Event::Kind::violated) return "violates " + norm;
  if (event.kind == Interpreter::Event::Kind::repaired) {
    return fmt::format(
        "meets {}, a reparation for {}", norm,
        contract.text(*clause.repairs, contract.expressions, contract.clauses[*clause.repairs].expression));
  }
  if (!clause.is_norm()) return fmt::format("breaks {}, which can be repaired", norm);
  return fmt::format("breaks {}, so its reparation {} is in force", norm, contract.text(clause.operands[0]));
}

Interpreter::Residual norms_in_force(const Interpreter& interpreter, Interpreter::Residual residual) {
  std::erase_if(residual, [&](Interpreter::Piece piece) { return interpreter.kind(piece) == Operator::box; });
  std::ranges::stable_sort(residual, {}, [&](Interpreter::Piece piece) { return interpreter.origin(piece); });
  return residual;
}

std::vector<std::string> norm_texts(const Interpreter& interpreter, const Interpreter::Residual& residual) {
  std::vector<std::string> texts;
  std::set<std::string> seen;
  for (const Interpreter::Piece piece : norms_in_force(interpreter, residual)) {
    std::string text = interpreter.text(piece);
    if (seen.insert(text).second) texts.push_back(std::move(text));
  }
  return texts;
}

Narrator::Narrator(const Contract& contract, const std::vector<ClauseId>& clauses)
    : interpreter(contract), residual(interpreter.start(clauses)) {
  violated_ = std::ranges::any_of(
      residual, [&](Interpreter::Piece piece) { return interpreter.kind(piece) == Operator::falsity; });
}

void Narrator::take(const Step& step) {
  events = interpreter.advance(residual, step);
  violated_ =
      violated_ || std::ranges::count(events, Interpreter::Event::Kind::violated, &Interpreter::Event::kind) > 0;
}

Story::Step Narrator::told(const Step& step, const Interpreter::Residual& before) const {
  constexpr std::size_t limit = 8;
  Story::Step result{interpreter.contract().spell(step)};
  for (std::size_t at = 0; at < std::min(events.size(), limit); ++at)
    result.changes.push_back(event_text(interpreter, events[at]));
  if (events.size() > limit) result.changes.push_back(fmt::format("and {} more", events.size() - limit));
  const std::vector<std::string> norms = norm_texts(interpreter, residual);
  for (std::size_t at = 0; at < std::min(norms.size(), limit); ++at) result.rest += (at == 0 ? "" : ", ") + norms[at];
  if (norms.size() > limit) result.rest += fmt::format(" and {} more", norms.size() - limit);
  for (const Interpreter::Event& event : events) add_place(result.spans, place(event.piece));
  for (const Interpreter::Piece piece : before) {
    if (interpreter.kind(piece) == Operator::obligation) add_place(result.spans, place(piece));
  }
  for (const Interpreter::Piece piece : norms_in_force(interpreter, residual)) {
    if (!std::ranges::binary_search(before, piece)) add_place(result.spans, place(piece));
  }
  const Contract& contract = interpreter.contract();
  if (result.spans.empty()) {
    for (const ActionId action : step) add_place(result.spans, contract.uses[action].first);
  }
  add_parties(contract, step, result);
  return result;
}

std::vector<Story::Part> Narrator::parts() const {
  const Contract& contract = interpreter.contract();
  std::vector<Story::Part> parts;
  std::vector<std::size_t> part_of;  // for each statement; those that share a line and a label share a part
  for (const ClauseId statement : contract.statements) {
    if (std::string owner = contract.place(statement); parts.empty() || parts.back().owner != owner)
      parts.push_back({std::move(owner), "in force"});
    part_of.push_back(parts.size() - 1);
  }
  parts.push_back({"", "waiting"});
  for (const Interpreter::Piece piece : residual) {
    const auto next = std::ranges::upper_bound(contract.statements, interpreter.origin(piece));
    const bool waits = interpreter.kind(piece) == Operator::box || next == contract.statements.begin();
    Story::Part& part =
        waits ? parts.back() : parts[part_of[static_cast<std::size_t>(next - contract.statements.begin()) - 1]];
    if (std::string text = interpreter.text(piece); std::ranges::count(part.facts, text) == 0)
      part.facts.push_back(std::move(text));
  }
  return parts;
}

void Narrator::blame(const Clash& clash, std::vector<Span>& places) const {
  for (const Interpreter::Piece piece : clash.pieces) add_place(places, place(piece));
  for (const Excluded& pair : clash.exclusions)
    add_place(places, interpreter.contract().exclusions[pair.exclusion].span);
}

std::vector<std::string> Narrator::state(std::size_t limit) const {
  const Interpreter::Residual norms = norms_in_force(interpreter, residual);
  if (norms.empty()) return {"no norm is in force"};
  std::vector<std::string> lines;
  for (std::size_t at = 0; at < std::min(norms.size(), limit); ++at) lines.push_back(mention(interpreter, norms[at]));
  if (norms.size() > limit) lines.push_back(fmt::format("and {} more", norms.size() - limit));
  return lines;
}

std::optional<Conflict> Narrator::conflict(const Interpreter::Residual& pieces, const std::optional<Step>& asked) {
  Compliance found = find_compliant_step(interpreter, pieces);
  if (!found.step) return Conflict{std::move(found.clash), {}, {}};
  for (const Interpreter::Piece piece : norms_in_force(interpreter, pieces)) {
    if (interpreter.kind(piece) != Operator::permission) continue;
    for (const Step& step : interpreter.first_steps(piece)) {
      if (step.empty() || step != asked.value_or(step)) continue;
      found = find_compliant_step(interpreter, pieces, step);
      if (!found.step) return Conflict{std::move(found.clash), piece, step};
    }
  }
  return std::nullopt;
}

std::vector<std::string> Narrator::clash_lines(const Clash& clash) const {
  const Contract& contract = interpreter.contract();
  Interpreter::Residual pieces = clash.pieces;
  std::ranges::stable_sort(pieces, {}, [&](Interpreter::Piece piece) { return interpreter.origin(piece); });
  std::vector<std::string> lines;
  for (const Interpreter::Piece piece : pieces) lines.push_back("  " + mention(interpreter, piece));
  constexpr std::size_t limit = 12;
  for (std::size_t at = 0; at < std::min(clash.exclusions.size(), limit); ++at) {
    lines.push_back("  " + exclusion_text(contract, clash.exclusions[at]));
  }
  if (clash.exclusions.size() > limit)
    lines.push_back(fmt::format("  and {} more exclusions", clash.exclusions.size() - limit));
  return lines;
}

std::vector<std::string> Narrator::explain(const Conflict& conflict) const {
  std::vector<std::string> lines{"conflict: " + conflict_kind(interpreter, conflict)};
  if (conflict.permission) {
    const bool several = interpreter.first_steps(*conflict.permission).size() > 1;
    lines.push_back("  " + mention(interpreter, *conflict.permission) +
                    (several ? ", as it permits " + interpreter.contract().spell(conflict.permitted) : ""));
  }
  for (std::string& line : clash_lines(conflict.clash)) lines.push_back(std::move(line));
  return lines;
}

std::unique_ptr<Simulation> simulation(const Contract& contract) {
  return std::make_unique<ContractSimulation>(contract);
}

}  // namespace warrant::contracts
