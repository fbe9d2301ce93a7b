#include "cli/common.hpp"

namespace warrant::cli::prove_command {
namespace {

struct Call {
  std::vector<std::string> files;
  CommonOptions common;
  double note_seconds = -1;
};

int run(const Call& call) {
  const auto models = call.common.load_all(call.files);
  std::vector<Result> results = call.common.prove(call.common.tasks(models));
  std::vector<FileNotes> notes;
  for (const std::unique_ptr<Model>& model : models) {
    const double seconds = call.note_seconds < 0 ? default_probe_seconds(*model, results) : call.note_seconds;
    if (seconds > 0) notes.push_back(ask_probes(*model, results, call.common.prove_options(), seconds));
  }
  call.common.show(results, notes);
  return exit_status(results);
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  const std::vector<Option> own{
      {"FILE", &call->files, "Sources; the extension names the language", "", {}, true},
      {"--notes", &call->note_seconds, "Look this long for vacuous proofs and unused parts of each file", "SECONDS"}};
  return {"prove", "Decide every goal, and check each verdict's certificate", joined({own, call->common.all()}),
          [call] { return run(*call); }};
}

}  // namespace warrant::cli::prove_command
