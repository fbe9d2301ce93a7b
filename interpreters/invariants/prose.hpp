// Conditions, facts and circuits in words. docs/invariants.md gives the notation.
#pragma once

#include "interpreters/invariants/facts.hpp"

namespace warrant::invariants {

using Lines = std::vector<std::string>;

// `1..3`, or `{a, b}`.
std::string set_text(const std::vector<std::string>& members);
// The items on as few short lines as will do, each of which starts with the prefix.
Lines packed(const std::string& prefix, const std::vector<std::string>& items, std::string_view separator);

class Prose {
 public:
  Prose(const Circuit& circuit, const Glossary& glossary) : circuit_(&circuit), glossary_(&glossary) {}

  // Facts with the same premise share a line, and those about one position stand together.
  Lines facts(const std::vector<Fact>& facts);
  // Nothing if it is too long.
  std::optional<std::string> formula(Signal signal);
  // Which variables it is about.
  [[nodiscard]] std::string gist(Signal signal) const;
  // A text for each condition, or for each run of them that differ only in a number. Such a text starts with `word`.
  std::vector<std::string> items(const Conditions& conditions, std::string_view word);
  // The step at each position that was named so far.
  [[nodiscard]] Lines legend() const;

 private:
  struct Statement;

  Statement statement(const Fact& fact, const std::map<Var, std::size_t>& uses);
  Phrase phrase(const Pattern& pattern, std::span<const std::string> letters);
  std::optional<std::string> formula(Signal signal, std::size_t& room, Conditions& named);

  const Circuit* circuit_;
  const Glossary* glossary_;
  std::map<std::string, std::map<std::string, std::string>> steps_;  // by program and position
};

}  // namespace warrant::invariants
