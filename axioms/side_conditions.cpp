#include "axioms/side_conditions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace warrant::axioms {
namespace {

constexpr std::array<std::pair<Ban, std::string_view>, 5> ban_texts{{{no_plan, "no plan"},
                                                                     {no_x, "no x"},
                                                                     {no_post_belief, "no belief that post_j sets"},
                                                                     {no_post_goal, "no goal that post_j achieves"},
                                                                     {no_modality, "no modality"}}};

// The bans that this one symbol breaks.
unsigned bans_broken_by(const Term& term, const std::vector<agents::paper::Literal>& post, const Material& material) {
  using enum Term::Kind;
  if (term.kind != atom) return term.kind == box || term.kind == diamond || term.kind == until ? no_modality : 0U;
  if (term.name == "x") return no_x;
  if (term.name.starts_with("P(")) return no_plan;
  // `init` speaks of everything.
  if (!term.name.starts_with("B(") && !term.name.starts_with("G(")) return no_plan | no_x;
  for (const agents::paper::Literal& literal : post) {
    if (term.name == "B(" + material.text({literal.atom}) + ')') return no_post_belief;
    if (term.name == "G(" + material.text(literal) + ')') return no_post_goal;
  }
  return 0;
}

}  // namespace

std::optional<std::string> failed_proviso(const Schema& schema, Reading reading, const Parameters& parameters,
                                          const Material& material) {
  for (const Proviso& proviso : schema.provisos) {
    if (proviso.only.value_or(reading) == reading && !proviso.holds(parameters, material)) return proviso.text;
  }
  return std::nullopt;
}

std::optional<std::string> failed_frame(const Schema& schema, Reading reading, const Parameters& parameters,
                                        const Material& material, const std::string& letter, const Term* value) {
  const std::size_t index = letter.find('_');
  const bool indexed = index != std::string::npos;
  const auto frame =
      std::ranges::find(schema.frames, indexed ? letter.substr(0, index) + "_j" : letter, &Frame::letter);
  if (frame == schema.frames.end()) return std::nullopt;
  std::vector<agents::paper::Literal> post;
  if (!parameters.outcomes.empty())
    post = parameters.outcomes.at(indexed ? std::stoul(letter.substr(index + 1)) - 1 : 0);

  std::unordered_set<const Term*> seen;
  for (std::vector<const Term*> pending{value}; !pending.empty();) {
    const Term* term = pending.back();
    pending.pop_back();
    if (!seen.insert(term).second) continue;
    const unsigned broken = bans_broken_by(*term, post, material) & frame->bans(reading);
    for (const auto& [ban, text] : ban_texts) {
      if ((broken & ban) == 0) continue;
      const std::string culprit = term->kind == Term::Kind::atom ? fmt::format(" (it has {})", term->name) : "";
      return fmt::format("{} has {}{}", letter, text, culprit);
    }
    pending.insert(pending.end(), term->operands.begin(), term->operands.end());
  }
  return std::nullopt;
}

std::vector<std::string> side_conditions(const Schema& schema, Reading reading) {
  std::vector<std::string> lines;
  for (const Frame& frame : schema.frames) {
    std::string line;
    for (const auto& [ban, text] : ban_texts) {
      if ((frame.bans(reading) & ban) != 0) line.append(line.empty() ? frame.letter + " has " : ", ").append(text);
    }
    lines.push_back(std::move(line));
  }
  for (const Proviso& proviso : schema.provisos) {
    if (proviso.only.value_or(reading) == reading) lines.push_back(proviso.text);
  }
  return lines;
}

}  // namespace warrant::axioms
