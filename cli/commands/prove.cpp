#include <nlohmann/json.hpp>

#include "cli/common.hpp"
#include "report/json.hpp"

namespace warrant::cli::prove_command {
namespace {

struct Call {
  std::vector<std::string> files;
  CommonOptions common;
};

int run(const Call& call) {
  const CommonOptions& common = call.common;
  const auto models = common.load_all(call.files);
  std::vector<Result> results = common.prove(common.tasks(models));
  const std::vector<FileNotes> notes = common.add_notes(pointers(models), results);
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
  const std::vector<Option> own{{"FILE", &call->files, "Sources; the extension names the language", "", {}, true}};
  return {"prove", "Decide every goal, and check each verdict's certificate",
          joined({own, call->common.all(), call->common.note_options()}), [call] { return run(*call); }};
}

}  // namespace warrant::cli::prove_command
