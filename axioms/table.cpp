#include "axioms/table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "axioms/generic.hpp"
#include "axioms/search.hpp"
#include "encoders/language.hpp"
#include "interpreters/pdl/interpreted.hpp"

namespace warrant::axioms {
namespace {

// Instances up to this size are goals of their own. Larger ones are too many for that, and are only evaluated.
constexpr std::size_t size_of_goals = 1;
// A call of the prover builds all its goals first, so it gets few at a time, and the time limit finds most decided.
constexpr std::size_t goals_in_a_batch = 128;

// A goal, before it is decided.
struct Planned {
  std::size_t row = 0;
  DecidedInstance decided;
  std::optional<Instance> instance = {};
};

// What is known of a row beside what it shows.
struct Work {
  Inquiry inquiry;
  std::size_t planned = 0;
  std::size_t generic = 0;  // of those, the ones that stand for a whole form
  bool searched = false;
  std::string obstacle;
};

std::string plural(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

class Survey {
 public:
  Survey(const SchemaFile& file, InterpretedModel& subject, const SearchOptions& search, const ProveOptions& proving)
      : file_(file),
        subject_(subject),
        program_(dynamic_cast<agents::InterpretedProgram*>(&subject)),
        search_(search),
        proving_(proving),
        work_(file.schemas.size()) {
    if (program_ != nullptr) instances_.emplace(*program_);
    for (const Schema& schema : file.schemas) table_.rows.push_back({&schema});
  }

  Table run() {
    require_program();
    for (std::size_t row = 0; row < work_.size(); ++row) {
      plan(row);
      // A selection needs every name first. Without one, no schema's goals wait for the listing of a later one.
      if (!search_.select || row + 1 == work_.size()) prove_in_batches(selected());
    }
    std::vector<Inquiry*> inquiries;
    for (Work& work : work_) {
      if (work.searched) inquiries.push_back(&work.inquiry);
    }
    if (program_ != nullptr) search_for_frames(inquiries);
    try {
      search_programs(inquiries, table_, search_, proving_);
    } catch (const Stopped&) {
      for (Work& work : work_) {
        if (work.searched && !work.inquiry.row->breaker) work.obstacle = "the generated programs were not all tried";
      }
    }
    std::vector<Row> rows;
    for (std::size_t row = 0; row < work_.size(); ++row) {
      if (table_.rows[row].instances.empty() && !work_[row].searched) continue;
      conclude(table_.rows[row], work_[row]);
      rows.push_back(std::move(table_.rows[row]));
    }
    return {std::move(rows), std::move(table_.models)};
  }

 private:
  // A schema over atoms and actions alone is about the program's, if there is one.
  [[nodiscard]] bool is_plain(const Form& form) const {
    const bool no_program = program_ == nullptr && search_.programs == 0;
    return !form.about_program &&
           (no_program || form.has_converse || std::ranges::all_of(form.letters, &Letter::is_frame));
  }

  [[nodiscard]] bool is_valid(const GenericInstance& generic) const {
    const auto model = read_as<pdl::InterpretedProblem>(Source::from_text("generic.pdl", generic.problem()), {});
    return prove(*model, {{"generic"}}, aside(proving_))[0].verdict == Verdict::proved;
  }

  void require_program() const {
    if (program_ != nullptr || search_.programs > 0) return;
    for (const Schema& schema : file_.schemas) {
      for (const Form& form : schema.forms) {
        if (is_plain(form) || is_valid(generic_instance(form)) || !reason_to_stop(proving_).empty()) continue;
        refuse(form.span, "{} is about a 3APL program, and none is given", "name one, or add --programs 100",
               schema.name);
      }
    }
  }

  Planned& add_goal(std::size_t row, std::string query) {
    const std::size_t number = ++work_[row].planned;
    const std::string name = fmt::format("{}.{}", file_.schemas[row].name, number);
    tasks_.push_back({&subject_, {name, std::move(query)}});
    return planned_[name] = {row};
  }

  void add_generic(std::size_t row, const GenericInstance& generic) {
    ++work_[row].generic;
    add_goal(row, std::string(pdl::plain_query) + generic.problem()).decided = {
        {}, generic.conclusion, generic.premises, generic.substitution};
  }

  void plan(std::size_t row) {
    const Schema& schema = file_.schemas[row];
    Work& work = work_[row];
    work.inquiry.row = &table_.rows[row];
    for (const Form& form : schema.forms) {
      const GenericInstance generic = generic_instance(form);
      if (is_plain(form) || is_valid(generic)) {
        add_generic(row, generic);
      } else {
        work.inquiry.forms.push_back(&form);
      }
    }
    if (work.inquiry.forms.empty()) return;
    work.obstacle = reason_to_stop(proving_);
    if (program_ != nullptr && work.obstacle.empty()) list_instances(row);
    // It is never proved: it lets a selection choose the searches.
    tasks_.push_back({program_, {schema.name + ".least"}, {}, 0, {}, schema.name + ".least"});
    searches_[tasks_.back().ref.name] = row;
  }

  void list_instances(std::size_t row) {
    Work& work = work_[row];
    try {
      Instances::Listing listing = instances_->list(work.inquiry.forms, std::min(search_.size, size_of_goals),
                                                    search_.per_schema, poll_for(proving_));
      table_.rows[row].sampled = listing.sampled;
      work.inquiry.has_frames = listing.has_frames;
      for (Instance& instance : listing.instances) {
        const std::string formula = to_string(instance.formula);
        Planned& goal = add_goal(row, formula);
        goal.decided = {.formula = formula, .size = instance.size()};
        goal.instance = std::move(instance);
      }
    } catch (const Stopped&) {
      work.obstacle = reason_to_stop(proving_);
    } catch (const LimitError& limit) {
      work.obstacle = limit.what();
    }
  }

  // Takes the tasks that were planned since the last call.
  std::vector<Task> selected() {
    std::vector<Task> goals;
    std::vector<Task> tasks = std::exchange(tasks_, {});
    for (Task& task : search_.select ? search_.select(std::move(tasks)) : std::move(tasks)) {
      if (const auto search = searches_.find(task.ref.name); search != searches_.end()) {
        work_[search->second].searched = true;
      } else {
        goals.push_back(std::move(task));
      }
    }
    return goals;
  }

  void prove_in_batches(const std::vector<Task>& tasks) {
    for (std::size_t done = 0; done < tasks.size(); done += goals_in_a_batch) {
      if (search_.progress) search_.progress("proving " + tasks[done].ref.name);
      const auto batch = std::span(tasks).subspan(done, std::min(goals_in_a_batch, tasks.size() - done));
      for (Result& result : prove({batch.begin(), batch.end()}, proving_)) record(std::move(result));
    }
  }

  void record(Result result) {
    Planned& goal = planned_.at(result.goal.ref.name);
    Row& row = table_.rows[goal.row];
    if (result.verdict == Verdict::refuted) {
      if (goal.instance) goal.decided.substitution = instances_->substitution(*goal.instance);
      if (!row.least) row.least = row.instances.size();
      if (Inquiry& inquiry = work_[goal.row].inquiry; !inquiry.failure) inquiry.failure = goal.instance;
    }
    result.goal.description = goal.decided.formula;
    goal.decided.result = std::move(result);
    row.instances.push_back(std::move(goal.decided));
  }

  void search_for_frames(std::vector<Inquiry*> inquiries) {
    for (const Work& work : work_) {
      const bool nothing_left = !work.inquiry.has_frames && !work.inquiry.row->sampled && !work.inquiry.failure &&
                                work.inquiry.row->count(Verdict::proved) == work.planned;
      if (nothing_left || !work.obstacle.empty()) std::erase(inquiries, &work.inquiry);
    }
    search_frames(inquiries, *program_, *instances_, search_, proving_);
  }

  [[nodiscard]] Standing standing_of(const Row& row, const Work& work) const {
    if (row.least || row.breaker) return Standing::refuted;
    if (row.count(Verdict::unknown) > 0 || !work.obstacle.empty()) return Standing::unknown;
    if (row.instances.size() < work.planned) return Standing::unrefuted;
    if (work.inquiry.forms.empty()) return Standing::valid;
    if (program_ == nullptr) return row.programs == 0 ? Standing::inapplicable : Standing::unrefuted;
    if (work.inquiry.has_frames || row.sampled) return Standing::unrefuted;
    return work.planned == 0 ? Standing::inapplicable : Standing::holds;
  }

  [[nodiscard]] std::vector<std::string> extent_of(const Row& row, const Work& work) const {
    std::vector<std::string> parts;
    if (row.instances.size() < work.planned) {
      parts.emplace_back("only the selected goals were proved");
    } else if (row.sampled) {
      parts.emplace_back("proved a sample (see --per-schema)");
    } else if (work.planned > work.generic) {
      parts.push_back(fmt::format("proved to size {}", std::min(search_.size, size_of_goals)));
    }
    const Row::Evaluation& tested = row.evaluation;
    if (tested.size) {
      parts.push_back(fmt::format("tested {} in {} {} states",
                                  work.inquiry.has_frames ? fmt::format("to size {}", *tested.size) : "each",
                                  tested.all_states ? "all" : "a sample of", tested.states));
    }
    if (!tested.stopped_by.empty())
      parts.push_back(fmt::format("at size {} {}", tested.size ? *tested.size + 1 : 0, tested.stopped_by));
    return parts;
  }

  [[nodiscard]] std::string phrase_of(const Row& row, const Work& work) const {
    if (row.least) {
      const DecidedInstance& least = row.instances[*row.least];
      return least.result.goal.system ? fmt::format("fails at size {}", least.size) : "fails in plain PDL";
    }
    if (row.standing == Standing::valid) return "valid for all instances";
    if (row.standing == Standing::unknown) {
      const auto open = std::ranges::find(row.instances, Verdict::unknown,
                                          [](const DecidedInstance& each) { return each.result.verdict; });
      return "unknown: " + (open != row.instances.end() ? open->result.reason : work.obstacle);
    }
    if (program_ == nullptr) return "";
    if (work.planned == 0 && !work.inquiry.has_frames) return "does not apply to this program";
    if (!work.inquiry.has_frames && !row.sampled && row.instances.size() == work.planned)
      return "every instance for this program is proved";
    return fmt::format("no failure found{}: {}", row.breaker ? " in this program" : "",
                       fmt::join(extent_of(row, work), ", "));
  }

  void conclude(Row& row, const Work& work) const {
    row.standing = standing_of(row, work);
    row.summary = phrase_of(row, work);
    if (!work.searched || search_.programs == 0) return;
    if (!row.summary.empty()) row.summary += "; ";
    if (row.breaker) {
      row.summary += "fails for a generated program";
    } else if (row.programs == 0) {
      row.summary += "no generated program that was tried has an instance";
    } else {
      row.summary += fmt::format("no failure found in {}", plural(row.programs, "generated program"));
      const auto has_frame = [](const Form* form) { return std::ranges::any_of(form->letters, &Letter::is_frame); };
      if (std::ranges::any_of(work.inquiry.forms, has_frame))
        row.summary += fmt::format(", to size {}", std::min(search_.size, size_for_small_programs));
    }
  }

  const SchemaFile& file_;
  InterpretedModel& subject_;
  agents::InterpretedProgram* program_;  // the subject, if it is one
  const SearchOptions& search_;
  const ProveOptions& proving_;
  std::optional<Instances> instances_;
  Table table_;
  std::vector<Work> work_;  // for each row
  std::vector<Task> tasks_;
  std::map<std::string, Planned> planned_;       // by the goal's name
  std::map<std::string, std::size_t> searches_;  // the rows, by the name of their least goal
};

}  // namespace

std::string_view name_of(Standing standing) {
  constexpr std::array<std::string_view, 6> names{"valid", "holds", "unrefuted", "refuted", "inapplicable", "unknown"};
  return names.at(static_cast<std::size_t>(standing));
}

std::size_t Row::count(Verdict verdict) const {
  return static_cast<std::size_t>(
      std::ranges::count(instances, verdict, [](const DecidedInstance& instance) { return instance.result.verdict; }));
}

std::vector<Result> Table::results() const {
  std::vector<Result> all;
  for (const Row& row : rows) {
    for (const DecidedInstance& instance : row.instances) all.push_back(instance.result);
  }
  return all;
}

std::unique_ptr<InterpretedModel> no_program(const std::filesystem::path& path) {
  const std::string text = "// Plain PDL. The certificate of each schema spells out its generic instance.\n";
  return read_as<pdl::InterpretedProblem>(Source::from_text(path, text), {});
}

Table check_schemas(const SchemaFile& file, InterpretedModel& subject, const SearchOptions& search,
                    const ProveOptions& proving) {
  return Survey(file, subject, search, proving).run();
}

}  // namespace warrant::axioms
