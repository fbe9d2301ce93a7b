#include "interpreters/institutions/compliance.hpp"

#include <fmt/core.h>

#include "encoders/institutions/observer.hpp"
#include "interpreters/institutions/judge.hpp"
#include "interpreters/institutions/writer.hpp"

namespace warrant::institutions {
namespace {

// Undoes `without_roles`, but for the roles themselves.
std::string as_written(Conditions conditions) {
  for (Action& action : conditions.actions) {
    const Tree said = action.illocution;
    action.illocution = said[0].is_atom() ? Tree{Tree::Kind::atom, said[0].name, {said[1], said[2], said[3]}} : said[3];
  }
  return to_string(conditions);
}

}  // namespace

std::vector<std::string> judge_deeds(const SourcePtr& norms, const std::vector<Deed>& history,
                                     std::vector<Span>& blamed) {
  std::vector<std::string> lines;
  std::vector<Diagnostic> warnings;
  const Institution institution = read_institution(norms, warnings);
  for (const Norm& norm : institution.norms) {
    const Judgement judgement = judge(without_roles(norm), utterances(institution, norm, history), Agents::helpful);
    if (!judgement.kept()) blamed.push_back(norm.span);
    if (judgement.broken) lines.push_back(fmt::format("{} is broken by {}", norm.name, as_written(*judgement.broken)));
    if (judgement.owed)
      lines.push_back(fmt::format("{} is triggered, and {} is still owed", norm.name, as_written(*judgement.owed)));
  }
  return lines;
}

}  // namespace warrant::institutions
