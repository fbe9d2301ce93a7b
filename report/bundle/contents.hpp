// What a bundle is about, and where each thing lies in it.
#pragma once

#include <set>

#include "report/bundle/bundle.hpp"

namespace warrant::report {

struct Picture {
  std::string id;  // drawn as figures/ID.svg and figures/ID.pdf
  std::string caption;
  bool aside = false;  // folded away on the page, and left out of the PDF
  double width = 0;    // in points, at which its labels have 10
  double height = 0;
};

// An id is unique, and safe as a file's name, an anchor and the argument of a LaTeX macro.
class IdMaker {
 public:
  std::string operator()(const std::string& name);

 private:
  std::set<std::string> taken_;
};

struct GoalEntry {
  const Result* result;
  std::string id;
  std::string name;              // in a sweep, with its size
  std::string certificate = {};  // empty if there is none
  std::vector<Picture> pictures = {};
};

struct SectionEntry {
  const Section* section;
  std::string id;
  std::vector<GoalEntry> goals = {};  // one for each piece of its evidence
  std::vector<Picture> pictures = {};
};

struct FileEntry {
  const FileNotes* file;
  std::string id;
  std::string name;                       // with as much of its path as tells it from the other files
  std::vector<std::string> sources = {};  // a path for each of the model's sources
  std::vector<GoalEntry> goals = {};
  std::vector<Picture> pictures = {};
  std::vector<SectionEntry> sections = {};
  std::vector<std::string> omissions = {};
  std::vector<std::string> left_out = {};  // the source's goals that the report does not have
};

struct Contents {
  std::string title;
  std::span<const Result> results;
  std::span<const Section> sections;
  std::vector<FileEntry> files = {};
  IdMaker new_id = {};

  [[nodiscard]] std::size_t left_out() const;
};

bool is_contract(const Model& model);

// Gives everything its id, and adds the sources and the certificates to the bundle.
Contents lay_out(std::span<const Result> results, std::span<const FileNotes> files, std::span<const Section> sections,
                 const std::string& title, Files& bundle);

// Draws the models and the countermodels that are small enough to read.
void add_pictures(std::span<InterpretedModel* const> models, Contents& contents, Bundle& bundle,
                  const ProveOptions& limits);

}  // namespace warrant::report
