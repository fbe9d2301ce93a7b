// A tableau as a certificate states it. See docs/certificates.md.
#pragma once

#include <optional>

#include "checker/reader.hpp"
#include "logic/closure.hpp"
#include "logic/goal.hpp"

namespace warrant::checker {

// A command, and its inputs as functions of the state. An input with no case that holds has its first value.
struct Witness {
  CommandId command{};
  std::vector<Update> inputs;
};

// The path of a trace node.
struct Path {
  struct Run {
    std::uint32_t move;
    std::uint32_t count;
  };
  State start;
  std::vector<Run> steps;
  bool loop = false;
};

// R |- v: each state that satisfies the constraint and the predicate satisfies the vertex.
struct Node {
  VertexId vertex = 0;
  Signal predicate;
  std::uint32_t group = 0;
  std::vector<std::uint32_t> uses = {};
  std::vector<Signal> rank = {};
  std::optional<std::vector<std::uint32_t>> moves = {};
  std::optional<Path> path = {};
};

// A goal's closure, and a tableau over it. Its signals belong to `circuit`, which starts as a copy of the system's.
struct Skeleton {
  explicit Skeleton(const Goal& goal);
  Skeleton(const Skeleton&) = delete;
  Skeleton& operator=(const Skeleton&) = delete;

  const System* system;
  Circuit circuit;
  Closure closure;
  VertexId formula;  // the goal's

  std::vector<Witness> moves;
  std::vector<std::vector<std::uint32_t>> tags;  // for each group and each bit of its ranks: 0, or a pair from 1
  std::vector<Node> nodes;
  std::optional<State> root_state;  // of a refutation
  std::vector<std::uint32_t> root_uses;
};

// Reads from `tableau` to the root, and rejects a tableau that breaks a rule of form. Returns the reader.
Reader& read_skeleton(Skeleton& skeleton, Verdict verdict, Reader& reader);

}  // namespace warrant::checker
