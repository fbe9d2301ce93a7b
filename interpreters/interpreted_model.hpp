// What every language offers beside its goals. None of it is trusted, and `warrant-check` links none of it.
#pragma once

#include <span>

#include "encoders/model.hpp"
#include "logic/trace.hpp"

namespace warrant {

namespace agents::paper {
struct Signature;
}

namespace invariants {
struct Glossary;
}

// A trace in the source's own terms.
struct Story {
  // A part of a state. Every state of a story has the same parts, in the same order.
  struct Part {
    std::string owner;  // an agent, a clause, or empty
    std::string name;   // such as "beliefs"
    std::vector<std::string> facts;

    bool operator==(const Part&) const = default;
  };
  struct Message {
    std::string from;
    std::string to;
    std::string text;
  };
  struct Step {
    std::string title;                 // the rule, action or event
    std::vector<Span> spans;           // the places of the source that it concerns
    std::vector<std::string> changes;  // what it changed, such as "+paper"
    std::string rest;                  // what is pending after it, such as a plan
    std::size_t number = 0;            // from 1
    std::string actor;                 // an agent, a party or a role; may be empty
    std::vector<Message> messages;
    std::vector<Part> state;  // the whole state after it; empty where a long story has no room for it
    std::string remark;       // a line to show under it
    std::size_t line = 0;     // of its definition, if it has one
    std::string next;         // the first step of `rest`, if that is a plan

    [[nodiscard]] const std::string& pending() const { return next.empty() ? rest : next; }
  };
  std::vector<std::string> start;   // the first state, a line for each part of it
  std::vector<Step> steps;          // of a long run only the first, the loop's first and the last, so numbers may jump
  std::vector<std::string> ending;  // what is wrong at the end, and why
  std::vector<Part> first;          // the whole first state
  std::vector<Span> blamed;         // the places of the source that the ending is about
  std::optional<std::size_t> loop;  // the index in `steps` of the step that follows the last one
  std::size_t length = 0;           // of the run, with the steps that are left out
  std::string title;                // what this path shows, if the result has several
  std::optional<std::size_t> twin;  // an earlier path, whose end an agent cannot tell from a state of this one
};

inline constexpr std::size_t max_story_steps = 10'000;

// A side question about a goal or a file. The note is shown if the question gets the verdict `when`.
struct Probe {
  GoalRef question;
  Verdict when = Verdict::proved;
  std::string note;
  // The note says that the goal's proof is vacuous. The question then gets time of its own, and its answer, or the lack
  // of one, stands on the verdict's line.
  bool vacuity = false;
  bool caveat = false;  // the note says that the verdict may not be the one meant, so it joins the goal's caveats
};

// A part of a model, such as an agent or a clause, drawn to fit one column of a paper.
struct Drawing {
  std::string name;
  std::string caption;
  std::string dot;  // empty if the part is too large to draw
};

// A run of the direct interpreter, for `warrant simulate`.
class Simulation {
 public:
  virtual ~Simulation() = default;
  // The present state, a line for each part of it. When nothing can happen, this says why.
  [[nodiscard]] virtual std::vector<std::string> state() const = 0;
  // What can happen next. Where that is too much to list, a selection.
  [[nodiscard]] virtual std::vector<std::string> choices() const = 0;
  // Takes one of `choices()`, or any other step that the language can spell. Throws InputError if it cannot be taken.
  virtual Story::Step take(const std::string& choice) = 0;
};

// A language's class derives from this and from its encoder's model, whose methods are final.
class InterpretedModel : public virtual Model {
 public:
  // Replays a counterexample or a witness on the direct interpreter. Throws std::logic_error if the two disagree.
  [[nodiscard]] virtual Story tell(const Goal& goal, const Trace& trace) const;
  // The stories of a result whose reason has these paths, of which there is at least one. By default, one for each.
  [[nodiscard]] virtual std::vector<Story> tell_all(const Goal& goal, std::span<const Trace> paths) const;
  // What an invariant calls the variables of the goal's system. By default, what the system does.
  [[nodiscard]] virtual invariants::Glossary glossary(const Goal& goal) const;
  // Questions whose answers are worth noting beside a decided goal, and about the whole file.
  [[nodiscard]] virtual std::vector<Probe> probes(const Goal& goal, Verdict verdict) const;
  [[nodiscard]] virtual std::vector<Probe> file_probes() const { return {}; }
  // Null if the language has nothing to step through.
  [[nodiscard]] virtual std::unique_ptr<Simulation> simulate() const { return nullptr; }
  // The model in a format of its own language (`dot`, `ltl`, `larva`), or nothing if it has no such format.
  [[nodiscard]] virtual std::optional<std::string> render(std::string_view format) const;
  [[nodiscard]] virtual std::vector<Drawing> drawings() const { return {}; }
  // The approximation to try next, after a verdict on this one that is in doubt. Throws InputError if the verdict shows
  // a fault of the source.
  [[nodiscard]] virtual std::optional<GoalRef> retry(const Goal& /*goal*/, Verdict /*verdict*/) const {
    return std::nullopt;
  }
  // If the trace shows one of several clashes, the goal that there is none but it and those that `refuted` allows.
  [[nodiscard]] virtual std::optional<GoalRef> without_clash(const Goal& refuted, const Trace& trace) const;
  // The model as a program in the propositional language of the 3APL paper. Throws InputError if it is no 3APL program,
  // or at the first feature that this language lacks. Fairness is no such feature: a goal's system shows it.
  virtual const agents::paper::Signature& signature();
};

}  // namespace warrant
