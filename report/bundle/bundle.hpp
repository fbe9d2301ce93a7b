// The certified report: a page, a paper's worth of LaTeX, and all that a referee needs to check both.
#pragma once

#include "api/prove.hpp"
#include "api/section.hpp"

namespace warrant::report {

// Contents by path within the bundle.
using Files = std::map<std::string, std::string>;

struct Bundle {
  Files files;
  std::vector<Diagnostic> warnings;  // what was left out, and what would bring it back
};

// `files` has the notes of each model. A model that takes too long to draw is left out. Runs Graphviz and pdflatex if
// they are installed.
Bundle make_bundle(std::span<InterpretedModel* const> models, std::span<const Result> results,
                   std::span<const FileNotes> files, std::span<const Section> sections, const std::string& title,
                   const ProveOptions& limits);

// The tally of the sources' own goals, or if there are none, of the tables.
std::string headline(std::span<const Result> results, std::span<const Section> sections);

// Throws InputError if the folder holds a file with the name of one of a bundle's main files that no report wrote.
void require_room(const std::filesystem::path& folder);

// Replaces an earlier bundle in the folder, and touches nothing else there. The page, the PDF, the manifest and the
// script go first and return last, so a bundle that has them is whole. Throws InputError.
void write_bundle(const std::filesystem::path& folder, const Files& files);

}  // namespace warrant::report
