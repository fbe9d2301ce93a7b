#include "report/bundle/view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "interpreters/language.hpp"
#include "report/bundle/escape.hpp"
#include "report/bundle/manifest.hpp"
#include "report/text.hpp"

namespace warrant::report {
namespace {

std::string size_text(std::size_t bytes) {
  const auto amount = static_cast<double>(bytes);
  if (bytes < 1000) return fmt::format("{} B", bytes);
  return bytes < 1'000'000 ? fmt::format("{:.1f} kB", amount / 1e3) : fmt::format("{:.1f} MB", amount / 1e6);
}

std::string language_title(const Model& model) {
  return language_of(*model.sources.front()).title;
}

Json pictures_view(const std::vector<Picture>& pictures) {
  Json list = Json::array();
  for (const Picture& picture : pictures)
    list.push_back({{"id", picture.id}, {"caption", picture.caption}, {"aside", picture.aside}});
  return list;
}

// Who confirmed a verdict, and what a reader must still take on trust.
Json assurance_view(const Result& result) {
  std::vector<std::string> solvers;
  for (const auto& [key, name] : {std::pair("z3", "Z3"), std::pair("cvc5", "cvc5")}) {
    if (std::ranges::count(result.checked_by, key) > 0) solvers.emplace_back(name);
  }
  const std::string both = fmt::format("{}", fmt::join(solvers, " and "));
  if (result.verdict == Verdict::unknown) return {{"brief", "nothing"}, {"checked", nullptr}, {"trusted", nullptr}};
  if (!result.certified) {
    return {{"brief", fmt::format("{} only", both)},
            {"checked", both + " agree. There is no certificate."},
            {"trusted", "the reader, the encoder, and that the two solvers are not both wrong"}};
  }
  std::string checked = "warrant-check accepted the certificate";
  if (result.by_evaluation) checked += " by evaluation";
  checked += solvers.empty() ? "." : fmt::format("; {} discharged its obligations again.", both);
  if (!result.stories.empty()) checked += " The language's interpreter replayed the trace.";
  solvers.insert(solvers.begin(), result.by_evaluation ? "checker, by evaluation" : "checker");
  return {{"brief", fmt::format("{}", fmt::join(solvers, ", "))},
          {"checked", checked},
          {"trusted", "the reader, the encoder and the checker"}};
}

class Viewer {
 public:
  explicit Viewer(Medium medium) : medium_(medium) {}

  [[nodiscard]] Json file(const FileEntry& entry) const {
    const Model& model = *entry.file->model;
    std::vector<std::string> parameters;
    parameters.reserve(model.settings.parameters.size());
    for (const auto& [name, value] : model.settings.parameters)
      parameters.push_back(fmt::format("{} = {}", name, value));
    std::vector<std::string> notes = entry.file->notes;
    if (entry.file->undecided > 0) {
      notes.push_back(counted(entry.file->undecided, "side check") + " for vacuity and unused parts did not finish");
    }
    const auto unasked = [](const GoalEntry& goal) {
      return goal.result->verdict == Verdict::proved && goal.result->vacuity == Vacuity::unasked;
    };
    if (std::ranges::any_of(entry.goals, unasked)) notes.emplace_back("the checks for vacuity were turned off");
    notes.insert(notes.end(), entry.omissions.begin(), entry.omissions.end());
    Json view = {{"id", entry.id},
                 {"name", std::filesystem::path(entry.sources.front()).filename().string()},
                 {"source", entry.sources.front()},
                 {"language", language_title(model)},
                 {"parameters", fmt::format("{}", fmt::join(parameters, ", "))},
                 {"warnings", texts(model.warning_lines(), limit(200, 30))},
                 {"warning_count", model.warnings.empty() ? "" : counted(model.warnings.size(), "warning")},
                 {"notes", texts(notes, limit(200, 30))},
                 {"pictures", pictures_view(entry.pictures)},
                 {"goals", Json::array()},
                 {"sources", Json::array()}};
    for (const GoalEntry& goal_entry : entry.goals) view["goals"].push_back(goal(goal_entry, entry));
    for (std::size_t index = 0; index < model.sources.size(); ++index) view["sources"].push_back(listing(entry, index));
    return view;
  }

 private:
  [[nodiscard]] std::size_t limit(std::size_t on_screen, std::size_t on_paper) const {
    return medium_ == Medium::html ? on_screen : on_paper;
  }

  [[nodiscard]] std::string code(const std::string& text) const {
    return medium_ == Medium::html ? html_text(abridged(text, 10'000)) : latex_code(text);
  }

  // Messages quote pieces of the source between backticks.
  [[nodiscard]] std::string prose(const std::string& text) const {
    const bool html = medium_ == Medium::html;
    const auto plain = html ? html_text : latex_text;
    const std::string line = abridged(text, 3000);
    std::string markup;
    std::size_t from = 0;
    for (std::size_t open = line.find('`'); open != std::string::npos; open = line.find('`', from)) {
      const std::size_t close = line.find('`', open + 1);
      if (close == std::string::npos) break;
      markup += plain(line.substr(from, open - from)) + (html ? "<code>" : "\\texttt{");
      markup += code(line.substr(open + 1, close - open - 1)) + (html ? "</code>" : "}");
      from = close + 1;
    }
    return markup + plain(line.substr(from));
  }

  [[nodiscard]] Json texts(std::vector<std::string> lines, std::size_t most) const {
    if (lines.size() > most) {
      lines[most] = fmt::format("… and {} more", lines.size() - most);
      lines.resize(most + 1);
    }
    Json list = Json::array();
    for (const std::string& line : lines)
      list.push_back({{"prose", prose(line)}, {"code", code(line)}, {"first", list.empty()}});
    return list;
  }

  static std::string listing_id(const FileEntry& entry, const SourcePtr& source) {
    const std::vector<SourcePtr>& sources = entry.file->model->sources;
    return fmt::format("{}:{}", entry.id, std::ranges::find(sources, source) - sources.begin());
  }

  [[nodiscard]] Json listing(const FileEntry& entry, std::size_t index) const {
    const SourcePtr& source = entry.file->model->sources[index];
    const std::size_t count = source->text().empty() ? 0 : source->line(source->text().size() - 1);
    const std::size_t shown = std::min(count, limit(5000, 300));
    Json lines = Json::array();
    for (std::size_t number = 1; number <= shown; ++number) {
      lines.push_back({{"number", number}, {"code", code(std::string(source->line_text(number)))}});
    }
    return {{"id", listing_id(entry, source)},
            {"path", entry.sources[index]},
            {"lines", std::move(lines)},
            {"more", count > shown ? counted(count - shown, "more line") : ""}};
  }

  [[nodiscard]] Json trace(const Result& result, const FileEntry& file_entry) const {
    const Story& story = result.stories.front();
    const std::size_t length = result.trace->moves.size();
    const std::size_t loop = result.trace->loop_start.value_or(SIZE_MAX);
    const std::size_t shown = std::min(story.steps.size(), limit(1000, 30));
    Json steps = Json::array();
    for (std::size_t index = 0; index < shown; ++index) {
      const Story::Step& step = story.steps[index];
      const Span span = step.spans.empty() ? Span() : step.spans.front();
      steps.push_back(
          {{"number", index + 1},
           {"title_prose", prose(step.title)},
           {"listing", span.source ? listing_id(file_entry, span.source) : ""},
           {"line", span.source ? Json(span.line()) : Json()},
           {"last_line", span.source ? Json(span.source->line(std::max(span.end, span.begin + 1) - 1)) : Json()},
           {"changes", texts(change_lines(step, 40), limit(200, 12))},
           {"rest", step.rest},
           {"in_loop", index >= loop},
           {"starts_loop", index == loop}});
    }
    return {{"kind", result.verdict == Verdict::refuted ? "Counterexample" : "Witness"},
            {"length", counted(length, "step")},
            {"listing", listing_id(file_entry, file_entry.file->model->sources.front())},
            {"start", texts(story.start, limit(200, 12))},
            {"steps", std::move(steps)},
            {"more", length > shown ? counted(length - shown, "more step") : ""},
            {"loop", result.trace->loop_start ? Json(loop + 1) : Json()},
            {"ending", texts(story.ending, limit(200, 12))}};
  }

  [[nodiscard]] Json goal(const GoalEntry& entry, const FileEntry& file_entry) const {
    const Result& result = *entry.result;
    const Goal& goal = result.goal;
    const std::size_t shown = std::min(goal.assumptions.size(), limit(200, 20));
    Json assumptions = Json::array();
    for (std::size_t index = 0; index < shown; ++index)
      assumptions.push_back({{"math", typeset(goal.assumptions[index], medium_)}});
    std::vector<std::string> fairness;
    if (goal.system) {
      for (const Fairness& pair : goal.system->fairness) fairness.push_back(pair.text);
    }
    const bool expected_refuted = goal.expected == Verdict::refuted;
    return {{"id", entry.id},
            {"name", goal.ref.name},
            {"verdict", to_string(result.verdict)},
            {"qualification", qualification(result)},
            {"vacuous", result.vacuity == Vacuity::vacuous},
            {"caveats", texts(goal.caveats, limit(200, 20))},
            {"expectation", expected_refuted ? "The source expects this goal to be refuted." : ""},
            {"reason", result.reason},
            {"description", goal.description.substr(0, goal.description.find_last_not_of('.') + 1)},
            {"math", goal.formula == nullptr ? "" : typeset(goal.formula, medium_)},
            {"assumptions", std::move(assumptions)},
            {"more_assumptions", goal.assumptions.size() > shown ? Json(goal.assumptions.size() - shown) : Json()},
            {"fairness", texts(fairness, limit(200, 20))},
            {"notes", texts(result.notes, limit(200, 20))},
            {"explanation", texts(result.explanation, limit(500, 16))},
            {"seconds", fmt::format("{:.3f}", result.seconds)},
            {"steps", result.trace ? Json(result.trace->moves.size()) : Json()},
            {"worlds", result.countermodel ? counted(result.countermodel->worlds.size(), "world") : ""},
            {"assurance", assurance_view(result)},
            {"certificate", entry.certificate},
            {"size", result.certified ? size_text(result.certified->text().size()) : ""},
            {"trace", result.stories.empty() ? Json() : trace(result, file_entry)},
            {"pictures", pictures_view(entry.pictures)}};
  }

  Medium medium_;
};

}  // namespace

Json view_of(const Contents& contents, Medium medium) {
  Json view = {{"title", contents.title},
               {"tally", tally_text(contents.results)},
               {"goal_count", contents.results.size()},
               {"totals", Json::array()},
               {"versions", Json::array()},
               {"files", Json::array()}};
  for (const Verdict verdict : {Verdict::proved, Verdict::refuted, Verdict::unknown}) {
    view["totals"].push_back(
        {{"verdict", to_string(verdict)}, {"count", std::ranges::count(contents.results, verdict, &Result::verdict)}});
  }
  for (const auto& [name, version] : versions()) view["versions"].push_back({{"name", name}, {"version", version}});
  for (const FileEntry& file : contents.files) view["files"].push_back(Viewer(medium).file(file));
  return view;
}

}  // namespace warrant::report
