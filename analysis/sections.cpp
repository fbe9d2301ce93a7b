#include "analysis/sections.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace warrant {

Section clash_section(const Result& first, std::vector<Result> further) {
  Section section{"clashes", first.model, "Clashes", "", {"clash", "steps", "what clashes"}};
  const auto add = [&](const Result& clash, std::optional<std::size_t> evidence) {
    const Story& story = clash.stories.front();
    section.rows.push_back({{std::to_string(section.rows.size() + 1), evidence},
                            {std::to_string(story.length)},
                            {fmt::format("{}", fmt::join(story.ending, "; "))}});
  };
  if (first.verdict == Verdict::refuted) add(first, std::nullopt);
  const Verdict last = further.empty() ? first.verdict : further.back().verdict;
  for (Result& result : further) {
    const bool clash = result.verdict == Verdict::refuted;
    const std::size_t index = section.cite(std::move(result), true);
    if (clash) add(section.evidence[index], index);
  }
  section.undecided = last != Verdict::proved;
  if (section.rows.empty()) {
    section.summary = section.undecided ? "It is not known whether there is a clash." : "There is no clash.";
  } else {
    section.summary = fmt::format(
        "The first is the counterexample to `{}`. {}", first.goal.ref.name,
        section.undecided ? "There may be others." : "Every clash involves all the norms of one that is listed.");
  }
  return section;
}

Section analysis_section(const Model& model, std::string kind, std::string title, Analysis analysis) {
  Section section{std::move(kind), &model, std::move(title), "", {"line", "kind", "what was found"}};
  std::ranges::stable_partition(analysis.observations, &Observation::fault);
  for (Observation& observation : analysis.observations) {
    Section::Cell message{observation.message};
    if (observation.evidence) message.evidence = section.cite(std::move(*observation.evidence), true);
    section.rows.push_back({{observation.span.source ? std::to_string(observation.span.line()) : ""},
                            {observation.fault ? "fault" : "remark"},
                            std::move(message)});
  }
  const auto faults = std::ranges::count(analysis.observations, true, &Observation::fault);
  section.summary = fmt::format("Faults: {}. Remarks: {}. Goals put to the prover: {}.", faults,
                                std::ssize(section.rows) - faults, analysis.goals);
  if (!analysis.undecided.empty())
    section.summary += fmt::format(" Of those, {} were not decided, so more may be wrong.", analysis.undecided.size());
  section.fault = faults > 0;
  section.undecided = !analysis.undecided.empty();
  return section;
}

Section log_section(const contracts::Summary& summary) {
  Section section{
      .kind = "log",
      .columns = {"clause", "cases", "violating", "rate", "violations", "with a reparation", "still owing"}};
  const auto number = [](std::size_t count) { return Section::Cell{std::to_string(count)}; };
  for (const contracts::Summary::Row& row : summary.rows()) {
    const double share =
        static_cast<double>(row.violating) / static_cast<double>(std::max<std::size_t>(summary.cases(), 1));
    // A rate is not rounded to none or to all.
    const double rate = share == 0 || share == 1 ? 100 * share : std::clamp(100 * share, 0.1, 99.9);
    section.rows.push_back({{row.label.empty() ? fmt::format("line {}", row.line) : row.label},
                            number(summary.cases()),
                            number(row.violating),
                            {fmt::format("{:.1f}%", rate)},
                            number(row.violations),
                            number(row.breaching),
                            number(row.owing)});
    section.fault = section.fault || row.violations > 0;
  }
  return section;
}

}  // namespace warrant
