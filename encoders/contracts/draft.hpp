// A contract as it was written, in any of the four formats, before names are resolved.
#pragma once

#include <string>
#include <vector>

#include "encoders/syntax/scanner.hpp"

namespace warrant::contracts {

// `{sender,receiver}` or `{sender}`. Both are empty where there is no prefix.
struct Parties {
  std::string sender;
  std::string receiver;
};

// An action or a clause.
struct Phrase {
  enum class Kind {
    name,
    zero,
    any,
    complement,
    star,
    both,
    sequence,
    choice,
    test,  // {clause}
    truth,
    falsity,
    obligation,   // {action} or {action, reparation}
    prohibition,  // the same
    permission,   // {action}
    box,          // {action, clause}
    conjunction,
    exclusive,
    disjunction
  };

  Kind kind = Kind::truth;
  std::string name = {};
  Parties parties = {};
  std::vector<Phrase> operands = {};
  Span span = {};
  std::size_t height = 0;

  // Widens the span to the operand. Throws InputError if the phrase gets too deep.
  void adopt(Phrase operand);
};

// The phrase of this kind over the operands, or the only operand.
Phrase joined(Phrase::Kind kind, std::vector<Phrase> operands);

struct Draft {
  struct Statement {
    syntax::Name label;  // may be empty
    Phrase clause;
  };
  struct Exclusion {
    std::vector<Phrase> names;
    bool by_one_sender = false;
  };

  std::vector<Statement> clauses;
  std::vector<Statement> goals;
  std::vector<Exclusion> exclusions;
  // In RECALL every action has parties. Elsewhere, only a name that is somewhere under a prefix.
  bool parties_everywhere = false;
};

Draft read_cl(const SourcePtr& source, Diagnostics& diagnostics);
Draft read_recall(const SourcePtr& source, Diagnostics& diagnostics);
Draft read_clan(const SourcePtr& source, Diagnostics& diagnostics);
Draft read_anacon(const SourcePtr& source, Diagnostics& diagnostics);

// The whole text of one of CLAN's elements. Each throws InputError.
Phrase read_clan_clause(const SourcePtr& text, Diagnostics& diagnostics);
Draft::Exclusion read_clan_exclusion(const SourcePtr& text);

}  // namespace warrant::contracts
