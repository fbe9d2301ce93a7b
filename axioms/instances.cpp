#include "axioms/instances.hpp"

#include <fmt/core.h>

#include <array>
#include <numeric>
#include <unordered_set>

#include "axioms/side_conditions.hpp"
#include "axioms/template.hpp"

namespace warrant::axioms {
namespace {

// CL has no text, so these stand for it: Łukasiewicz's three axioms.
constexpr std::array tautologies{"φ -> (ψ -> φ)", "(φ -> (ψ -> χ)) -> ((φ -> ψ) -> (φ -> χ))",
                                 "(~φ -> ~ψ) -> (ψ -> φ)"};

constexpr std::size_t spread_size = 12;

// The action of the first modality.
Program first_action(const Term* term) {
  if (term->kind == Term::Kind::action) return term;
  for (const Term* operand : term->operands) {
    if (const Program found = first_action(operand)) return found;
  }
  return nullptr;
}

class Generator {
 public:
  Generator(const agents::paper::Signature& signature, Reading reading, std::size_t limit)
      : material_(signature), reading_(reading), limit_(limit) {
    for (const Domain domain : {&Material::transitions, &Material::planning_rules, &Material::revision_rules}) {
      for (const Parameters& choice : (material_.*domain)()) labels_.push_back(choice.anchor);
    }
    if (labels_.empty()) labels_.push_back(store_.step());
  }

  SchemaInstances instances_of(const Schema& schema) {
    std::vector<Template> texts;
    if (schema.text.empty()) {
      for (const char* text : tautologies) texts.emplace_back(text);
    } else {
      texts.emplace_back(schema.text);
    }
    std::vector<Choices> domains;
    // No schema with two domains has a free letter.
    const std::size_t frames = schema.domains.size() < 2 ? spread_size : 1;
    std::size_t total = frames;
    for (const Domain domain : schema.domains) total *= domains.emplace_back((material_.*domain)()).size();

    SchemaInstances result{&schema};
    std::unordered_set<Formula> seen;
    // A stride that is prime to the total visits every number once, and any first few are spread evenly.
    std::size_t stride = total > limit_ ? total * 618 / 1000 : 1;
    while (std::gcd(stride, total) > 1) ++stride;
    for (std::size_t tried = 0, number = 0; tried < total && !result.sampled;
         ++tried, number = (number + stride) % total) {
      Parameters parameters;
      std::size_t rest = number / frames;
      for (std::size_t d = 0; d < domains.size(); ++d) {
        const Parameters& choice = domains[d][rest % domains[d].size()];
        parameters = d == 0 ? choice : parameters.with(choice);
        rest /= domains[d].size();
      }
      if (failed_proviso(schema, reading_, parameters, material_)) continue;
      const Formula formula = fill(schema, texts[number % texts.size()], parameters, number);
      if (!seen.insert(formula).second) continue;
      result.sampled = result.goals.size() == limit_;
      if (!result.sampled) result.goals.push_back({fmt::format("{}.{}", schema.name, seen.size()), to_string(formula)});
    }
    return result;
  }

 private:
  // Every frame letter gets the same formula, or `true` where its side condition forbids that one.
  Formula fill(const Schema& schema, const Template& text, const Parameters& parameters, std::size_t number) {
    const Program own = first_action(text.fill(
        parameters, [&](const std::string&, bool program) { return program ? labels_[0] : store_.atom("x"); }, store_));
    const std::array formulas = spread(parameters, own != nullptr ? own : labels_[0], number / spread_size);
    std::map<std::string, const Term*> values;
    const auto free = [&](const std::string& letter, bool program) {
      const std::size_t turn = number + (schema.domains.empty() ? 5 * values.size() : 0);
      const Term* value = program ? some_program(turn) : formulas.at(turn % spread_size);
      if (failed_frame(schema, reading_, parameters, material_, letter, value)) value = store_.truth();
      return values.try_emplace(letter, value).first->second;
    };
    return text.fill(parameters, free, store_);
  }

  // Beliefs, goals, x, plans and modalities, with those that the transition is most likely to disturb. `turn` varies
  // the atoms from one choice of parameters to the next.
  std::array<Formula, spread_size> spread(const Parameters& parameters, Program own, std::size_t turn) {
    const Formula x = store_.atom("x");
    const std::size_t atoms = material_.signature().atoms.size();
    const auto literal = [&](std::size_t shift) {
      return agents::paper::Literal{(turn + shift) % atoms, shift % 2 == 0};
    };
    const auto belief = [&](std::size_t shift) { return atoms == 0 ? x : material_.belief(literal(shift)); };
    const auto goal = [&](std::size_t shift) { return atoms == 0 ? x : material_.goal(literal(shift)); };
    Formula achieved = goal(4);
    Formula opposed = goal(3);
    for (const std::vector<agents::paper::Literal>& outcome : parameters.outcomes) {
      if (outcome.empty()) continue;
      achieved = material_.goal(outcome[0]);
      opposed = store_.negation(material_.goal({outcome[0].atom, !outcome[0].positive}));
    }
    const bool has_plan = parameters.anchor != nullptr && parameters.anchor->name.starts_with("P(");
    const Program other = labels_[labels_[0] == own ? 1 % labels_.size() : 0];
    return {store_.truth(),
            belief(0),
            store_.disjunction({belief(1), goal(2)}),
            goal(0),
            achieved,
            opposed,
            store_.negation(x),
            store_.implication(belief(2), x),
            has_plan ? parameters.anchor : store_.atom("P(skip)"),
            store_.diamond(own, store_.truth()),
            store_.box(other, store_.falsity()),
            store_.box(store_.step(), belief(0))};
  }

  Program some_program(std::size_t turn) {
    const Program first = labels_[turn % labels_.size()];
    const Program second = labels_[(turn + 1) % labels_.size()];
    if (turn % 4 == 1) return store_.sequence({first, second});
    return turn % 4 == 3 ? store_.choice({first, second}) : first;
  }

  Material material_;
  Formulas& store_ = material_.store;
  Reading reading_;
  std::size_t limit_;
  std::vector<Program> labels_;
};

}  // namespace

std::vector<SchemaInstances> generate_instances(const agents::paper::Signature& signature, Reading reading,
                                                std::size_t limit) {
  Generator generator(signature, reading, limit);
  std::vector<SchemaInstances> all;
  for (const Schema& schema : schemas()) {
    if (schema.printed || reading == Reading::sound) all.push_back(generator.instances_of(schema));
  }
  return all;
}

}  // namespace warrant::axioms
