#include "prover/probes.hpp"

#include "prover/watchdog.hpp"

namespace warrant {

double default_probe_seconds(const Model& model, std::span<const Result> results) {
  double spent = 0;
  for (const Result& result : results) {
    if (result.model == &model && result.verdict != Verdict::unknown) spent += result.seconds;
  }
  return 0.2 + spent / 10;
}

FileNotes ask_probes(Model& model, std::span<Result> results, ProveOptions options, double seconds) {
  options.out.clear();
  options.cross_check = false;
  options.processor_time = true;
  const double deadline = processor_seconds() + seconds;
  std::map<std::pair<std::string, std::string>, Verdict> answers;
  FileNotes file{&model};

  const auto ask = [&](const std::vector<Probe>& probes, std::vector<std::string>& notes) {
    for (const Probe& probe : probes) {
      const auto [answer, fresh] = answers.try_emplace({probe.question.name, probe.question.query}, Verdict::unknown);
      // No one question may take all of the time that is left.
      options.timeout = (deadline - processor_seconds()) / 2;
      if (fresh && options.timeout > 0 && !options.interrupt.stop_requested()) {
        answer->second = prove(model, {probe.question}, options).front().verdict;
      }
      if (answer->second == probe.when) notes.push_back(probe.note);
      if (fresh && answer->second == Verdict::unknown) ++file.undecided;
    }
  };
  for (Result& result : results) {
    if (result.model != &model || result.verdict == Verdict::unknown) continue;
    ask(model.probes(result.goal, result.verdict), result.notes);
  }
  ask(model.file_probes(), file.notes);
  return file;
}

}  // namespace warrant
