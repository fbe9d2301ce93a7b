// A question about a proof has time of its own, so that finding a doubt does not depend on what else the file holds.
// All other questions share the time until one deadline.
#include "api/probes.hpp"

#include <algorithm>
#include <cmath>

#include "api/prober.hpp"

namespace warrant {
namespace {

// A goal may have thousands of implications. None is begun once they have taken this many allowances together.
constexpr double most_allowances = 3;
// One finding settles the verdict's line, so the further ones are sought only while they come cheaply.
constexpr double seconds_for_further_findings = 0.05;

// A result and its side questions.
struct Subject {
  Result* result;
  std::vector<Probe> probes = {};
  bool listed = true;  // false if the language could not put them all
};

// How far the questions about one proof have got.
struct Scrutiny {
  const Subject* subject;
  double allowance;  // seconds for each question
  std::span<const Probe> unasked;
  double spent = 0;
};

std::vector<Subject> subjects_of(const InterpretedModel& model, std::span<Result> results) {
  std::vector<Subject> subjects;
  for (Result& result : results) {
    if (result.model != &model || result.verdict == Verdict::unknown) continue;
    Subject& subject = subjects.emplace_back(&result);
    try {
      subject.probes = model.probes(result.goal, result.verdict);
    } catch (const LimitError&) {
      subject.listed = false;
    }
    std::ranges::stable_partition(subject.probes, &Probe::vacuity);
  }
  return subjects;
}

Vacuity vacuity_of(const Subject& subject, const Prober& prober) {
  bool open = !subject.listed;
  for (const Probe& probe : subject.probes) {
    if (!probe.vacuity) continue;
    if (prober.answer(probe) == probe.when) return Vacuity::vacuous;
    open = open || prober.answer(probe) == Verdict::unknown;
  }
  return open ? Vacuity::open : Vacuity::none;
}

void add_notes(std::span<const Probe> probes, const Prober& prober, std::vector<std::string>& notes,
               bool caveats = false) {
  for (const Probe& probe : probes) {
    if (probe.caveat != caveats) continue;
    if (prober.answer(probe) == probe.when && std::ranges::count(notes, probe.note) == 0) notes.push_back(probe.note);
  }
}

// The next few questions about each proof, all at once. Returns whether there were any.
bool ask_in_own_time(Prober& prober, std::span<Scrutiny> proofs, double allowance) {
  std::vector<GoalRef> questions;
  std::vector<Scrutiny*> askers;
  for (Scrutiny& proof : proofs) {
    if (proof.spent >= most_allowances * proof.allowance) continue;
    if (proof.spent >= seconds_for_further_findings && vacuity_of(*proof.subject, prober) == Vacuity::vacuous) continue;
    std::ranges::move(prober.draw(proof.unasked), std::back_inserter(questions));
    askers.resize(questions.size(), &proof);
  }
  if (questions.empty()) return false;
  const double start = processor_seconds();
  const std::vector<Result> results = prober.ask(questions, allowance * prober.threads());
  // The round's processor time, which includes building the questions, is charged by the share that each took.
  double total = 0;
  for (const Result& result : results) total += result.seconds;
  const double rate = total > 0 ? (processor_seconds() - start) / prober.threads() / total : 0;
  for (std::size_t i = 0; i < results.size(); ++i) askers[i]->spent += rate * results[i].seconds;
  return true;
}

// Asks the first few, and drops them from the list. They may not take all of the time that is left.
void ask_in_shared_time(Prober& prober, std::span<const Probe>& probes, double deadline, double most_seconds) {
  const std::vector<GoalRef> questions = prober.draw(probes);
  const auto count = static_cast<double>(questions.size());
  const double seconds = count * std::min(most_seconds, (deadline - processor_seconds()) / (count + 1));
  if (seconds > 0 && !prober.interrupted()) prober.ask(questions, seconds);
}

void ask_about_proofs(Prober& prober, std::span<const Subject> subjects, double least_allowance) {
  std::map<double, std::vector<Scrutiny>> by_allowance;
  for (const Subject& subject : subjects) {
    if (subject.result->verdict != Verdict::proved) continue;
    const double allowance = std::max({1.0, subject.result->seconds, least_allowance});
    by_allowance[std::ceil(allowance)].push_back({&subject, allowance, subject.probes});
  }
  for (auto& [allowance, proofs] : by_allowance) {
    while (!prober.interrupted() && ask_in_own_time(prober, proofs, allowance)) continue;
  }
}

// Returns the deadline, put back by the time that the proofs' questions took.
double annotate(Prober& prober, std::span<const Subject> subjects, double deadline, double least_allowance) {
  std::vector<Probe> all;
  std::vector<Probe> about_refutations;
  for (const Subject& subject : subjects) {
    std::ranges::copy(subject.probes, std::back_inserter(all));
    if (subject.result->verdict == Verdict::refuted)
      std::ranges::copy(subject.probes, std::back_inserter(about_refutations));
  }
  prober.dismiss(all, deadline);
  const double start = processor_seconds();
  ask_about_proofs(prober, subjects, least_allowance);
  deadline += processor_seconds() - start;
  for (std::span<const Probe> open = about_refutations; !open.empty();)
    ask_in_shared_time(prober, open, deadline, HUGE_VAL);
  for (const Subject& subject : subjects) {
    add_notes(subject.probes, prober, subject.result->notes);
    add_notes(subject.probes, prober, subject.result->goal.caveats, true);
    if (subject.result->verdict == Verdict::proved) subject.result->vacuity = vacuity_of(subject, prober);
  }
  return deadline;
}

// A large file has a question for each of its rules. Once the first few show that the time will not do, they stop.
// Returns how many were left.
std::size_t ask_about_file(Prober& prober, std::vector<Probe> probes, double deadline, double seconds) {
  prober.dismiss(probes, deadline);
  std::erase_if(probes, [&](const Probe& probe) { return prober.has_met(probe); });
  const double start = processor_seconds();
  const double trial = seconds / 10;
  std::span<const Probe> open = probes;
  while (!open.empty()) {
    const double spent = processor_seconds() - start;
    const bool many = open.size() > 50;
    const auto asked = static_cast<double>(probes.size() - open.size());
    if (many && spent >= trial && spent * static_cast<double>(probes.size()) > 2 * seconds * asked) break;
    ask_in_shared_time(prober, open, deadline, many ? trial : seconds);
  }
  return open.size();
}

double default_seconds(const Model& model, std::span<const Result> results) {
  double spent = 0;
  for (const Result& result : results) {
    if (result.model == &model && result.verdict != Verdict::unknown) spent += result.seconds;
  }
  return 0.2 + spent / 10;
}

}  // namespace

void ask_about_goals(InterpretedModel& model, std::span<Result> results, const ProveOptions& options,
                     std::optional<double> seconds) {
  Prober prober(model, options);
  const double deadline = processor_seconds() + seconds.value_or(default_seconds(model, results));
  annotate(prober, subjects_of(model, results), deadline, seconds.value_or(0));
}

FileNotes ask_probes(InterpretedModel& model, std::span<Result> results, const ProveOptions& options,
                     std::optional<double> given) {
  Prober prober(model, options);
  const double seconds = given.value_or(default_seconds(model, results));
  double deadline = processor_seconds() + seconds;
  // The goals matter most, so they have the first claim on the time.
  deadline = annotate(prober, subjects_of(model, results), deadline, given.value_or(0));
  const std::vector<Probe> probes = model.file_probes();
  const std::size_t unasked = ask_about_file(prober, probes, deadline, seconds);
  FileNotes file{&model, {}, prober.undecided() + unasked};
  add_notes(probes, prober, file.notes);
  return file;
}

}  // namespace warrant
