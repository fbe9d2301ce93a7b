#include <fmt/core.h>

#include "cli/findings.hpp"

namespace warrant::cli::report_command {
namespace {

struct Call {
  std::vector<std::string> files;
  std::string folder;
  std::string title = "Verification report";
  Findings findings;
  CommonOptions common{.cross_check = true, .cross_check_timeout = 5};
};

int run(Call& call) {
  const CommonOptions& common = call.common;
  const std::vector<SourceCall> files = common.calls(call.findings.take_schemas(call.files, common));
  auto models = common.load_each(files);
  call.findings.prepare(files, models, common);
  const std::vector<Task> tasks = common.tasks(models);
  report::require_room(call.folder);
  std::vector<Result> results = common.prove(tasks);
  std::vector<Section> sections;
  for (std::size_t index = 0; index < models.size(); ++index)
    std::ranges::move(call.findings.about(*models[index], files[index], results, common), std::back_inserter(sections));
  std::ranges::move(call.findings.of_plain_schemas(models, common), std::back_inserter(sections));
  const report::Bundle bundle = write_report(common, pointers(models), results, sections, call.title, call.folder);

  const std::filesystem::path folder = call.folder;
  if (common.json) {
    print(bundle.files.at("manifest.json"));
  } else {
    std::string text = report::headline(results, sections) + '\n';
    for (const Section& section : sections) text += fmt::format("{}: {}\n", section.title, section.summary);
    for (const char* name : {"index.html", "report.pdf", "verify.sh"}) {
      if (bundle.files.contains(name)) text += fmt::format("wrote {}\n", (folder / name).string());
    }
    print(printable(text));
  }
  return exit_status(results, sections);
}

}  // namespace

Subcommand subcommand() {
  const auto call = std::make_shared<Call>();
  CommonOptions& common = call->common;
  const std::vector<Option> own{
      {"FILE", &call->files, "Sources, in any mix of languages, and files of schemas", "", {}, true},
      {"--out", &call->folder, "Write the bundle to this folder", "DIR", {}, true},
      {"--title", &call->title, "The title of the page and the PDF", "TEXT"},
      {"--json", &common.json, "Print the manifest"}};
  return {"report", "Write a page, a PDF and the certificates that let a referee check them",
          joined({own, call->findings.options(), common.source_options(), common.selection_options(),
                  common.search_options(), common.note_options()}),
          [call] { return run(*call); }};
}

}  // namespace warrant::cli::report_command
