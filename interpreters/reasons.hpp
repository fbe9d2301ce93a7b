// The end of a story in a language whose goals are formulas: which instance of the goal fails, and for which facts.
#pragma once

#include <functional>

#include "interpreters/interpreted_model.hpp"

namespace warrant {

// How a language speaks of the atoms of its goals.
struct Atoms {
  // Whether the encoder added this atom to the goal as it was written.
  std::function<bool(Formula)> is_added;
  // Lines that say why an atom of the stage has its value. They may be indented by two spaces a level.
  std::function<std::vector<std::string>(const Stage&, const Reason&)> facts;
  // The values of the variables that an atom's name leaves open, such as "a = bob". A language may have none.
  std::function<std::vector<std::string>(Formula)> values = {};
};

// The atoms and modalities of a reason, each once.
std::vector<Reason> leaves_of(const Reason& reason);
bool means_halted(Formula formula);
// " (since step 3)", for the last step up to `after` with this change. Nothing if there is none, or it may be left out.
std::string since(const Story& story, std::size_t after, const std::string& change);

// Adds the trace's stages to the ending, remarks to the steps that lead to them, and the title.
void tell_reasons(const Trace& trace, const Atoms& atoms, Story& story);

}  // namespace warrant
