// The two searches for a failing instance: among larger frames, and among small programs.
#pragma once

#include "axioms/instances.hpp"
#include "axioms/table.hpp"

namespace warrant::axioms {

// A schema that plain PDL does not settle, while it is worked on.
struct Inquiry {
  Row* row = nullptr;
  Forms forms;
  bool has_frames = false;
  std::optional<Instance> failure = {};  // the prover has refuted it
};

// Throws Stopped once the run is interrupted or past its time limit, or the processor's clock is past the deadline.
Poll poll_for(const ProveOptions& proving, std::optional<double> deadline = {});
// Why the run as a whole must stop, or nothing.
std::string reason_to_stop(const ProveOptions& proving);
// The same options, for questions whose certificates are not kept.
ProveOptions aside(ProveOptions proving);

// Evaluates the instances of all inquiries size by size, and gives each that fails the goal `SCHEMA.least`.
void search_frames(std::span<Inquiry* const> inquiries, agents::InterpretedProgram& program, Instances& instances,
                   const SearchOptions& search, const ProveOptions& proving);

// Tries generated programs, the smaller first, and shrinks the first that breaks a schema. Throws Stopped.
void search_programs(std::span<Inquiry* const> inquiries, Table& table, const SearchOptions& search,
                     const ProveOptions& proving);

// Generated programs are many, so their instances are evaluated to this size at most.
inline constexpr std::size_t size_for_small_programs = 2;

}  // namespace warrant::axioms
