#include "report/bundle/manifest.hpp"

#include <cvc5/cvc5.h>
#include <z3.h>

#include <algorithm>
#include <cadical.hpp>
#include <nlohmann/json.hpp>

#include "checker/verifier/sha256.hpp"
#include "report/bundle/section_view.hpp"
#include "report/bundle/templates.hpp"
#include "warrant_version.hpp"

namespace warrant::report {
namespace {

// The places of a trace name their files by the author's paths, which mean nothing in a bundle.
void use_bundle_paths(Json& value, const FileEntry& file) {
  if (!value.is_structured()) return;
  for (Json& member : value) use_bundle_paths(member, file);
  if (!value.contains("last_line")) return;
  const std::vector<SourcePtr>& sources = file.file->model->sources;
  const auto source = std::ranges::find(sources, value["file"].get<std::string>(), &Source::path);
  value["file"] = source == sources.end() ? Json() : Json(file.sources.at(source - sources.begin()));
}

Json goal_json(const GoalEntry& goal, const FileEntry& file) {
  Json entry = {{"id", goal.id}};
  entry.update(result_json(*goal.result));
  use_bundle_paths(entry, file);
  entry["file"] = file.sources.front();
  entry["certificate"] = goal.certificate.empty() ? Json() : Json(goal.certificate);
  return entry;
}

}  // namespace

std::vector<std::pair<std::string, std::string>> versions() {
  return {{"Warrant", warrant::version},
          {"certificate format", std::to_string(checker::format_version)},
          {"Z3", Z3_get_full_version()},
          {"cvc5", cvc5::Solver().getVersion()},
          {"CaDiCaL", CaDiCaL::Solver::version()}};
}

void seal(const Contents& contents, Files& files) {
  Json manifest = {{"title", contents.title},
                   {"left_out", contents.left_out()},
                   {"versions", Json::object()},
                   {"files", Json::array()},
                   {"goals", Json::array()}};
  for (const auto& [name, number] : versions()) manifest["versions"][name] = number;
  for (const FileEntry& file : contents.files) {
    Json& about = manifest["files"].emplace_back(file_json(*file.file));
    about["file"] = file.sources.front();
    about["left_out"] = file.left_out;
    for (const GoalEntry& goal : file.goals) manifest["goals"].push_back(goal_json(goal, file));
    for (const SectionEntry& section : file.sections) {
      about["findings"].push_back(section_json(section));
      for (const GoalEntry& goal : section.goals) {
        Json& entry = manifest["goals"].emplace_back(goal_json(goal, file));
        entry["finding"] = section.id;
        entry["query"] = goal.result->goal.ref.query;
        // No author stated such a goal, so it has no vacuity to be warned of.
        if (goal.result->vacuity == Vacuity::unasked && section.section->kind != "sweep") entry["vacuity"] = nullptr;
      }
    }
  }
  for (const auto& [path, bytes] : files) manifest["sha256"][path] = sha256(bytes);
  files["manifest.json"] = json_text(manifest);
  files["verify.sh"] = render("verify.sh.in", {{"sum", sha256(files["manifest.json"])}});
}

}  // namespace warrant::report
