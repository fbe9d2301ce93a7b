#include "prover/probes.hpp"

#include <tbb/info.h>

#include <algorithm>
#include <ranges>

#include "prover/watchdog.hpp"

namespace warrant {
namespace {

// Asks a few questions at a time, one for each thread, and each only once.
class Prober {
 public:
  Prober(Model& model, ProveOptions options, double seconds)
      : model_(&model), options_(std::move(options)), deadline_(processor_seconds() + seconds) {
    // The time is the processor's, so more threads would only leave each question less.
    constexpr unsigned most_threads = 4;
    const auto cores = static_cast<unsigned>(tbb::info::default_concurrency());
    options_.jobs = std::min(options_.jobs > 0 ? options_.jobs : cores, most_threads);
    options_.out.clear();
    options_.cross_check = false;
    options_.processor_time = true;
  }

  // Asks the first few, and drops them from the list.
  void ask_some(std::span<const Probe>& probes, double most_seconds) {
    std::vector<GoalRef> questions;
    for (; !probes.empty() && questions.size() < options_.jobs; probes = probes.subspan(1)) {
      const GoalRef& question = probes.front().question;
      if (answers_.try_emplace({question.name, question.query}, Verdict::unknown).second) questions.push_back(question);
    }
    // They may not take all of the time that is left.
    const auto count = static_cast<double>(questions.size());
    options_.timeout = count * std::min(most_seconds, (deadline_ - processor_seconds()) / (count + 1));
    if (options_.timeout <= 0 || options_.interrupt.stop_requested()) return;
    const std::vector<Result> results = prove(*model_, questions, options_);
    for (std::size_t i = 0; i < results.size(); ++i)
      answers_[{questions[i].name, questions[i].query}] = results[i].verdict;
  }

  void add_notes(std::span<const Probe> asked, std::vector<std::string>& notes) const {
    for (const Probe& probe : asked) {
      if (answers_.at({probe.question.name, probe.question.query}) == probe.when) notes.push_back(probe.note);
    }
  }

  [[nodiscard]] std::size_t undecided() const {
    return static_cast<std::size_t>(std::ranges::count(std::views::values(answers_), Verdict::unknown));
  }

 private:
  Model* model_;
  ProveOptions options_;
  double deadline_;
  std::map<std::pair<std::string, std::string>, Verdict> answers_;
};

}  // namespace

double default_probe_seconds(const Model& model, std::span<const Result> results) {
  double spent = 0;
  for (const Result& result : results) {
    if (result.model == &model && result.verdict != Verdict::unknown) spent += result.seconds;
  }
  return 0.2 + spent / 10;
}

FileNotes ask_probes(Model& model, std::span<Result> results, ProveOptions options, double seconds) {
  Prober prober(model, std::move(options), seconds);
  std::vector<std::pair<Result*, std::vector<Probe>>> by_goal;
  std::vector<Probe> about_goals;
  for (Result& result : results) {
    if (result.model != &model || result.verdict == Verdict::unknown) continue;
    const std::vector<Probe>& probes = by_goal.emplace_back(&result, model.probes(result.goal, result.verdict)).second;
    about_goals.insert(about_goals.end(), probes.begin(), probes.end());
  }
  for (std::span<const Probe> open = about_goals; !open.empty();) prober.ask_some(open, seconds);
  for (const auto& [result, probes] : by_goal) prober.add_notes(probes, result->notes);

  // A large file has a question for each of its rules. Once the first few show that the time will not do, they stop.
  const std::vector<Probe> probes = model.file_probes();
  const double start = processor_seconds();
  const double trial = seconds / 10;
  std::span<const Probe> open = probes;
  while (!open.empty()) {
    const double spent = processor_seconds() - start;
    const bool many = open.size() > 50;
    const auto asked = static_cast<double>(probes.size() - open.size());
    if (many && spent >= trial && spent * static_cast<double>(probes.size()) > 2 * seconds * asked) break;
    prober.ask_some(open, many ? trial : seconds);
  }
  FileNotes file{&model, {}, prober.undecided() + open.size()};
  prober.add_notes(std::span(probes).first(probes.size() - open.size()), file.notes);
  return file;
}

}  // namespace warrant
