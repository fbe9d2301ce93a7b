// What the subcommands share: their options, loading, proving, printing and the exit status.
//
//   struct Call { std::string file; CommonOptions common; };
//   const auto call = std::make_shared<Call>();
//   return {"name", "Summary", joined({{{"FILE", &call->file, "The source", "", {}, true}}, call->common.all()}),
//   [call] {
//     const auto model = call->common.load(call->file);
//     const std::vector<Result> results = call->common.prove(call->common.select(tasks));
//     call->common.show(results);
//     return exit_status(results);
//   }};
#pragma once

#include <set>

#include "api/files.hpp"
#include "api/probes.hpp"
#include "api/section.hpp"
#include "cli/application.hpp"
#include "cli/supervisor.hpp"
#include "interpreters/language.hpp"
#include "report/bundle/bundle.hpp"
#include "report/text.hpp"

namespace warrant::cli {

std::vector<Option> joined(const std::vector<std::vector<Option>>& groups);
// To standard error.
void print_diagnostics(std::span<const Diagnostic> diagnostics);

// While it lives, this prints the verdicts so far if the supervisor ends the process.
class LastWords {
 public:
  explicit LastWords(std::function<void()> speak) { set_last_words(std::move(speak)); }
  ~LastWords() { set_last_words(nullptr); }
  LastWords(const LastWords&) = delete;
  LastWords& operator=(const LastWords&) = delete;
};

// A file as the call names it, with the settings that are meant for it.
struct SourceCall {
  std::string file;
  Settings settings;
};

struct CommonOptions {
  std::vector<std::string> definitions;
  std::string goals_file;
  std::vector<std::string> goals;
  std::string shard;
  double timeout = 0;
  std::uint64_t memory_mb = 0;
  std::uint64_t jobs = 0;
  std::string solver = "auto";
  std::vector<std::string> strategies;
  bool cross_check = false;
  double cross_check_timeout = 0;
  bool json = false;
  bool explain = false;
  bool statistics = false;
  std::string out;
  double note_seconds = -1;
  std::optional<std::chrono::steady_clock::time_point> start = {};
  bool terse = false;  // the results are only printed, so nobody reads an invariant without --explain or --json

  std::vector<Option> source_options();     // -D, --goals: read by `load`
  std::vector<Option> selection_options();  // --goal, --shard: read by `select`
  std::vector<Option> limit_options();      // --timeout, --memory
  std::vector<Option> search_options();     // those, and --jobs, --solver, --strategy, --cross-check
  std::vector<Option> output_options();     // --json, --explain, --stats, --out
  std::vector<Option> all();                // the groups above
  std::vector<Option> note_options();       // --notes: read by `add_notes`

  // For a command that makes up its own questions: from now on, --timeout is for all of them together.
  void share_timeout() { start = std::chrono::steady_clock::now(); }
  // Holds work outside any goal to the limits.
  [[nodiscard]] Phase phase(const std::string& doing) const;
  [[nodiscard]] SourcePtr read(const std::string& file) const;
  // -D, and --goals as seen from the source's folder.
  [[nodiscard]] Settings settings(const std::string& file) const;
  [[nodiscard]] std::set<std::string> parameters_of(const std::string& file) const;
  // Each distinct file once. A parameter goes to the files that have it.
  [[nodiscard]] std::vector<SourceCall> calls(const std::vector<std::string>& files) const;
  [[nodiscard]] std::unique_ptr<InterpretedModel> load_quietly(const SourceCall& call) const;
  // Loads with the settings, and prints the warnings.
  [[nodiscard]] std::unique_ptr<InterpretedModel> load(const std::string& file) const;
  // The same for a command that needs the class of the source's family.
  template <class Interpreted>
  [[nodiscard]] std::unique_ptr<Interpreted> load_as(const SourcePtr& source) const {
    const Phase reading = phase("reading " + source->path());
    std::unique_ptr<Interpreted> model = warrant::load_as<Interpreted>(source, settings(source->path()));
    print_diagnostics(model->warnings);
    return model;
  }
  // Reports the errors of all the files together.
  [[nodiscard]] std::vector<std::unique_ptr<InterpretedModel>> load_each(const std::vector<SourceCall>& calls) const;
  [[nodiscard]] auto load_all(const std::vector<std::string>& files) const { return load_each(calls(files)); }
  // The files' own goals that --goal and --shard choose. They are not built yet.
  [[nodiscard]] std::vector<Task> tasks(std::span<const std::unique_ptr<InterpretedModel>> models) const;
  // Those of any tasks that --goal and --shard choose.
  [[nodiscard]] std::vector<Task> select(std::vector<Task> tasks) const;
  [[nodiscard]] ProveOptions prove_options() const;
  // `warrant::prove` with these options, and progress on a terminal.
  [[nodiscard]] std::vector<Result> prove(std::vector<Task> tasks) const;
  // Asks the side questions of each model.
  [[nodiscard]] std::vector<FileNotes> add_notes(std::span<InterpretedModel* const> models,
                                                 std::span<Result> results) const;
  [[nodiscard]] report::TextStyle style() const;
  // Prints the results as text, or with --json as one object.
  void show(std::span<const Result> results, std::span<const FileNotes> files = {}) const;
};

// Typesets the report, and writes it to the folder. If that is interrupted, the verdicts are printed instead.
report::Bundle write_report(const CommonOptions& common, std::span<InterpretedModel* const> models,
                            std::span<Result> results, std::span<const Section> sections, const std::string& title,
                            const std::filesystem::path& folder);

std::vector<InterpretedModel*> pointers(std::span<const std::unique_ptr<InterpretedModel>> models);

// 2 if a certificate could not be written, else 1 if a goal has the opposite of its expected verdict, else 3 if one is
// unknown, else 0.
int exit_status(std::span<const Result> results);
// Likewise, where a section has a fault or may have missed one.
int exit_status(std::span<const Result> results, std::span<const Section> sections);

// Writes a warning to standard error.
void warn(const std::string& message);

}  // namespace warrant::cli
