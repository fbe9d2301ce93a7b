#include "prover/certificate_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <set>

namespace warrant {
namespace {

// Safe as a file's name and as a word in a shell, and short enough for every file system.
std::string file_stem(std::string name) {
  std::size_t length = std::min<std::size_t>(name.size(), 200);
  while (length > 0 && !starts_character(name[length])) --length;
  name.resize(length);
  const auto unsafe = [](unsigned char byte) {
    return byte < 0x80 && std::isalnum(byte) == 0 && byte != '.' && byte != '-' && byte != '=';
  };
  std::ranges::replace_if(name, unsafe, '_');
  if (name.starts_with('-') || name.starts_with('.')) name[0] = '_';
  return name;
}

std::string case_folded(std::string name) {
  std::ranges::transform(name, name.begin(), [](unsigned char byte) { return std::tolower(byte); });
  return name;
}

}  // namespace

checker::Statement statement_of(const Model& model, const Goal& goal, Verdict verdict) {
  return {goal.ref, verdict, model.settings.parameters, model.settings.goals_file};
}

void name_certificates(std::span<Task> tasks) {
  std::set<std::string> taken;
  for (const Task& task : tasks) taken.insert(case_folded(task.certificate_name));
  for (Task& task : tasks) {
    if (!task.certificate_name.empty()) continue;
    std::string stem = std::filesystem::path(task.model->sources.front()->path()).stem();
    for (const auto& [name, value] : task.model->settings.parameters) stem += fmt::format(".{}={}", name, value);
    stem = file_stem(fmt::format("{}.{}", stem, task.goal.ref.name));
    task.certificate_name = stem + ".cert";
    for (int number = 2; !taken.insert(case_folded(task.certificate_name)).second; ++number) {
      task.certificate_name = fmt::format("{}-{}.cert", stem, number);
    }
  }
}

std::string_view body_of(std::string_view certificate) {
  checker::Reader reader(certificate);
  checker::read_statement(reader);
  return certificate.substr(reader.offset());
}

}  // namespace warrant
