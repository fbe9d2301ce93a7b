#include <nlohmann/json.hpp>

#include "analysis/clashes.hpp"
#include "cli/common.hpp"
#include "cli/sweep.hpp"
#include "cli/terminal.hpp"
#include "report/json.hpp"
#include "report/table.hpp"

namespace warrant::cli::prove_command {
namespace {

struct Call {
  std::vector<std::string> files;
  CommonOptions common{.terse = true};
  bool all = false;
  std::string sweep;
};

std::vector<Result> with_further_clashes(const std::vector<Result>& results, const std::vector<Task>& tasks,
                                         const CommonOptions& common) {
  const Progress progress("looking for further clashes");
  const LastWords last_words([&] { common.show(results); });
  std::vector<Result> all;
  for (std::size_t index = 0; index < results.size(); ++index) {
    all.push_back(results[index]);
    for (Result& clash : further_clashes(*tasks[index].model, results[index], common.prove_options())) {
      all.push_back(std::move(clash));
    }
  }
  return all;
}

std::string sweep_text(const Section& section, const report::TextStyle& style) {
  std::string text = printable(section.model->sources.front()->path()) + '\n' + report::table_text(section);
  text += printable(section.summary) + "\n\n";
  for (const std::size_t index : section.told) {
    const Result& result = section.evidence[index];
    const std::string& parameter = section.columns.front();
    text += printable("at " + parameter + " = " + result.model->settings.parameters.at(parameter) + ":\n");
    text += report::result_text(result, style) + '\n';
  }
  return text;
}

int run_sweep(const Call& call) {
  const CommonOptions& common = call.common;
  if (call.all || !common.shard.empty()) throw InputError({}, "--sweep takes neither --all nor --shard");
  Sweep sweep(call.sweep);
  const std::vector<SourceCall> files = common.calls(call.files);
  const std::vector<SourceCall> swept = sweep.applied_to(files, common);
  if (swept.size() < files.size()) throw InputError({}, "not every file has the parameter of --sweep");
  std::vector<Section> sections;
  std::vector<Result> results;
  for (const SourceCall& file : swept) {
    const Section& section = sections.emplace_back(sweep.run(file, common));
    results.insert(results.end(), section.evidence.begin(), section.evidence.end());
    if (!common.json) print(sweep_text(section, common.style()));
  }
  print(common.json ? report::json_text(report::results_json(results, sweep.files))
                    : report::tally_text(results) + '\n');
  return exit_status({}, sections);
}

int run(const Call& call) {
  if (!call.sweep.empty()) return run_sweep(call);
  const CommonOptions& common = call.common;
  const auto models = common.load_all(call.files);
  const std::vector<Task> tasks = common.tasks(models);
  std::vector<Result> results = common.prove(tasks);
  const std::vector<FileNotes> notes = common.add_notes(pointers(models), results);
  if (call.all) results = with_further_clashes(results, tasks, common);
  if (common.json) {
    report::Json output = report::results_json(results, notes);
    // By these, `merge` knows what all the shards together should hold.
    output["only"] = common.goals;
    output["shard"] = common.shard.empty() ? "1/1" : common.shard;
    print(report::json_text(output));
  } else {
    common.show(results, notes);
  }
  return exit_status(results);
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  const std::vector<Option> own{{"FILE", &call->files, "Sources; the extension names the language", "", {}, true},
                                {"--all", &call->all, "List every distinct clash of a contract, not only the nearest"},
                                Sweep::option(call->sweep)};
  return {"prove", "Decide every goal, and check each verdict's certificate",
          joined({own, call->common.all(), call->common.note_options()}), [call] { return run(*call); }};
}

}  // namespace warrant::cli::prove_command
