// A system in the text that `system%` reads, with the propositions that its goals name.
#pragma once

#include <map>
#include <string>

#include "logic/closure.hpp"
#include "logic/system.hpp"

namespace warrant::report::lean {

class SystemText {
 public:
  explicit SystemText(const System& system) : system_(system), circuit_(system.circuit) {}

  // What `temporal%` reads. The formula's atoms become propositions of the system.
  std::string formula(Formula goal);
  [[nodiscard]] std::string text() const;

 private:
  const std::string& proposition(Formula term);
  [[nodiscard]] std::vector<Signal> roots() const;

  const System& system_;
  Circuit circuit_;
  std::map<Formula, std::string> names_;
  std::map<std::string, Signal> propositions_;
};

}  // namespace warrant::report::lean
