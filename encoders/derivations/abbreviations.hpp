// `let NAME = FORMULA`, after which `$NAME` stands for that formula in brackets.
#pragma once

#include <functional>
#include <map>

#include "logic/diagnostic.hpp"
#include "logic/formula.hpp"

namespace warrant::derivations {

class Abbreviations {
 public:
  using Read = std::function<Formula(const Span&)>;

  explicit Abbreviations(Read read) : read_(std::move(read)) {}

  // Both throw InputError, which points into the text as the user wrote it.
  void define(const Span& name, const Span& text);
  Formula read(const Span& text) { return expand(text).first; }

 private:
  std::pair<Formula, std::string> expand(const Span& text);

  Read read_;
  std::map<std::string, std::string> meanings_;
};

}  // namespace warrant::derivations
