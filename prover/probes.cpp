#include "prover/probes.hpp"

#include <algorithm>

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

  const auto ask = [&](const Probe& probe, double most_seconds, std::vector<std::string>& notes) {
    const auto [answer, fresh] = answers.try_emplace({probe.question.name, probe.question.query}, Verdict::unknown);
    // No one question may take all of the time that is left.
    options.timeout = std::min(most_seconds, (deadline - processor_seconds()) / 2);
    if (fresh && options.timeout > 0 && !options.interrupt.stop_requested()) {
      answer->second = prove(model, {probe.question}, options).front().verdict;
    }
    if (answer->second == probe.when) notes.push_back(probe.note);
    if (fresh && answer->second == Verdict::unknown) ++file.undecided;
  };
  for (Result& result : results) {
    if (result.model != &model || result.verdict == Verdict::unknown) continue;
    for (const Probe& probe : model.probes(result.goal, result.verdict)) ask(probe, seconds, result.notes);
  }

  // A large file has a question for each of its rules. Once the first few show that the time will not do, they stop.
  const std::vector<Probe> probes = model.file_probes();
  const double start = processor_seconds();
  const double trial = seconds / 10;
  for (std::size_t asked = 0; asked < probes.size(); ++asked) {
    const double spent = processor_seconds() - start;
    const bool many = probes.size() - asked > 50;
    if (many && spent >= trial &&
        spent * static_cast<double>(probes.size()) > 2 * seconds * static_cast<double>(asked)) {
      file.undecided += probes.size() - asked;
      break;
    }
    ask(probes[asked], many ? trial : seconds, file.notes);
  }
  return file;
}

}  // namespace warrant
