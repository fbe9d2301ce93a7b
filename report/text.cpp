#include "report/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "report/columns.hpp"

namespace warrant::report {
namespace {

constexpr std::string_view under_verdict = "         ";
constexpr std::size_t step_width = 84;
constexpr std::size_t first_steps_shown = 40;
constexpr std::size_t last_steps_shown = 10;  // and as many at the start of the loop
constexpr std::size_t worlds_shown = 20;
constexpr std::size_t premises_shown = 5;

std::string indented(std::string_view indent, std::string_view label, std::string_view text) {
  std::string lines = fmt::format("{}{}", indent, label);
  for (const char byte : text) {
    lines += byte;
    if (byte == '\n') lines.append(indent.size() + label.size(), ' ');
  }
  return printable(lines) + '\n';
}

// The first of the lines, and how many more there are.
std::string listed(std::string_view label, std::size_t count, std::size_t limit,
                   const std::function<std::string(std::size_t)>& line) {
  std::string text;
  for (std::size_t index = 0; index < std::min(count, limit); ++index)
    text += indented(under_verdict, label, line(index));
  if (count > limit) text += indented(under_verdict, label, fmt::format("... {} more (see --explain)", count - limit));
  return text;
}

std::string countermodel_text(const Kripke& model, bool whole) {
  const auto world_line = [&](std::size_t index) {
    const Kripke::World& world = model.worlds[index];
    std::string line = fmt::format("w{} {{{}}}", index, fmt::join(world.atoms, ", "));
    for (const auto& [action, target] : world.successors) line += fmt::format("  {} -> w{}", action, target);
    return line;
  };
  return fmt::format("{}countermodel of {}; the goal fails in w0:\n", under_verdict,
                     counted(model.worlds.size(), "world")) +
         listed("  ", model.worlds.size(), whole ? SIZE_MAX : worlds_shown, world_line);
}

// Whether the step is one more of the same, such as the passing of time, and the next one is too.
bool only_repeats(const Story& story, std::size_t index) {
  const auto repeats = [&](std::size_t at) {
    if (at == 0 || at >= story.steps.size() || story.loop == at) return false;
    const Story::Step& step = story.steps[at];
    const Story::Step& last = story.steps[at - 1];
    return step.number == last.number + 1 && step.title == last.title && step.pending() == last.pending() &&
           step.changes.empty() && step.remark.empty();
  };
  // One step alone takes less room than to say that it is left out.
  return repeats(index) && repeats(index + 1) && (repeats(index - 1) || repeats(index + 2));
}

bool is_shown(const Story& story, std::size_t index) {
  if (only_repeats(story, index)) return false;
  const bool starts_loop = story.loop && index >= *story.loop && index < *story.loop + last_steps_shown;
  return index < first_steps_shown || index + last_steps_shown >= story.steps.size() || starts_loop ||
         !story.steps[index].remark.empty();
}

// A step, after the gap or the start of a loop that lies between it and the step with the number `shown`.
std::string placed_step(const Story& story, std::size_t index, std::size_t shown, std::string_view indent, bool whole) {
  const Story::Step& step = story.steps[index];
  std::string text;
  if (const std::size_t gap = step.number - shown - 1; gap > 0) {
    bool same = gap <= index;
    for (std::size_t back = 1; same && back <= gap; ++back) same = only_repeats(story, index - back);
    text = indented(
        indent, "  ...  ",
        same ? fmt::format("{} more of the same", gap) : counted(gap, "more step") + (whole ? "" : " (see --explain)"));
  }
  if (story.loop == index) text += indented(indent, " loop  ", "the following steps repeat for ever");
  return text + step_text(step.number, step, indent);
}

std::string_view evidence_word(const Result& result) {
  return result.verdict == Verdict::refuted ? "counterexample" : "witness";
}

std::string loop_text(const Story& story, std::string_view indent) {
  return story.loop ? indented(indent, " loop  ", fmt::format("back to step {}", story.steps[*story.loop].number)) : "";
}

std::vector<std::string> shown_steps(const Story& story, std::string_view indent, bool every_step) {
  std::vector<std::string> texts;
  std::size_t shown = 0;
  for (std::size_t index = 0; index < story.steps.size(); ++index) {
    if (!every_step && !is_shown(story, index)) continue;
    texts.push_back(placed_step(story, index, shown, indent, every_step));
    shown = story.steps[index].number;
  }
  return texts;
}

// The path and the next one side by side, and under them their ends.
std::string twins_text(const Result& result, std::size_t path, std::string_view indent, bool every_step) {
  constexpr std::size_t label_width = 7;
  const auto cells = [&](std::size_t index) {
    const Story& story = result.stories[index];
    std::vector<std::string> texts = shown_steps(story, "", every_step);
    texts.insert(texts.begin(),
                 {fmt::format("path {}, of {}\n", index + 1, counted(story.length, "step")), start_text(story, "")});
    texts.push_back(loop_text(story, ""));
    return texts;
  };
  std::vector<std::string> left = cells(path);
  std::vector<std::string> right = cells(path + 1);
  left.resize(std::max(left.size(), right.size()));
  right.resize(left.size());
  std::string text =
      indented(indent, "", fmt::format("{}, paths {} and {} side by side:", evidence_word(result), path + 1, path + 2));
  for (std::size_t row = 0; row < left.size(); ++row) text += in_columns(indent, left[row], right[row], label_width);
  for (const std::size_t index : {path, path + 1}) {
    if (const std::vector<std::string>& lines = result.stories[index].ending; !lines.empty())
      text += indented(indent, fmt::format("end {:<3}", index + 1), fmt::format("{}", fmt::join(lines, "\n")));
  }
  return text;
}

std::string verdict_line(const Result& result, bool colour) {
  std::string verdict = fmt::format("{:9}", to_string(result.verdict));
  if (colour) {
    const int decided = result.verdict == result.goal.expected ? 32 : 31;
    verdict = fmt::format("\x1b[1;{}m{}\x1b[0m", result.verdict == Verdict::unknown ? 33 : decided, verdict);
  }
  std::vector<std::string> remarks;
  if (result.verdict != Verdict::unknown) {
    if (result.goal.expected != Verdict::proved) {
      remarks.emplace_back(result.verdict == result.goal.expected ? "as expected" : "but expected to be refuted");
    }
    if (std::string qualified = qualification(result); !qualified.empty()) remarks.push_back(std::move(qualified));
    remarks.emplace_back(result.certified ? "certified" : "not certified: Z3 and cvc5 agree");
    if (result.reused) remarks.back() += " by an earlier run's certificate";
    if (result.certified && result.checked_by.size() > 1) {
      remarks.push_back(
          fmt::format("cross-checked by {}", fmt::join(std::span(result.checked_by).subspan(1), " and ")));
    }
  }
  remarks.push_back(fmt::format("{:.2f} s", result.seconds));
  return fmt::format("{}{}  ({})\n", verdict, printable(result.goal.ref.name), fmt::join(remarks, ", "));
}

std::string premises_text(const Goal& goal, bool whole) {
  const std::size_t limit = whole ? SIZE_MAX : premises_shown;
  std::string text = listed("assuming: ", goal.assumptions.size(), limit,
                            [&](std::size_t index) { return to_string(goal.assumptions[index]); });
  const std::vector<std::string> fairness = goal.fairness();
  return text + listed("fairness: ", fairness.size(), limit, [&](std::size_t index) { return fairness[index]; });
}

std::string file_heading(const Model& model) {
  std::string heading = model.sources.front()->path();
  for (const auto& [name, value] : model.settings.parameters) heading += fmt::format(" -D {}={}", name, value);
  return printable(heading) + '\n';
}

std::string file_notes_text(const FileNotes& file) {
  std::string text;
  for (const std::string& note : file.notes) text += indented("", "note: ", note);
  if (file.undecided == 0) return text;
  return text + fmt::format("note: {} for vacuity and unused parts did not finish; --notes SECONDS gives them longer\n",
                            counted(file.undecided, "side check"));
}

}  // namespace

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::vector<std::string> change_lines(const Story::Step& step, std::size_t width) {
  std::vector<std::string> lines;
  for (const std::string& change : step.changes) {
    if (lines.empty() || lines.back().size() + change.size() >= width) {
      lines.push_back(change);
    } else {
      lines.back() += ", " + change;
    }
  }
  return lines;
}

std::string step_text(std::size_t number, const Story::Step& step, std::string_view indent) {
  std::string line = step.title;
  if (step.line > 0) line += fmt::format("  (line {})", step.line);
  const std::vector<std::string> changes = change_lines(step, step_width);
  const bool one_line = changes.size() == 1 && line.size() + changes.front().size() <= step_width;
  for (const std::string& part : changes) line += (one_line ? "  " : "\n  ") + part;
  if (!step.rest.empty()) line += "\n  then: " + step.pending();
  if (!step.remark.empty()) line += "\n  " + step.remark;
  return indented(indent, fmt::format("{:>5}. ", number), line);
}

std::string path_heading(const Result& result, std::size_t index) {
  const Story& story = result.stories[index];
  std::string heading = fmt::format("{} of {}", evidence_word(result), counted(story.length, "step"));
  if (result.stories.size() > 1) {
    heading += fmt::format(", path {} of {}", index + 1, result.stories.size());
    if (!story.title.empty()) heading += ", where " + story.title;
  }
  return heading + ':';
}

bool stands_beside_next(const Result& result, std::size_t index) {
  return index + 1 < result.stories.size() && result.stories[index + 1].twin == index &&
         (index == 0 || !stands_beside_next(result, index - 1));
}

std::string start_text(const Story& story, std::string_view indent) {
  return indented(indent, "start  ", fmt::format("{}", fmt::join(story.start, "\n")));
}

std::string steps_text(const Story& story, std::size_t begin, std::size_t end, std::string_view indent) {
  std::string text;
  for (std::size_t index = begin; index < end; ++index)
    text += placed_step(story, index, index == 0 ? 0 : story.steps[index - 1].number, indent, true);
  return text;
}

std::string ending_text(const Story& story, std::string_view indent) {
  std::string text = loop_text(story, indent);
  if (!story.ending.empty()) text += indented(indent, "  end  ", fmt::format("{}", fmt::join(story.ending, "\n")));
  return text;
}

std::string state_text(const std::vector<Story::Part>& state, std::string_view label) {
  std::vector<std::string> lines;
  for (const Story::Part& part : state) {
    if (part.facts.empty()) continue;
    lines.push_back(fmt::format("{}{}{}: {}", part.owner, part.owner.empty() ? "" : ", ", part.name,
                                fmt::join(part.facts, part.name == "plan" ? "; " : ", ")));
  }
  if (lines.empty()) lines.emplace_back(state.empty() ? "the trace is too long to keep this state" : "nothing holds");
  return indented("", label, fmt::format("{}", fmt::join(lines, "\n")));
}

std::string story_text(const Result& result, std::string_view indent, bool every_step) {
  std::string text;
  for (std::size_t path = 0; path < result.stories.size(); ++path) {
    if (stands_beside_next(result, path)) {
      text += twins_text(result, path++, indent, every_step);
      continue;
    }
    const Story& story = result.stories[path];
    if (result.stories.size() > 1) text += indented(indent, "", path_heading(result, path));
    const bool same_start = path > 0 && story.start == result.stories.front().start;
    text += same_start ? indented(indent, "start  ", "as in path 1") : start_text(story, indent);
    for (const std::string& step : shown_steps(story, indent, every_step)) text += step;
    text += ending_text(story, indent);
  }
  return text;
}

std::string qualification(const Result& result) {
  std::vector<std::string> parts;
  if (result.vacuity == Vacuity::vacuous) parts.emplace_back("vacuous");
  if (result.vacuity == Vacuity::open) parts.emplace_back("vacuity check did not finish");
  if (!result.goal.caveats.empty()) parts.push_back(counted(result.goal.caveats.size(), "caveat"));
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string result_text(const Result& result, const TextStyle& style) {
  const Goal& goal = result.goal;
  const bool refuted = result.verdict == Verdict::refuted;
  std::string text = verdict_line(result, style.colour);
  const auto add = [&](std::string_view label, std::string_view line) { text += indented(under_verdict, label, line); };
  if (!goal.description.empty()) add("claim: ", goal.description);
  if (const std::string statement = style.explain ? goal.statement() : ""; !statement.empty())
    add("formula: ", statement);
  if (result.verdict == Verdict::unknown) add("reason: ", result.reason);
  text += premises_text(goal, style.explain);
  for (const std::string& caveat : goal.caveats) add("caveat: ", caveat);
  if (!result.stories.empty() && (refuted || style.explain || style.witnesses)) {
    if (result.stories.size() == 1) add("", path_heading(result, 0));
    text += story_text(result, under_verdict, style.explain);
  }
  if (result.countermodel) text += countermodel_text(*result.countermodel, style.explain);
  if (style.explain || (refuted && (goal.arithmetic || result.stories.empty()))) {
    for (const std::string& line : result.explanation) add("", line);
  }
  for (const std::string& note : result.notes) add("note: ", note);
  if (!result.certificate_path.empty()) add("certificate: ", result.certificate_path.string());
  if (!result.write_failure.empty()) add("no certificate was kept: ", result.write_failure);
  if (style.statistics) {
    for (const auto& [name, count] : result.statistics) add("", fmt::format("{:>12}  {}", count, name));
  }
  return text;
}

std::string tally_text(std::span<const Result> results) {
  std::vector<std::string> parts;
  const auto vacuous = std::ranges::count(results, Vacuity::vacuous, &Result::vacuity);
  for (const Verdict verdict : {Verdict::proved, Verdict::refuted, Verdict::unknown}) {
    const auto count = std::ranges::count(results, verdict, &Result::verdict);
    if (count > 0) parts.push_back(fmt::format("{} {}", count, to_string(verdict)));
    if (verdict == Verdict::proved && vacuous > 0) parts.back() += fmt::format(" ({} vacuously)", vacuous);
  }
  if (parts.empty()) return "no goals";
  std::set<const Model*> models;
  std::size_t warnings = 0;
  for (const Result& result : results)
    warnings += models.insert(result.model).second ? result.model->warnings.size() : 0;
  return fmt::format("{}{}", fmt::join(parts, ", "), warnings == 0 ? "" : "; " + counted(warnings, "warning"));
}

std::string results_text(std::span<const Result> results, std::span<const FileNotes> files, const TextStyle& style) {
  std::string text;
  for (std::size_t index = 0; index < results.size(); ++index) {
    const Model* model = results[index].model;
    if (index == 0 || results[index - 1].model != model) text += file_heading(*model);
    text += result_text(results[index], style);
    if (index + 1 < results.size() && results[index + 1].model == model) continue;
    if (const auto file = std::ranges::find(files, model, &FileNotes::model); file != files.end()) {
      text += file_notes_text(*file);
    }
    text += '\n';
  }
  return text + tally_text(results) + '\n';
}

}  // namespace warrant::report
