#include "report/bundle/contents.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

#include "api/files.hpp"
#include "interpreters/language.hpp"
#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

namespace fs = std::filesystem;

fs::path last_parts(const fs::path& path, std::size_t count) {
  const std::vector<fs::path> parts(path.begin(), path.end());
  fs::path end;
  for (const fs::path& part : std::span(parts).last(std::min(count, parts.size()))) end /= part;
  return end;
}

// The shortest end of the file's path that no other file's path ends in.
std::string distinct_name(const FileNotes& file, std::span<const FileNotes> files) {
  const auto path_of = [](const FileNotes& one) {
    return fs::absolute(one.model->sources.front()->path()).lexically_normal();
  };
  const fs::path path = path_of(file);
  std::size_t count = 1;
  for (const FileNotes& other_file : files) {
    const fs::path other = path_of(other_file);
    while (other != path && last_parts(other, count) == last_parts(path, count)) ++count;
  }
  return last_parts(path, count);
}

std::vector<std::string> goals_left_out(const Model& model, const std::vector<GoalEntry>& goals) {
  std::set<std::string> reported;
  for (const GoalEntry& goal : goals) reported.insert(goal.result->goal.ref.name);
  std::vector<std::string> names = model.goal_names();
  std::erase_if(names, [&](const std::string& name) { return reported.contains(name); });
  return names;
}

// The sources keep their places relative to each other, since they name each other by these.
std::vector<std::string> source_paths(const Model& model, const std::string& id, const Files& bundle) {
  std::vector<fs::path> paths;
  paths.reserve(model.sources.size());
  for (const SourcePtr& source : model.sources) paths.push_back(fs::absolute(source->path()).lexically_normal());
  fs::path common = paths.front().parent_path();
  const auto outside = [&](const fs::path& path) { return *path.lexically_relative(common).begin() == ".."; };
  while (std::ranges::any_of(paths, outside)) common = common.parent_path();
  const std::string plain = case_folded("sources/" + paths.front().filename().string());
  const bool alone = paths.size() == 1 &&
                     std::ranges::none_of(bundle, [&](const auto& file) { return case_folded(file.first) == plain; });
  const fs::path folder = alone ? fs::path("sources") : fs::path("sources") / (id + ".d");
  std::vector<std::string> relative;
  relative.reserve(paths.size());
  for (const fs::path& path : paths) relative.push_back(folder / path.lexically_relative(common));
  return relative;
}

// The file as it was saved, unless it has changed since it was read.
std::string source_bytes(const Source& source) {
  std::error_code gone;
  if (!fs::is_regular_file(source.path(), gone)) return source.text();
  std::string bytes = read_file(source.path(), max_source_bytes);
  return Source::from_text(source.path(), bytes)->text() == source.text() ? bytes : source.text();
}

// A source that names another by an absolute path would verify here, and nowhere else.
void require_movable(const Model& model, const FileEntry& entry, const Files& bundle) {
  if (model.sources.size() == 1) return;
  const ScratchFolder scratch;
  for (const std::string& path : entry.sources) scratch.write(path, bundle.at(path));
  const auto inside = [&](const SourcePtr& source) { return source->path().starts_with(scratch.path().string()); };
  try {
    if (std::ranges::all_of(load(scratch.path() / entry.sources.front(), model.settings)->sources, inside)) return;
  } catch (const InputError&) {
    // It is reported below, without the scratch folder's paths.
  }
  throw InputError(
      {}, fmt::format("{} cannot be moved together with the files that it reads", model.sources.front()->path()),
      "name each of them by its shortest path from the source's folder");
}

// A goal is named with each parameter in which its model differs from the file's.
GoalEntry goal_entry(const Result& result, const Model& file, const std::string& owner, IdMaker& new_id,
                     Files& bundle) {
  std::string stem = owner + '.' + result.goal.ref.name;
  std::string name = result.goal.ref.name;
  for (const auto& [parameter, value] : result.model->settings.parameters) {
    if (file.settings.parameters.contains(parameter)) continue;
    stem += '.' + value;
    name += fmt::format(" ({} = {})", parameter, value);
  }
  GoalEntry goal{&result, new_id(stem), name};
  if (result.certified) {
    goal.certificate = fmt::format("certificates/{}.cert", goal.id);
    bundle[goal.certificate] = result.certified->text();
  }
  return goal;
}

}  // namespace

std::string IdMaker::operator()(const std::string& name) {
  std::string stem = without_accents(name).substr(0, 120);
  std::ranges::replace_if(
      stem, [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '.' && byte != '-'; }, '_');
  if (stem.empty() || stem[0] == '.' || stem[0] == '-') stem.insert(0, "_");
  std::string id = stem;
  for (int number = 2; !taken_.insert(case_folded(id)).second; ++number) id = fmt::format("{}-{}", stem, number);
  return id;
}

std::size_t Contents::left_out() const {
  std::size_t count = 0;
  for (const FileEntry& file : files) count += file.left_out.size();
  return count;
}

bool is_contract(const Model& model) {
  return family_of(model.sources.front()) == Family::contracts;
}

Contents lay_out(std::span<const Result> results, std::span<const FileNotes> files, std::span<const Section> sections,
                 const std::string& title, Files& bundle) {
  Contents contents{title, results, sections};
  IdMaker& new_id = contents.new_id;
  for (const FileNotes& file : files) {
    const Model& model = *file.model;
    FileEntry entry{&file, new_id(fs::path(model.sources.front()->path()).stem()), distinct_name(file, files)};
    entry.sources = source_paths(model, entry.id, bundle);
    for (std::size_t index = 0; index < model.sources.size(); ++index) {
      bundle[entry.sources[index]] = source_bytes(*model.sources[index]);
    }
    require_movable(model, entry, bundle);
    for (const Result& result : results) {
      if (result.model == &model) entry.goals.push_back(goal_entry(result, model, entry.id, new_id, bundle));
    }
    for (const Section& section : sections) {
      if (section.model != &model) continue;
      SectionEntry& part = entry.sections.emplace_back(SectionEntry{&section, new_id(entry.id + '.' + section.kind)});
      for (const Result& result : section.evidence)
        part.goals.push_back(goal_entry(result, model, part.id, new_id, bundle));
    }
    entry.left_out = goals_left_out(model, entry.goals);
    contents.files.push_back(std::move(entry));
  }
  return contents;
}

}  // namespace warrant::report
