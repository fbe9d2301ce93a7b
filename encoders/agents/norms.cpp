// The goal `complies "FILE"`: whether the names of the norms fit the program, and what it claims.
#include <array>
#include <boost/algorithm/string/trim.hpp>

#include "encoders/agents/properties.hpp"
#include "encoders/syntax/spelling.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t max_listed_mentions = 8;

Repertoire repertoire_of(const Encoding& encoding) {
  const Specification& specification = encoding.specification;
  Repertoire program;
  for (const Agent& agent : specification.agents) {
    if (agent.name) program.agents.push_back(to_string(*agent.name));
  }
  std::set<Deed> deeds;
  for (const Act& act : encoding.acts) {
    if (act.kind == Act::Kind::action) deeds.insert(act.deed());
    for (const Act& message : act.messages) deeds.insert(message.deed());
  }
  program.performed.assign(deeds.begin(), deeds.end());
  for (const Action& action : specification.actions) {
    if (!action.clauses.empty()) deeds.insert({prefix(specification, action.agent, ""), action.name, {}});
  }
  program.defined.assign(deeds.begin(), deeds.end());
  return program;
}

template <typename Values>
void collect_symbols(const Values& values, Names& symbols) {
  for (const Expr& value : values) {
    if (value.kind == Expr::Kind::symbol) symbols.insert(boost::trim_copy_if(value.name, boost::is_any_of("\"'")));
    collect_symbols(value.arguments, symbols);
  }
}

// A norm whose action matches nothing is never broken, so a slip in either file would prove `complies`.
class ProgramNames {
 public:
  ProgramNames(const Encoding& encoding, const Repertoire& program) : specification_(encoding.specification) {
    for (const Deed& deed : program.defined)
      std::ranges::copy(encoding.observer->names_of(deed), std::inserter(actions_, actions_.end()));
    for (const Agent& agent : specification_.agents) {
      if (agent.name) collect_symbols(std::array{*agent.name}, values_);
    }
    const auto add = [&](const Symbol& symbol) {
      for (const Domain& domain : symbol.domains) {
        collect_symbols(domain, values_);
        if (symbol.name == "Send" && &domain != symbol.domains.data()) collect_symbols(domain, actions_);
      }
    };
    std::ranges::for_each(specification_.predicates, add);
    std::ranges::for_each(specification_.actions, add);
  }

  // For a mention that matches no deed.
  void check(const Mention& mention) {
    for (const Action& action : specification_.actions) {
      if (std::ranges::find(mention.names, action.name) != mention.names.end()) check_namesake(mention, action);
    }
    // `sell_cat` is no slip for `sell_car` if the program has `sell` and a `cat`, which it never sells.
    const auto is_value = [&](const std::string& name) { return values_.contains(name); };
    const auto known = [&](const std::string& name) {
      return actions_.contains(name) || extends_action(name, is_value);
    };
    if (std::ranges::none_of(mention.names, known)) {
      for (const std::string& name : mention.names) refuse_slip(name, actions_, "action", mention.span);
    }
    for (const std::string& name : mention.names) refuse_fragment(name, mention.span);
    for (const std::string& value : mention.values) {
      if (!value.empty() && !is_value(value)) refuse_slip(value, values_, "agent or value", mention.span);
    }
  }

 private:
  // Whether the name is an action's, then `_`, and then something that passes the test.
  [[nodiscard]] bool extends_action(const std::string& name, const auto& test) const {
    for (std::size_t gap = name.find('_'); gap != std::string::npos; gap = name.find('_', gap + 1)) {
      if (actions_.contains(name.substr(0, gap)) && test(name.substr(gap + 1))) return true;
    }
    return false;
  }

  // `steal_car` does not match `steal(car, now)`.
  void refuse_fragment(const std::string& name, const Span& span) const {
    const auto longer = actions_.lower_bound(name + '_');
    if (actions_.contains(name) || longer == actions_.end() || !longer->starts_with(name + '_')) return;
    if (!extends_action(name, [](const std::string& /*rest*/) { return true; })) return;
    refuse(span, "`{}` gives only some of the action's arguments", "give none, or all, as in `{1}`", name, *longer);
  }

  void check_namesake(const Mention& mention, const Action& action) const {
    const auto is_update = [&](const Action& other) { return other.name == action.name && !other.clauses.empty(); };
    if (std::ranges::none_of(specification_.actions, is_update)) {
      refuse(mention.span, "in the program, `{}` is an abstract plan, which is never performed",
             "name one of the belief updates that carry it out", action.name);
    }
    const auto fits = [&](const Action& other) {
      return is_update(other) && (other.domains.empty() || other.domains.size() == mention.arity);
    };
    if (!mention.arity || std::ranges::any_of(specification_.actions, fits)) return;
    refuse(mention.span, "the number of arguments of `{}` is {} here and {} in the program",
           "write `_` for an argument that may be anything", action.name, *mention.arity, action.domains.size());
  }

  void refuse_slip(const std::string& name, const Names& known, std::string_view what, const Span& span) {
    if (!tried_.emplace(&known, name).second) return;
    for (const std::string& other : known) {
      if (syntax::is_near(name, other))
        refuse(span, "the program has no {} `{}`", "did you mean `{2}`?", what, name, other);
    }
  }

  const Specification& specification_;
  Names actions_;
  Names values_;
  std::set<std::pair<const Names*, std::string>> tried_;
};

std::string list_of(const std::vector<Mention>& mentions) {
  Names listed;
  std::string text;
  for (const Mention& mention : mentions) {
    if (!listed.insert(mention.text).second || listed.size() > max_listed_mentions) continue;
    const bool respelt = mention.text.ends_with('}');
    text += fmt::format("{}`{}`{}", text.empty() ? "" : ", ", mention.text,
                        respelt ? " (as `" + mention.names[0] + "`)" : "");
  }
  if (listed.size() > max_listed_mentions) text += fmt::format(" and {} more", listed.size() - max_listed_mentions);
  return text;
}

}  // namespace

std::vector<std::string> check_norms(const Encoding& encoding, const Span& path) {
  const Observer& observer = *encoding.observer;
  const Repertoire program = repertoire_of(encoding);
  std::vector<std::string> caveats = observer.review(program);
  const std::vector<Mention> unperformed = observer.unmatched(program.performed);
  if (!unperformed.empty()) {
    ProgramNames names(encoding, program);
    for (const Mention& mention : unperformed) names.check(mention);
    caveats.push_back("the norms name actions that the program never performs: " + list_of(unperformed));
  }
  if (std::ranges::none_of(program.defined, [&](const Deed& deed) { return observer.observes(deed); })) {
    throw InputError(path, "these norms name none of the program's actions",
                     unperformed.empty() ? "" : "they name " + list_of(unperformed));
  }
  std::ranges::transform(observer.warnings, std::back_inserter(caveats), warning_line);
  return caveats;
}

// init -> always (~violated & (owing -> the run goes on, to an observed step) & (debt -> inevitably ~debt))
Formula compliance(const Encoding& encoding) {
  Formulas& formulas = *encoding.formulas;
  const Observer::State& norms = encoding.norms;
  const auto inevitably = [&](Formula f) { return encoding.all_until(formulas.truth(), f); };
  std::vector<Formula> duties{formulas.negation(formulas.atom("violated", norms.violated))};
  if (norms.owing != bottom) {
    const Formula observed = inevitably(formulas.atom("observed", encoding.circuit.is(*encoding.heard)));
    std::vector<Formula> goes_on{formulas.negation(formulas.halted()), formulas.box(formulas.step(), observed)};
    if (encoding.rests != bottom) goes_on.push_back(formulas.negation(formulas.atom("rests", encoding.rests)));
    duties.push_back(formulas.implication(formulas.atom("owing", norms.owing), formulas.conjunction(goes_on)));
  }
  for (std::size_t index = 0; index < norms.debts.size(); ++index) {
    const Formula debt = formulas.atom(fmt::format("debt({})", index + 1), norms.debts[index]);
    duties.push_back(formulas.implication(debt, inevitably(formulas.negation(debt))));
  }
  return formulas.implication(formulas.atom("init", encoding.initial),
                              formulas.always(formulas.conjunction(std::move(duties))));
}

}  // namespace warrant::agents
