// From a draft to a contract: resolves names and parties, checks what the grammar lets through, and unfolds tests.
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>
#include <utility>

#include "encoders/contracts/contract.hpp"
#include "encoders/contracts/draft.hpp"

namespace warrant::contracts {
namespace {

constexpr std::size_t max_party_actions = 200'000;
constexpr std::size_t max_chain = 20'000;
constexpr std::size_t max_name = 160;

bool contains(const Phrase& phrase, Phrase::Kind kind) {
  return phrase.kind == kind ||
         std::ranges::any_of(phrase.operands, [&](const Phrase& operand) { return contains(operand, kind); });
}

// Whether an action can be matched without taking a step.
bool takes_no_step(const Phrase& action) {
  using enum Phrase::Kind;
  if (action.kind == choice) return std::ranges::any_of(action.operands, takes_no_step);
  if (action.kind == both || action.kind == sequence) return std::ranges::all_of(action.operands, takes_no_step);
  return action.kind == star || action.kind == test;
}

class Elaboration {
 public:
  Elaboration(const Draft& draft, Diagnostics& diagnostics) : draft_(draft), diagnostics_(diagnostics) {}

  Contract run() {
    for (const Draft::Statement& statement : draft_.clauses) find_parties(statement.clause, false);
    for (const Draft::Statement& statement : draft_.goals) check_parties(statement.clause, false);
    for (const Draft::Exclusion& exclusion : draft_.exclusions) {
      for (const Phrase& name : exclusion.names) check_parties(name, false);
    }
    for (const Draft::Statement& statement : draft_.clauses) contract_.statements.push_back(add_statement(statement));
    known_ = contract_.actions;
    in_contract_ = false;
    for (const Draft::Exclusion& exclusion : draft_.exclusions) add_exclusion(exclusion);
    for (const Draft::Statement& goal : draft_.goals) add_goal(goal);
    name_clauses();
    return std::move(contract_);
  }

 private:
  using Kind = Phrase::Kind;

  // The operator that an action stands under.
  struct Scope {
    Kind kind;
    const Parties* parties;
  };

  void find_parties(const Phrase& phrase, bool prefixed) {
    const bool own = !phrase.parties.sender.empty();
    for (const std::string& party : {phrase.parties.sender, phrase.parties.receiver}) {
      if (!party.empty() && party_set_.insert(party).second) parties_.push_back(party);
    }
    if (phrase.kind == Kind::name && (own || prefixed)) relative_.insert(phrase.name);
    if (phrase.kind == Kind::name) bare_names_.insert(phrase.name);
    if (phrase.kind >= Kind::truth) prefixed = own;
    for (const Phrase& operand : phrase.operands) find_parties(operand, prefixed);
  }

  // A further party, or parties for a plain action, would change what the clauses mean. Only they can bring either.
  void check_parties(const Phrase& phrase, bool prefixed) {
    const bool own = !phrase.parties.sender.empty();
    for (const std::string& party : {phrase.parties.sender, phrase.parties.receiver}) {
      if (party.empty() || party_set_.contains(party)) continue;
      diagnostics_.error(phrase.span, fmt::format("no clause has the party `{}`", party), suggestion(party, parties_));
    }
    if (phrase.kind == Kind::name && (own || prefixed) && !relative_.contains(phrase.name)) {
      if (bare_names_.contains(phrase.name) && !draft_.parties_everywhere) {
        diagnostics_.error(phrase.span, fmt::format("in the clauses, `{}` has no parties", phrase.name));
      } else {
        relative_.insert(phrase.name);
      }
    }
    if (phrase.kind >= Kind::truth) prefixed = own;
    for (const Phrase& operand : phrase.operands) check_parties(operand, prefixed);
  }

  ActionId add_action(const std::string& name, const Span& span) {
    const auto [entry, added] = contract_.action_ids.try_emplace(name, static_cast<ActionId>(contract_.actions.size()));
    if (added) {
      contract_.actions.push_back(name);
      contract_.uses.push_back({span});
    }
    if (in_contract_) ++contract_.uses[entry->second].count;
    return entry->second;
  }

  // The actions that a name may stand for, under the prefix.
  std::vector<ActionId> instances(const Phrase& name, const Parties& prefix) {
    if (bare_names_.insert(name.name).second) {
      diagnostics_.warning(name.span, fmt::format("no clause has the action `{}`", name.name),
                           diagnostics_.warnings().size() < 20 ? suggestion(name.name, known_) : "");
    }
    if (parties_.empty() || !(draft_.parties_everywhere || relative_.contains(name.name))) {
      return {add_action(name.name, name.span)};
    }
    if (!prefix.receiver.empty() && prefix.sender == prefix.receiver && parties_.size() > 1) {
      diagnostics_.error(name.span, fmt::format("`{}` is both the sender and the receiver", prefix.sender),
                         fmt::format("`{{{}}}` alone means any receiver", prefix.sender));
      return {add_action(name.name, name.span)};
    }
    const auto named = [&](const std::string& party) { return party.empty() ? parties_ : std::vector{party}; };
    std::vector<ActionId> actions;
    for (const std::string& sender : named(prefix.sender)) {
      for (const std::string& receiver : named(prefix.receiver)) {
        if (sender == receiver && parties_.size() > 1) continue;
        actions.push_back(add_action(fmt::format("{{{},{}}}{}", sender, receiver, name.name), name.span));
        if (++party_actions_ > max_party_actions) {
          throw InputError(name.span, "with their parties, the actions are more than the limit of 200,000");
        }
      }
    }
    return actions;
  }

  ExpressionId add_name(const Phrase& name, const Scope& scope) {
    const Parties& prefix = name.parties.sender.empty() ? *scope.parties : name.parties;
    Expressions& store = contract_.expressions;
    std::vector<ExpressionId> atoms;
    for (const ActionId action : instances(name, prefix)) atoms.push_back(store.action(action));
    if (atoms.size() == 1) return atoms.front();
    const bool everybody = prefix.sender.empty() && (scope.kind == Kind::obligation || scope.kind == Kind::box);
    const ExpressionId result = everybody ? store.both(atoms) : store.choice(atoms);
    store.abbreviate(result, prefix.sender.empty() ? name.name : fmt::format("{{{}}}{}", prefix.sender, name.name));
    return result;
  }

  ExpressionId add_expression(const Phrase& phrase, const Scope& scope) {
    Expressions& store = contract_.expressions;
    const bool in_norm = scope.kind != Kind::box;
    if (phrase.kind == Kind::name) return add_name(phrase, scope);
    if (phrase.kind == Kind::zero) return Expressions::zero;
    if (phrase.kind == Kind::any) return Expressions::any;
    if (in_norm && (phrase.kind == Kind::complement || phrase.kind == Kind::star || phrase.kind == Kind::test)) {
      diagnostics_.error(phrase.span, "the action of a norm cannot have `!`, `*` or a test",
                         phrase.kind == Kind::complement ? "an obligation not to do `a` is `F(a)`"
                                                         : "to repeat a norm, put `[1*]` before it");
      return Expressions::any;
    }
    if (phrase.kind == Kind::test) {
      diagnostics_.error(phrase.span, "a test cannot stand under `!` or `&`", "put it in sequence, as in `O(a)? . b`");
      return Expressions::any;
    }
    std::vector<ExpressionId> parts;
    parts.reserve(phrase.operands.size());
    for (const Phrase& operand : phrase.operands) parts.push_back(add_expression(operand, scope));
    if (phrase.kind == Kind::complement) return add_complement(phrase, parts[0]);
    if (phrase.kind == Kind::star) return store.star(parts[0]);
    // A norm is about words, and `0` has none.
    if (in_norm && std::erase(parts, Expressions::zero) > 0 && (phrase.kind != Kind::choice || parts.empty())) {
      return Expressions::zero;
    }
    if (phrase.kind == Kind::both) return store.both(parts);
    if (phrase.kind == Kind::choice) return store.choice(parts);
    check_length(phrase);
    ExpressionId tail = Expressions::done;
    for (std::size_t at = parts.size(); at-- > 0;) tail = store.sequence(parts[at], tail);
    return tail;
  }

  static void check_length(const Phrase& chain) {
    if (chain.operands.size() > max_chain) {
      throw InputError(chain.span, "this chain of operators is longer than the limit of 20,000");
    }
  }

  ExpressionId add_complement(const Phrase& phrase, ExpressionId operand) {
    Expressions& store = contract_.expressions;
    if (!store[operand].nullable) return store.complement(operand);
    std::string until = "(!";
    const bool starred = store[operand].kind == Expression::Kind::star;
    if (starred) store.print(until, store[operand].operands[0], contract_.actions, max_name, 4);
    diagnostics_.error(phrase.span, "this negates an expression that matches the empty sequence, so it matches nothing",
                       fmt::format("for \"until it happens\", write `{})*`", starred ? until : "(!a"));
    return Expressions::any;
  }

  ClauseId open_clause(Clause::Kind kind, const Span& span) {
    Clause clause = context_;
    clause.kind = kind;
    clause.span = span;
    clause.end = static_cast<ClauseId>(contract_.clauses.size() + 1);
    contract_.clauses.push_back(std::move(clause));
    return contract_.clauses.back().end - 1;
  }

  ClauseId close_clause(ClauseId id, std::vector<ClauseId> operands) {
    contract_.clauses[id].operands = std::move(operands);
    contract_.clauses[id].end = static_cast<ClauseId>(contract_.clauses.size());
    return id;
  }

  ClauseId add_clause(const Phrase& phrase) {
    const Clause outer = context_;
    const ClauseId id = add_in_context(phrase);
    context_ = outer;
    return id;
  }

  ClauseId add_in_context(const Phrase& phrase) {
    switch (phrase.kind) {
      case Kind::truth:
        return open_clause(Clause::Kind::truth, phrase.span);
      case Kind::falsity:
        return open_clause(Clause::Kind::falsity, phrase.span);
      case Kind::box:
        return add_box(phrase);
      case Kind::conjunction: {
        const ClauseId id = open_clause(Clause::Kind::conjunction, phrase.span);
        std::vector<ClauseId> operands;
        operands.reserve(phrase.operands.size());
        for (const Phrase& operand : phrase.operands) operands.push_back(add_clause(operand));
        return close_clause(id, std::move(operands));
      }
      case Kind::exclusive:
      case Kind::disjunction:
        check_length(phrase);
        return add_alternatives(phrase, phrase.operands.size());
      default:
        return add_norm(phrase);
    }
  }

  ClauseId add_norm(const Phrase& phrase) {
    const ExpressionId expression = add_expression(phrase.operands[0], {phrase.kind, &phrase.parties});
    Clause::Kind kind = phrase.kind == Kind::obligation ? Clause::Kind::obligation : Clause::Kind::prohibition;
    if (phrase.kind == Kind::permission) kind = Clause::Kind::permission;
    const ClauseId id = open_clause(kind, phrase.span);
    contract_.clauses[id].expression = expression;
    if (kind == Clause::Kind::permission) {
      if (phrase.operands.size() > 1) {
        diagnostics_.error(phrase.operands[1].span, "a permission cannot be broken, so it has no reparation");
      }
      return id;
    }
    context_.repairs = id;
    const bool repairable = phrase.operands.size() > 1;
    return close_clause(
        id, {repairable ? add_clause(phrase.operands[1]) : open_clause(Clause::Kind::falsity, phrase.span)});
  }

  static bool is_permission(const Phrase& phrase) {
    return phrase.kind == Kind::permission ||
           (phrase.kind == Kind::exclusive && std::ranges::all_of(phrase.operands, is_permission));
  }

  ExpressionId permitted(const Phrase& phrase, std::size_t count) {
    if (phrase.kind == Kind::permission) {
      if (phrase.operands.size() > 1) add_clause(phrase);  // for its error
      return add_expression(phrase.operands[0], {phrase.kind, &phrase.parties});
    }
    std::vector<ExpressionId> parts;
    for (std::size_t at = 0; at < count; ++at) {
      parts.push_back(permitted(phrase.operands[at], phrase.operands[at].operands.size()));
    }
    std::erase(parts, Expressions::zero);
    return parts.empty() ? Expressions::zero : contract_.expressions.choice(parts);
  }

  // The first `count` operands, grouped to the left.
  ClauseId add_alternatives(const Phrase& phrase, std::size_t count) {
    if (count == 1) return add_clause(phrase.operands[0]);
    const Span span{phrase.span.source, phrase.span.begin, phrase.operands[count - 1].span.end};
    const bool exclusive = phrase.kind == Kind::exclusive;
    const auto first = phrase.operands.begin();
    if (exclusive && std::all_of(first, first + static_cast<std::ptrdiff_t>(count), is_permission)) {
      const ClauseId id = open_clause(Clause::Kind::permission, span);
      const ExpressionId expression = permitted(phrase, count);
      contract_.clauses[id].expression = expression;
      return id;
    }
    const ClauseId id = open_clause(exclusive ? Clause::Kind::exclusive : Clause::Kind::disjunction, span);
    context_.entangled = true;
    const ClauseId left = add_alternatives(phrase, count - 1);
    return close_clause(id, {left, add_clause(phrase.operands[count - 1])});
  }

  ClauseId add_box(const Phrase& phrase) {
    const Phrase& guard = phrase.operands[0];
    const Scope scope{Kind::box, &phrase.parties};
    const auto add_body = [&] {
      return phrase.operands.size() > 1 ? add_clause(phrase.operands[1])
                                        : open_clause(Clause::Kind::truth, phrase.span);
    };
    if (!contains(guard, Kind::test)) {
      const ExpressionId expression = add_expression(guard, scope);
      const ClauseId id = open_clause(Clause::Kind::box, phrase.span);
      contract_.clauses[id].expression = expression;
      return close_clause(id, {add_body()});
    }
    const ClauseId id = open_clause(Clause::Kind::conjunction, phrase.span);
    context_.entangled = true;
    return close_clause(id, {unfold(guard, scope, add_body(), phrase.span, false)});
  }

  // [x + y]C = [x]C ^ [y]C      [x . y]C = [x][y]C      [x*]C = C ^ [x][x*]C      [T?]C = not T or C
  ClauseId unfold(const Phrase& guard, const Scope& scope, ClauseId body, const Span& span, bool repeated) {
    if (guard.kind == Kind::both || guard.kind == Kind::complement || !contains(guard, Kind::test)) {
      const ExpressionId expression = add_expression(guard, scope);
      const ClauseId id = open_clause(Clause::Kind::box, span);
      contract_.clauses[id].expression = expression;
      return close_clause(id, {body});
    }
    if (guard.kind == Kind::test) return unfold_test(guard, body, span, repeated);
    if (guard.kind == Kind::sequence) {
      check_length(guard);
      for (std::size_t at = guard.operands.size(); at-- > 0;)
        body = unfold(guard.operands[at], scope, body, span, repeated);
      return body;
    }
    const ClauseId id = open_clause(Clause::Kind::conjunction, span);
    if (guard.kind == Kind::star) {
      if (!takes_no_step(guard.operands[0]))
        return close_clause(id, {body, unfold(guard.operands[0], scope, id, span, true)});
      diagnostics_.error(guard.span, "a repetition with a test must take a step each time", "as in `(O(a)? . 1)*`");
      return body;
    }
    std::vector<ClauseId> parts;
    parts.reserve(guard.operands.size());
    for (const Phrase& operand : guard.operands) parts.push_back(unfold(operand, scope, body, span, repeated));
    return close_clause(id, std::move(parts));
  }

  ClauseId unfold_test(const Phrase& test, ClauseId body, const Span& span, bool repeated) {
    // Each round could leave one more test undecided, and the residuals would grow for ever.
    if (repeated && contains(test, Kind::star)) {
      diagnostics_.error(test.span, "a test that is repeated cannot have a `*` of its own");
    }
    const ClauseId id = open_clause(Clause::Kind::disjunction, span);
    const bool outer = std::exchange(context_.tested, true);
    const ClauseId negation = open_clause(Clause::Kind::negation, span);
    close_clause(negation, {add_clause(test.operands[0])});
    context_.tested = outer;
    return close_clause(id, {negation, body});
  }

  ClauseId add_statement(const Draft::Statement& statement) {
    const syntax::Name& label = statement.label;
    if (!label.text.empty()) {
      const auto [earlier, added] = (in_contract_ ? labels_ : goal_names_).try_emplace(label.text, label.span.line());
      if (!added) {
        diagnostics_.error(label.span, fmt::format("line {} already has the name `{}`", earlier->second, label.text));
      }
    }
    context_ = {.label = label.text};
    return add_clause(statement.clause);
  }

  void add_goal(const Draft::Statement& goal) {
    if (goal.label.text == "conflict_free") {
      diagnostics_.error(goal.label.span, "every contract has the goal `conflict_free` already");
    }
    const ClauseId id = add_statement(goal);
    contract_.goals.push_back({goal.label.text, id});
    for (ClauseId part = id; part < contract_.clauses[id].end; ++part) {
      const Clause& clause = contract_.clauses[part];
      if (clause.kind != Clause::Kind::permission || clause.entangled) continue;
      diagnostics_.warning(clause.span, "no trace violates a permission, so this part of the goal always holds");
    }
  }

  void add_exclusion(const Draft::Exclusion& written) {
    const Span span{written.names.front().span.source, written.names.front().span.begin, written.names.back().span.end};
    const auto add_for = [&](const std::string& sender) {
      Exclusion exclusion{{}, span};
      std::set<ActionId> seen;
      for (const Phrase& name : written.names) {
        exclusion.sides.push_back(instances(name, sender.empty() ? name.parties : Parties{sender}));
        if (std::ranges::all_of(exclusion.sides.back(), [&](ActionId action) { return seen.insert(action).second; }))
          continue;
        diagnostics_.error(name.span, fmt::format("`{}` cannot exclude itself", name.name),
                           "to forbid it, use `[1*]F(...)`");
        return false;
      }
      for (std::size_t side = 0; side < exclusion.sides.size(); ++side) {
        for (const ActionId action : exclusion.sides[side]) {
          contract_.uses[action].sides.emplace_back(contract_.exclusions.size(), side);
        }
      }
      contract_.exclusions.push_back(std::move(exclusion));
      return true;
    };
    for (const std::string& sender :
         written.by_one_sender && !parties_.empty() ? parties_ : std::vector<std::string>(1)) {
      if (!add_for(sender)) return;
    }
  }

  void name_clauses() {
    std::map<std::string, std::size_t> counts;
    for (ClauseId id = 0; id < contract_.clauses.size(); ++id) {
      Clause& clause = contract_.clauses[id];
      const std::string text =
          clause.is_norm() ? contract_.text(id, contract_.expressions, clause.expression) : contract_.text(id);
      clause.name = (clause.label.empty() ? "" : clause.label + ": ") + shortened(text, max_name);
      const std::size_t count = ++counts[clause.name];
      if (count > 1) clause.name += fmt::format(" #{}", count);
      contract_.clause_ids.emplace(clause.name, id);
    }
  }

  const Draft& draft_;
  Diagnostics& diagnostics_;
  Contract contract_;
  Clause context_;  // what a new clause inherits
  bool in_contract_ = true;
  std::vector<std::string> known_;
  std::set<std::string> bare_names_;
  std::vector<std::string> parties_;
  std::set<std::string> party_set_;
  std::set<std::string> relative_;
  std::size_t party_actions_ = 0;
  std::map<std::string, std::size_t> labels_;
  std::map<std::string, std::size_t> goal_names_;
};

Draft read_draft(const SourcePtr& source, Diagnostics& diagnostics) {
  std::string extension = std::filesystem::path(source->path()).extension().string();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  if (extension == ".cl") return read_cl(source, diagnostics);
  if (extension == ".xml") return read_clan(source, diagnostics);
  if (extension == ".rcl") return read_recall(source, diagnostics);
  if (extension == ".anacon") return read_anacon(source, diagnostics);
  throw InputError({}, fmt::format("{} is not a contract", source->path()), "use .cl, .xml, .rcl or .anacon");
}

}  // namespace

std::shared_ptr<const Contract> read_contract(const SourcePtr& source, std::vector<Diagnostic>& warnings) {
  Diagnostics diagnostics;
  Draft draft = read_draft(source, diagnostics);
  // Goals alone ask what holds of every trace.
  if (draft.clauses.empty() && !draft.goals.empty()) draft.clauses.push_back({{}, {.span = {source, 0, 0}}});
  if (draft.clauses.empty() && !diagnostics.failed()) diagnostics.error({source, 0, 0}, "this contract has no clause");
  auto contract = std::make_shared<const Contract>(Elaboration(draft, diagnostics).run());
  diagnostics.throw_if_failed();
  warnings.insert(warnings.end(), diagnostics.warnings().begin(), diagnostics.warnings().end());
  return contract;
}

}  // namespace warrant::contracts
