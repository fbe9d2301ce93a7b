// The instances of schemas for one program, by size. The size of an instance is that of its frames together.
#pragma once

#include "axioms/frames.hpp"

namespace warrant::axioms {

struct Instance {
  const Form* form = nullptr;
  Binding binding;
  std::vector<const Term*> frames;  // one for each slot
  Formula formula = nullptr;

  [[nodiscard]] std::size_t size() const;
};

using Forms = std::vector<const Form*>;

// Each function may throw LimitError, and what `poll` throws.
class Instances {
 public:
  struct Listing {
    std::vector<Instance> instances;  // the smaller first, and no formula twice
    bool sampled = false;             // the limit left some out
    bool has_frames = false;          // if not, no instance has a size above 0
  };
  struct Sweep {
    std::optional<Instance> failure;
    bool complete = true;  // or else there were too many frames or parameters to keep
  };

  // The program must outlive this object.
  explicit Instances(agents::InterpretedProgram& program) : program_(program), material_(program.signature()) {}

  // The instances up to that size, or an even sample of `limit` of them. It is the same in every run.
  Listing list(const Forms& forms, std::size_t size, std::size_t limit, const Poll& poll);
  // Evaluates the instances of exactly this size, until one fails that `confirm` accepts. Each adds one to `count`.
  Sweep sweep(const Forms& forms, std::size_t size, const std::function<bool(const Instance&)>& confirm,
              std::size_t& count, const Poll& poll);
  // Those with one frame simpler, the smaller first.
  std::vector<Instance> simpler(const Instance& instance);
  Substitution substitution(const Instance& instance);
  // The states that `sweep` evaluates in.
  Worlds& worlds(const Poll& poll);

 private:
  struct Bindings {
    std::vector<Binding> all;
    bool complete = true;
  };

  const Bindings& bindings(const Form& form, const Poll& poll);

  agents::InterpretedProgram& program_;
  Material material_;
  std::map<const Form*, Bindings> bindings_;
  Frames written_{material_, nullptr};
  std::optional<Worlds> worlds_;
  std::optional<Frames> evaluated_;
};

}  // namespace warrant::axioms
