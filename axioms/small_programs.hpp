// Small 3APL programs to try a schema on: two atoms, two belief updates, an abstract plan and four rules at most.
//
// A program is a function of a list of numbers, each of which decides one thing, with 0 as the simplest choice. To
// lower a number is then to simplify one part of the program, and leave the rest as it was.
#pragma once

#include <string>
#include <vector>

namespace warrant::axioms {

struct SmallProgram {
  std::vector<unsigned> choices;
  std::string text;      // a `.3apl` file, which the reader may yet refuse
  std::size_t size = 0;  // its words and signs of negation
};

// That many different ones, the smaller first. They are the same in every run.
std::vector<SmallProgram> small_programs(std::size_t count);
// Those that one other choice makes smaller, or one lower choice leaves as large. The smaller come first.
std::vector<SmallProgram> simpler_programs(const SmallProgram& program);

}  // namespace warrant::axioms
