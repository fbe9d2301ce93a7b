// Runs Graphviz and pdflatex in a folder of their own, with no shell between.
#pragma once

#include <chrono>
#include <filesystem>
#include <string>
#include <vector>

namespace warrant::report {

enum class ToolOutcome { done, failed, late, missing };

// A new temporary folder, removed with its contents at the end of the scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  void write(const std::string& name, std::string_view bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  // What the program prints goes to the file `output`.
  [[nodiscard]] ToolOutcome run(std::vector<std::string> words, std::chrono::seconds limit) const;

 private:
  std::filesystem::path path_;
};

}  // namespace warrant::report
