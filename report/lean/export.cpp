#include "report/lean/export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>
#include <set>

#include "report/lean/notation.hpp"
#include "report/lean/program_text.hpp"
#include "report/lean/system_text.hpp"

namespace warrant::report {
namespace lean {
namespace {

std::string comment(std::string text) {
  std::ranges::replace_if(
      text, [](unsigned char c) { return c < ' '; }, ' ');
  return "-- " + text + '\n';
}

// Between « and », any text but » is a Lean name.
std::string identifier(std::string name) {
  for (std::size_t at = name.find("»"); at != std::string::npos; at = name.find("»", at)) name.replace(at, 2, "_");
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' '; }, '_');
  return "«" + name + "»";
}

// Lean makes its own proofs of the obligations.
std::string_view skeleton_of(std::string_view certificate) {
  const std::size_t leaves = certificate.find("\nleaves\n");
  return leaves == std::string_view::npos ? certificate : certificate.substr(0, leaves + 1);
}

const agents::paper::Signature* paper_program(InterpretedModel& model) {
  try {
    return &model.signature();
  } catch (const InputError&) {
    return nullptr;  // another language, or a program with features that the paper lacks
  }
}

class TheoremFile {
 public:
  TheoremFile(InterpretedModel& model, const std::vector<const Result*>& results)
      : model_(model),
        program_(paper_program(model)),
        program_text_(program_ != nullptr ? program_text(*program_) : std::nullopt) {
    for (const Result* result : results) taken_.insert(identifier(result->goal.ref.name));
    for (const Result* result : results) add(*result);
  }

  [[nodiscard]] std::string text() const {
    const std::filesystem::path source = model_.sources.front()->path();
    std::string text =
        "import Warrant\n\n" + comment(fmt::format("Warrant's verdicts on {}.", source.filename().string()));
    for (const auto& [name, value] : model_.settings.parameters)
      text += comment(fmt::format("With {} = {}.", name, value));
    text += comment("Check them with `lake env lean FILE` in Warrant's Lean package. The prover is not needed.");
    text +=
        fmt::format("\nset_option maxRecDepth 100000\nset_option maxHeartbeats 0\n\nnamespace Warrant.Theorems.{}\n\n",
                    identifier(source.stem().string()));
    text += definitions_;
    for (const Encoded& encoded : systems_) {
      text += comment("The theorems about this system speak of the source as Warrant encodes it.");
      text += comment("Lean checks them, but does not check that the system means what the source does.");
      for (const Fairness& pair : encoded.system->fairness)
        text +=
            comment(pair.text.empty() ? "A fairness pair of the tableau of an `ltl` goal." : "Fairness: " + pair.text);
      text +=
          fmt::format("def {} : System String String := system% {}\n\n", encoded.name, raw_string(encoded.text.text()));
    }
    return text + theorems_;
  }

 private:
  struct Encoded {
    const System* system;
    std::string name;
    SystemText text;
  };

  // Goals keep their own names, so a definition gives way.
  std::string fresh(const std::string& base) {
    std::string name = base;
    for (int count = 2; !taken_.insert(identifier(name)).second; ++count) name = base + std::to_string(count);
    return name;
  }

  [[nodiscard]] std::string unshadowed(const std::string& name) const {
    return taken_.contains(identifier(name)) ? "_root_.Warrant." + name : name;
  }

  static std::string pdl(Formula formula) {
    // In plain PDL, `step` is an action like any other.
    const auto name = [](const Term* term, bool) -> std::optional<std::string> {
      if (term->kind == Term::Kind::abbreviation) return std::nullopt;
      return term->name == step_label ? "`step`" : name_text(term->name);
    };
    return "pdl% " + raw_string(formula_text(formula, name));
  }

  std::string about_models(const Goal& goal) {
    if (goal.assumptions.empty()) return fmt::format("{} ({})", unshadowed("Valid"), pdl(goal.formula));
    const auto [named, added] = assumptions_.try_emplace(goal.assumptions);
    if (added) {
      named->second = fresh("assumptions");
      definitions_ += fmt::format("def {} : List (Formula String String) := [\n", named->second);
      for (const Formula assumption : goal.assumptions) definitions_ += fmt::format("  {},\n", pdl(assumption));
      definitions_ += "]\n\n";
    }
    return fmt::format("{} {} ({})", unshadowed("Entails"), named->second, pdl(goal.formula));
  }

  std::string about_program(const std::string& text, const std::string& property) {
    if (program_name_.empty()) {
      program_name_ = fresh("program");
      definitions_ += fmt::format("def {} : Agents.Agent := agent% {}\n\n", program_name_, raw_string(text));
    }
    return fmt::format("{} ⊨ property% {}", program_name_, raw_string(property));
  }

  std::string about_system(const Goal& goal) {
    auto encoded = std::ranges::find(systems_, goal.system.get(), &Encoded::system);
    if (encoded == systems_.end()) {
      encoded = systems_.insert(encoded, {goal.system.get(), fresh("system"), SystemText(*goal.system)});
    }
    return fmt::format("{} ⊨ temporal% {}", encoded->name, raw_string(encoded->text.formula(goal.formula)));
  }

  std::string claim(const Goal& goal) {
    if (!goal.system) return about_models(goal);
    if (program_text_) {
      if (const auto property = property_text(*program_, goal)) return about_program(*program_text_, *property);
    }
    return about_system(goal);
  }

  void add(const Result& result) {
    const Goal& goal = result.goal;
    if (!result.certified) {
      theorems_ += comment(fmt::format("{} is left out, since it has no certificate.", goal.ref.name)) + '\n';
      return;
    }
    if (const std::optional<std::string> obstacle = lean_obstacle(goal)) {
      theorems_ += comment(fmt::format("{} is left out, since {}.", goal.ref.name, *obstacle)) + '\n';
      return;
    }
    if (!goal.description.empty()) theorems_ += comment(goal.description);
    theorems_ += fmt::format("theorem {} :\n    {}{} := by\n  warrant_certificate {}\n\n", identifier(goal.ref.name),
                             result.verdict == Verdict::refuted ? "¬ " : "", claim(goal),
                             raw_string(skeleton_of(result.certified->text())));
  }

  const Model& model_;
  const agents::paper::Signature* program_;
  std::optional<std::string> program_text_;
  std::string program_name_;
  std::set<std::string> taken_;
  std::map<std::vector<Formula>, std::string> assumptions_;
  std::list<Encoded> systems_;
  std::string definitions_;
  std::string theorems_;
};

}  // namespace
}  // namespace lean

std::optional<std::string> lean_obstacle(const Goal& goal) {
  if (goal.system || goal.about_numbers()) return std::nullopt;
  std::vector<const Term*> pending = goal.assumptions;
  std::set<const Term*> seen;
  for (pending.push_back(goal.formula); !pending.empty();) {
    const Term* term = pending.back();
    pending.pop_back();
    if (term->kind == Term::Kind::converse) return "Warrant's Lean package has no converse";
    if (seen.insert(term).second) pending.insert(pending.end(), term->operands.begin(), term->operands.end());
  }
  return std::nullopt;
}

std::string to_lean(InterpretedModel& model, std::span<const Result> results) {
  std::vector<const Result*> own;
  for (const Result& result : results) {
    if (result.model == &model) own.push_back(&result);
  }
  return lean::TheoremFile(model, own).text();
}

}  // namespace warrant::report
