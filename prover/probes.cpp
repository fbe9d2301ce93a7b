#include "prover/probes.hpp"

#include <algorithm>
#include <ranges>

#include "prover/rehearsal.hpp"
#include "prover/threads.hpp"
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
    options_.jobs = std::min(thread_count(options_.jobs), most_threads);
    options_.out.clear();
    options_.cross_check = false;
    options_.processor_time = true;
  }

  // Answers those that a random walk shows to need no note. A few are better asked at once.
  void dismiss(std::span<const Probe> probes) {
    if (probes.size() < 8) return;
    const std::vector<Goal> goals = rehearsable(probes);
    const double seconds = (deadline_ - processor_seconds()) / 2;
    if (goals.empty() || seconds <= 0) return;
    Watchdog(options_).run({seconds}, [&](const std::stop_token& stop) {
      std::vector<bool> failed;
      with_threads(options_.jobs, [&] { failed = rehearse(goals, {.stop = stop}); });
      for (std::size_t i = 0; i < goals.size(); ++i) {
        if (failed[i]) answers_[{goals[i].ref.name, goals[i].ref.query}] = Verdict::refuted;
      }
    });
  }

  [[nodiscard]] std::vector<Probe> unanswered(std::vector<Probe> probes) const {
    std::erase_if(probes, [&](const Probe& probe) {
      return answers_.contains({probe.question.name, probe.question.query});
    });
    return probes;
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

  void add_notes(std::span<const Probe> probes, std::vector<std::string>& notes) const {
    for (const Probe& probe : probes) {
      const auto answer = answers_.find({probe.question.name, probe.question.query});
      if (answer != answers_.end() && answer->second == probe.when) notes.push_back(probe.note);
    }
  }

  [[nodiscard]] std::size_t undecided() const {
    return static_cast<std::size_t>(std::ranges::count(std::views::values(answers_), Verdict::unknown));
  }

 private:
  // It stops building them once few fit, or a third of the time is gone.
  std::vector<Goal> rehearsable(std::span<const Probe> probes) {
    const double until = processor_seconds() + (deadline_ - processor_seconds()) / 3;
    std::vector<Goal> goals;
    std::size_t unfit = 0;
    for (const Probe& probe : probes) {
      if (unfit > goals.size() + 4 || processor_seconds() > until) break;
      if (probe.when != Verdict::proved) continue;
      Task task = make_task(*model_, probe.question);
      if (task.obstacle.empty() && can_rehearse(task.goal) && !model_->doubt(task.goal, Verdict::refuted)) {
        goals.push_back(std::move(task.goal));
      } else {
        ++unfit;
      }
    }
    return goals;
  }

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
  // These matter most, so they have the first claim on the time.
  prober.dismiss(about_goals);
  for (std::span<const Probe> open = about_goals; !open.empty();) prober.ask_some(open, seconds);
  for (const auto& [result, probes] : by_goal) prober.add_notes(probes, result->notes);

  const std::vector<Probe> about_file = model.file_probes();
  prober.dismiss(about_file);
  // A large file has a question for each of its rules. Once the first few show that the time will not do, they stop.
  const std::vector<Probe> probes = prober.unanswered(about_file);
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
  prober.add_notes(about_file, file.notes);
  return file;
}

}  // namespace warrant
