// Lists the phrases of a file.
#include "interpreters/agents/slips/checks.hpp"

namespace warrant::agents::slips {
namespace {

struct Listing {
  std::vector<Occurrence>& phrases;

  void add(const Phrase& phrase, Occurrence where = {}) {
    where.phrase = &phrase;
    phrases.push_back(where);
    where.parent = &phrase;
    where.term = phrase.kind < Phrase::Kind::negation;
    for (const Phrase& part : phrase.parts) add(part, where);
  }

  void add(const source::Update& update, const Occurrence& where = {}) {
    add(update.precondition, where);
    add(update.call, where);
    for (const Phrase& outcome : update.outcomes) add(outcome, where);
  }

  void add(const source::Sections& sections) {
    const Occurrence where{.prolog = sections.platform};
    for (const auto* entries : {&sections.predicates, &sections.actions, &sections.beliefs, &sections.choices,
                                &sections.options, &sections.goals, &sections.plans}) {
      for (const Phrase& entry : *entries) add(entry, where);
    }
    for (const source::Update& update : sections.updates) add(update, where);
    for (const source::BeliefRule& rule : sections.belief_rules) {
      add(rule.head, where);
      add(rule.body, where);
    }
    for (const auto* rules : {&sections.planning_rules, &sections.revision_rules}) {
      for (const source::Rule& rule : *rules) {
        add(rule.head, {.prolog = sections.platform, .pattern = true});
        add(rule.guard, where);
        add(rule.body, where);
      }
    }
  }

  void add(const syntax::Expression& formula) {
    if (const auto* leaf = std::any_cast<source::Leaf>(&formula.detail)) {
      for (const Phrase& phrase : leaf->phrases) add(phrase, {.pattern = formula.name == "P"});
    }
    for (const syntax::Expression& operand : formula.operands) add(operand);
  }
};

}  // namespace

Text::Text(const source::File& read, const std::map<std::string, std::string>& parameters)
    : file(read), sections{&read.top} {
  Listing listing{phrases};
  for (const auto& [name, written] : file.definitions) {
    Vocabulary::Definition& definition = definitions[name] = {written};
    listing.add(definition.usual, {.term = true});
    if (!parameters.contains(name)) continue;
    definition.given = source::read_domain(Source::from_text("-D " + name, parameters.at(name)));
    listing.add(*definition.given, {.term = true});
  }
  for (const source::Agent& agent : file.agents) sections.push_back(&agent.sections);
  for (const source::Sections* part : sections) listing.add(*part);
  for (const source::Update& event : file.events) listing.add(event);
  for (const source::Fairness& fairness : file.fairness) {
    listing.add(fairness.activity.phrases[0]);
    for (const Phrase& literal : fairness.outcome) listing.add(literal);
  }
  for (const source::Property& property : file.properties) listing.add(property.formula);
  for (const source::Property& assumption : file.assumptions) listing.add(assumption.formula);
}

}  // namespace warrant::agents::slips
