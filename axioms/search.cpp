#include "axioms/search.hpp"

#include <algorithm>

#include "api/files.hpp"
#include "api/watchdog.hpp"
#include "axioms/small_programs.hpp"
#include "encoders/language.hpp"

namespace warrant::axioms {
namespace {

// Reading the clock costs as much as evaluating an instance.
constexpr std::size_t polls_for_each_look = 64;
// One schema gets this part of the budget that is left for one size, unless it is the last one.
constexpr double share_of_budget = 1.0 / 3;

bool is_refuted(const Instance& instance, agents::InterpretedProgram& program, const ProveOptions& proving) {
  return prove(program, {{"suspect.1", to_string(instance.formula)}}, aside(proving))[0].verdict == Verdict::refuted;
}

DecidedInstance decide_least(const Instance& instance, const Row& row, agents::InterpretedProgram& program,
                             Instances& instances, const ProveOptions& proving) {
  const std::string formula = to_string(instance.formula);
  Result result = std::move(prove(program, {{row.schema->name + ".least", formula}}, proving)[0]);
  result.goal.description = formula;
  return {std::move(result), formula, {}, instances.substitution(instance), instance.size()};
}

class FrameSearch {
 public:
  FrameSearch(agents::InterpretedProgram& program, Instances& instances, const SearchOptions& search,
              const ProveOptions& proving)
      : program_(program), instances_(instances), search_(search), proving_(proving) {}

  void sweep(std::vector<Inquiry*> open) {
    for (std::size_t size = 0; size <= search_.size && search_.budget > 0 && !open.empty(); ++size) {
      if (search_.progress) search_.progress(fmt::format("evaluating the instances of size {}", size));
      std::vector<Inquiry*> further;
      for (Inquiry* inquiry : open) {
        const bool last = further.empty() && inquiry == open.back();
        if (sweep(*inquiry, size, last ? 1 : share_of_budget)) further.push_back(inquiry);
      }
      open = std::move(further);
    }
  }

  // A sample of states, or of instances, may have missed a smaller failure.
  void shrink(Inquiry& inquiry) {
    for (bool smaller = true; smaller;) {
      const std::vector<Instance> candidates = instances_.simpler(*inquiry.failure);
      const auto found =
          std::ranges::find_if(candidates, [&](const Instance& next) { return is_refuted(next, program_, proving_); });
      smaller = found != candidates.end();
      if (smaller) inquiry.failure = *found;
    }
  }

 private:
  // Whether the next size is worth a try.
  bool sweep(Inquiry& inquiry, std::size_t size, double share) {
    if (inquiry.failure && inquiry.failure->size() <= size) return false;
    Row::Evaluation& evaluation = inquiry.row->evaluation;
    try {
      const Worlds& worlds = instances_.worlds(poll_for(proving_, deadline_));
      evaluation.states = worlds.core().count();
      evaluation.all_states = worlds.exhaustive();
      const double now = processor_seconds();
      const auto confirm = [&](const Instance& suspect) { return is_refuted(suspect, program_, proving_); };
      Instances::Sweep found = instances_.sweep(inquiry.forms, size, confirm, evaluation.instances,
                                                poll_for(proving_, now + share * (deadline_ - now)));
      if (found.failure) {
        inquiry.failure = std::move(found.failure);
        return false;
      }
      if (!found.complete) throw LimitError("there are too many");
      evaluation.size = size;
      return inquiry.has_frames;
    } catch (const Stopped&) {
      evaluation.stopped_by = reason_to_stop(proving_).empty() ? "the budget ran out" : "the run was stopped";
    } catch (const LimitError& limit) {
      evaluation.stopped_by = limit.what();
    }
    return false;
  }

  agents::InterpretedProgram& program_;
  Instances& instances_;
  const SearchOptions& search_;
  const ProveOptions& proving_;
  double deadline_ = processor_seconds() + search_.budget;
};

// A generated program, read. It is so small that its worlds are exhaustive, and evaluation is exact.
class Trial {
 public:
  Trial(const std::string& path, const std::string& text)
      : program(read_as<agents::InterpretedProgram>(Source::from_text(path, text), {})), instances(*program) {}

  std::unique_ptr<agents::InterpretedProgram> program;
  Instances instances;

  std::optional<Instance> failure(const Forms& forms, std::size_t largest, std::size_t& count, const Poll& poll) {
    for (std::size_t size = 0; size <= largest; ++size) {
      Instances::Sweep found = instances.sweep(
          forms, size, [](const Instance&) { return true; }, count, poll);
      if (found.failure) return std::move(found.failure);
    }
    return std::nullopt;
  }
};

class ProgramSearch {
 public:
  ProgramSearch(Table& table, const SearchOptions& search, const ProveOptions& proving)
      : table_(table), proving_(proving), size_(std::min(search.size, size_for_small_programs)) {}

  void attempt(const SmallProgram& program, std::span<Inquiry* const> inquiries) {
    trials_.clear();
    for (Inquiry* inquiry : inquiries) {
      if (inquiry->row->breaker) continue;
      std::size_t count = 0;
      if (breaks(program, *inquiry, count)) certify(shrunk(program, *inquiry), *inquiry);
      if (count > 0) ++inquiry->row->programs;
    }
  }

 private:
  bool breaks(const SmallProgram& program, const Inquiry& inquiry, std::size_t& count) {
    const auto [place, fresh] = trials_.try_emplace(program.text);
    try {
      if (fresh) place->second.emplace("generated.3apl", program.text);
      return place->second && place->second->failure(inquiry.forms, size_, count, poll_);
    } catch (const InputError&) {
      return false;  // It is no program.
    } catch (const LimitError&) {
      count = 0;
      return false;
    }
  }

  SmallProgram shrunk(SmallProgram program, const Inquiry& inquiry) {
    for (std::size_t count = 0;;) {
      const std::vector<SmallProgram> candidates = simpler_programs(program);
      const auto found =
          std::ranges::find_if(candidates, [&](const SmallProgram& next) { return breaks(next, inquiry, count); });
      if (found == candidates.end()) return program;
      program = *found;
    }
  }

  void certify(const SmallProgram& program, const Inquiry& inquiry) {
    ProveOptions proving = proving_;
    if (!proving.out.empty()) proving.out /= "programs";
    const std::filesystem::path path = proving.out / (inquiry.row->schema->name + ".3apl");
    Trial trial(path, program.text);
    std::size_t count = 0;
    const Instance failure = trial.failure(inquiry.forms, size_, count, poll_).value();
    DecidedInstance decided = decide_least(failure, *inquiry.row, *trial.program, trial.instances, proving);
    if (decided.result.verdict == Verdict::proved)
      throw std::logic_error("evaluation and the prover disagree on " + decided.formula);
    if (decided.result.verdict == Verdict::unknown) throw Stopped();
    if (!proving.out.empty()) write_atomically(path, program.text);
    inquiry.row->breaker = {program.text, std::move(decided)};
    table_.models.push_back(std::move(trial.program));
  }

  Table& table_;
  const ProveOptions& proving_;
  std::size_t size_;
  Poll poll_ = poll_for(proving_);
  std::map<std::string, std::optional<Trial>> trials_;
};

}  // namespace

std::string reason_to_stop(const ProveOptions& proving) {
  if (proving.interrupt.stop_requested()) return "interrupted";
  return proving.overdue() ? fmt::format("timeout: the time limit of {:g} s was reached", proving.timeout) : "";
}

Poll poll_for(const ProveOptions& proving, std::optional<double> deadline) {
  return [&proving, deadline, polls = std::size_t{0}]() mutable {
    if (polls++ % polls_for_each_look != 0) return;
    if (!reason_to_stop(proving).empty() || (deadline && processor_seconds() > *deadline)) throw Stopped();
  };
}

ProveOptions aside(ProveOptions proving) {
  proving.out.clear();
  proving.cross_check = false;
  return proving;
}

void search_frames(std::span<Inquiry* const> inquiries, agents::InterpretedProgram& program, Instances& instances,
                   const SearchOptions& search, const ProveOptions& proving) {
  FrameSearch frames(program, instances, search, proving);
  frames.sweep({inquiries.begin(), inquiries.end()});
  for (Inquiry* inquiry : inquiries) {
    if (!inquiry->failure) continue;
    frames.shrink(*inquiry);
    Row& row = *inquiry->row;
    row.instances.push_back(decide_least(*inquiry->failure, row, program, instances, proving));
    if (row.instances.back().result.verdict == Verdict::refuted) row.least = row.instances.size() - 1;
  }
}

void search_programs(std::span<Inquiry* const> inquiries, Table& table, const SearchOptions& search,
                     const ProveOptions& proving) {
  ProgramSearch programs(table, search, proving);
  std::size_t tried = 0;
  for (const SmallProgram& program : small_programs(search.programs)) {
    if (std::ranges::all_of(inquiries, [](const Inquiry* inquiry) { return inquiry->row->breaker.has_value(); }))
      return;
    if (search.progress) search.progress(fmt::format("generated program {} of {}", ++tried, search.programs));
    programs.attempt(program, inquiries);
  }
}

}  // namespace warrant::axioms
