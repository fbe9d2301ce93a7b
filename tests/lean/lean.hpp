// Runs Lean on exported files, where Lean is installed.
#pragma once

#include <catch2/catch.hpp>

#include "tests/support/process.hpp"

namespace warrant::testing {

// CTest reports the suite as skipped when it sees the warning.
inline bool has_lean() {
  static const bool installed = run_program({project_path("lean/setup.sh"), "--installed"}).status == 0;
  if (!installed) WARN("Skipped, since Lean is not installed. `./run lean` installs it.");
  return installed;
}

inline Exit check_file(const std::string& path) {
  return run_program({"env", "WARRANT=" + binary_path("warrant").string(), project_path("lean/setup.sh"), "lean",
                      "-DwarningAsError=true", path});
}

inline Exit check_text(const std::string& text) {
  const Scratch scratch;
  return check_file(scratch.write("theorems.lean", text));
}

inline std::string exported(const std::string& source, std::vector<std::string> options = {}) {
  options.insert(options.begin(), {"export", "--to", "lean", source});
  const Exit exit = run_warrant(options);
  INFO(exit.err);
  REQUIRE(exit.status == 0);
  return exit.out;
}

inline std::size_t occurrences(std::string_view text, std::string_view part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + part.size())) ++count;
  return count;
}

// With the first `before` replaced.
inline std::string changed(std::string text, std::string_view before, std::string_view after) {
  const std::size_t at = text.find(before);
  INFO(before);
  REQUIRE(at != std::string::npos);
  return text.replace(at, before.size(), after);
}

inline void require_accepted(const std::string& text, std::size_t theorems) {
  CHECK(occurrences(text, "\ntheorem ") == theorems);
  const Exit exit = check_text(text);
  INFO(exit.out << exit.err);
  REQUIRE(exit.status == 0);
}

// The checker must be what refuses them: a file that does not parse would fail too.
inline void require_refused(const std::string& text, std::size_t theorems) {
  const Exit exit = check_text(text);
  INFO(exit.out << exit.err);
  CHECK(exit.status == 1);
  CHECK(occurrences(exit.out, "the certificate is rejected") == theorems);
  CHECK(occurrences(exit.out, "error") == theorems);
}

}  // namespace warrant::testing
