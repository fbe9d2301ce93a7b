// Runs the interpreter, and says in the contract's own terms what happens.
#pragma once

#include "interpreters/contracts/clash.hpp"
#include "interpreters/interpreted_model.hpp"

namespace warrant::contracts {

// "O(pay) (label, line 3)"
std::string mention(const Interpreter& interpreter, Interpreter::Piece piece);
// "breaks O(pay) (line 3), so O(fine) is in force"
std::string event_text(const Interpreter& interpreter, const Interpreter::Event& event);
// The pieces that are more than a waiting box, in the order of the source.
Interpreter::Residual norms_in_force(const Interpreter& interpreter, Interpreter::Residual residual);
// Their texts, each once.
std::vector<std::string> norm_texts(const Interpreter& interpreter, const Interpreter::Residual& residual);

struct Conflict {
  Clash clash;
  std::optional<Interpreter::Piece> permission;
  Step permitted;  // the permission's first step, which is part of no compliant step
};

class Narrator {
 public:
  explicit Narrator(const Contract& contract) : Narrator(contract, contract.statements) {}
  Narrator(const Contract& contract, const std::vector<ClauseId>& clauses);

  Interpreter interpreter;
  Interpreter::Residual residual;
  std::vector<Interpreter::Event> events;  // of the last step

  void take(const Step& step);
  // Whether it was false from the start, or any step so far violated it.
  [[nodiscard]] bool violated() const { return violated_; }
  // The step that was just taken from the residual `before`.
  [[nodiscard]] Story::Step told(const Step& step, const Interpreter::Residual& before) const;
  // The norms in force of each statement, and then the boxes that wait.
  [[nodiscard]] std::vector<Story::Part> parts() const;
  [[nodiscard]] const Span& place(Interpreter::Piece piece) const {
    return interpreter.contract().clauses[interpreter.origin(piece)].span;
  }
  // Adds the places of the clash's norms and exclusions.
  void blame(const Clash& clash, std::vector<Span>& places) const;
  // A line for each norm in force, up to the limit.
  [[nodiscard]] std::vector<std::string> state(std::size_t limit) const;

  // A conflict among these pieces. Only permissions with the first step `asked` are tried, if that is given.
  std::optional<Conflict> conflict(const Interpreter::Residual& pieces, const std::optional<Step>& asked);
  // Its kind, then a line for each norm and exclusion.
  [[nodiscard]] std::vector<std::string> explain(const Conflict& conflict) const;
  [[nodiscard]] std::vector<std::string> clash_lines(const Clash& clash) const;

 private:
  bool violated_ = false;
};

std::unique_ptr<Simulation> simulation(const Contract& contract);

}  // namespace warrant::contracts
