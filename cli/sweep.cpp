#include "cli/sweep.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

namespace warrant::cli {
namespace {

constexpr long max_sizes = 1000;
// A sweep goes on until a size is too hard, so it needs a limit.
constexpr double usual_sweep_timeout = 10;

std::string sweep_cell(const Result& result) {
  if (result.verdict == Verdict::unknown) return "unknown";
  const std::string qualified = report::qualification(result);
  return fmt::format("{} {:.2f} s{}", to_string(result.verdict), result.seconds,
                     qualified.empty() ? "" : " (" + qualified + ')');
}

// A column for each goal. A goal is told in full where its verdict first changes to one that is not expected.
class SweepTable {
 public:
  explicit SweepTable(Section& section) : section_(section) {}

  [[nodiscard]] bool is_dropped(const std::string& goal) const {
    return latest_.contains(goal) && latest_.at(goal) == Verdict::unknown;
  }

  void add_row(const std::string& size, std::vector<Result> results) {
    section_.rows.push_back({{size}});
    for (Result& result : results) {
      const std::string name = result.goal.ref.name;
      const auto place = std::find(section_.columns.begin() + 1, section_.columns.end(), name);
      const auto column = static_cast<std::size_t>(place - section_.columns.begin());
      if (place == section_.columns.end()) section_.columns.push_back(name);
      for (std::vector<Section::Cell>& row : section_.rows) row.resize(section_.columns.size());
      const Verdict verdict = latest_[name] = result.verdict;
      const bool unexpected = verdict != result.goal.expected;
      (verdict == Verdict::unknown ? section_.undecided : section_.fault) |= unexpected;
      const bool told = unexpected && seen_.emplace(name, verdict).second;
      section_.rows.back()[column] = {sweep_cell(result), section_.cite(std::move(result), told)};
    }
  }

 private:
  Section& section_;
  std::map<std::string, Verdict> latest_;
  std::set<std::pair<std::string, Verdict>> seen_;
};

}  // namespace

Sweep::Sweep(const std::string& option) {
  const std::size_t equals = std::min(option.find('='), option.size());
  parameter_ = option.substr(0, equals);
  std::istringstream parts(option.substr(std::min(equals + 1, option.size())));
  const auto refuse_option = [&] {
    refuse({}, "`{}` is no sweep", "write --sweep n=2..20 or --sweep n=10,20,50", option);
  };
  for (std::string part; std::getline(parts, part, ',');) {
    std::istringstream words(part);
    int first = 0;
    words >> first;
    int last = first;
    if (words.good() && words.get() == '.' && words.get() == '.') words >> last;
    if (words.fail() || !words.eof() || first < 0 || last < first) refuse_option();
    if (last - first + std::ssize(sizes_) >= max_sizes) refuse({}, "a sweep has at most {} sizes", "", max_sizes);
    for (long size = first; size <= last; ++size) {
      if (std::ranges::count(sizes_, std::to_string(size)) == 0) sizes_.push_back(std::to_string(size));
    }
  }
  if (parameter_.empty() || sizes_.empty()) refuse_option();
}

Option Sweep::option(std::string& text) {
  return {"--sweep", &text, "Prove the goals at each size in turn, until they are undecided", "NAME=LOW..HIGH"};
}

std::vector<SourceCall> Sweep::applied_to(const std::vector<SourceCall>& calls, const CommonOptions& common) const {
  std::vector<SourceCall> chosen;
  for (SourceCall call : calls) {
    if (!call.settings.parameters.emplace(parameter_, sizes_.front()).second)
      refuse({}, "both -D and --sweep set `{}`", "", parameter_);
    // A file by itself says why it cannot take the parameter.
    if (calls.size() == 1 || common.parameters_of(call.file).contains(parameter_)) chosen.push_back(std::move(call));
  }
  if (chosen.empty()) refuse({}, "no file has a parameter `{}`", "define it under `Domains:`", parameter_);
  return chosen;
}

Section Sweep::run(SourceCall call, CommonOptions common) {
  const CommonOptions reading = common;
  if (common.timeout == 0) common.timeout = usual_sweep_timeout;
  Section section{"sweep",
                  nullptr,
                  fmt::format("Sweep over `{}`", parameter_),
                  fmt::format("Each goal has {} s at each size, and is dropped once it is undecided.", common.timeout),
                  {parameter_}};
  SweepTable table(section);
  std::set<std::string> warned;
  for (const std::string& size : sizes_) {
    call.settings.parameters[parameter_] = size;
    try {
      models_.push_back(reading.load_quietly(call));
    } catch (const InputError& error) {
      if (section.rows.empty()) throw;
      section.summary += fmt::format(" It ends at {} = {}: {}", parameter_, size, warning_line(error.diagnostics()[0]));
      section.undecided = true;
      break;
    }
    InterpretedModel* const model = models_.back().get();
    if (section.model == nullptr) section.model = model;
    for (const Diagnostic& warning : model->warnings) {
      if (warned.insert(warning_line(warning)).second) print_diagnostics({&warning, 1});
    }
    std::vector<Task> tasks = common.tasks(std::span(models_).last(1));
    std::erase_if(tasks, [&](const Task& task) { return table.is_dropped(task.ref.name); });
    if (tasks.empty()) break;
    std::vector<Result> results = common.prove(std::move(tasks));
    files.push_back(common.add_notes({&model, 1}, results).front());
    table.add_row(size, std::move(results));
    if (interrupt_token().stop_requested()) break;
  }
  return section;
}

}  // namespace warrant::cli
