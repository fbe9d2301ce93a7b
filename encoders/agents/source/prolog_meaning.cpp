// The beliefs and queries of the platform are Prolog. They share their phrases with Warrant's own dialect, which means
// something else by some of them. Each of those is rewritten here, or refused.
#include <boost/algorithm/string/predicate.hpp>
#include <utility>

#include "encoders/agents/source/grammar.hpp"

namespace warrant::agents::source {
namespace {

// Those that SWI-Prolog 9 lets no program define, and those that have a meaning of their own in a loaded file.
constexpr std::string_view reserved_predicates =
    " abolish/1 acyclic_term/1 arg/3 asserta/1 assertz/1 at_end_of_stream/0 at_end_of_stream/1 atom/1 atom_chars/2 "
    "atom_codes/2 atom_concat/3 atom_length/2 atomic/1 bagof/3 call/1 call/2 call/3 call/4 call/5 call/6 call/7 "
    "call/8 callable/1 catch/3 char_code/2 char_conversion/2 clause/2 close/1 close/2 compare/3 compound/1 "
    "copy_term/2 current_char_conversion/2 current_input/1 current_op/3 current_output/1 current_predicate/1 "
    "current_prolog_flag/2 discontiguous/1 dynamic/1 end_of_file/0 fail/0 false/0 findall/3 float/1 flush_output/0 "
    "flush_output/1 forall/2 functor/3 get_byte/1 get_byte/2 get_char/1 get_char/2 get_code/1 get_code/2 ground/1 "
    "halt/0 halt/1 initialization/1 integer/1 is/2 keysort/2 length/2 message_queue_create/2 "
    "message_queue_destroy/1 message_queue_property/2 multifile/1 mutex_create/2 mutex_destroy/1 mutex_lock/1 "
    "mutex_property/2 mutex_trylock/1 mutex_unlock/1 nl/0 nl/1 nonvar/1 number/1 number_chars/2 number_codes/2 "
    "numbervars/3 once/1 op/3 open/3 open/4 peek_byte/1 peek_byte/2 peek_char/1 peek_char/2 peek_code/1 peek_code/2 "
    "phrase/2 phrase/3 predicate_property/2 put_byte/1 put_byte/2 put_char/1 put_char/2 put_code/1 put_code/2 "
    "read/1 read/2 read_term/2 read_term/3 repeat/0 retract/1 retractall/1 set_input/1 set_output/1 "
    "set_prolog_flag/2 set_stream_position/2 setof/3 sort/2 stream_property/2 sub_atom/5 subsumes_term/2 "
    "term_variables/2 thread_create/3 thread_detach/1 thread_get_message/1 thread_get_message/2 "
    "thread_get_message/3 thread_peek_message/1 thread_peek_message/2 thread_property/2 thread_self/1 "
    "thread_send_message/2 thread_signal/2 throw/1 true/0 unify_with_occurs_check/2 var/1 with_mutex/2 write/1 "
    "write/2 write_canonical/1 write_canonical/2 write_term/2 write_term/3 writeq/1 writeq/2 "
    "goal_expansion/2 goal_expansion/4 term_expansion/2 term_expansion/4 ";

bool is_reserved(const Phrase& call) {
  return reserved_predicates.find(' ' + call.title() + ' ') != std::string_view::npos;
}

void require_definable(const Phrase& head) {
  if (head.kind >= Kind::negation) std::ranges::for_each(head.parts, require_definable);
  if (is_reserved(head))
    refuse(head.span, "`{}` is built into Prolog, so it cannot be a belief", "give it another name", head.title());
}

void refuse_comment_after(const Span& operand) {
  Scanner scanner(operand.source, {.line_comment = "%"});
  scanner.seek(operand.end);
  const std::size_t sign = scanner.next();
  if (scanner.text().substr(sign, 2) == "//" &&
      scanner.text()[scanner.text().find_last_not_of(" \t", sign - 1)] != '\n')
    refuse({operand.source, sign, sign + 2}, "`//` starts a comment here, and in Prolog it would divide",
           "write `div`, which rounds down, or move the comment to a line of its own");
}

// In Prolog, a bracket straight after `not` holds its arguments. So `not(p, q)` has two, and `not(X) = Y` compares.
void check_negated(const Span& operand) {
  Scanner scanner = scanner_for(operand.source, true);
  scanner.seek(operand.begin);
  if (is_one_of(scanner.text().substr(operand.begin - 1, 1), {" ", "\t", "\n"}) || !scanner.skip_brackets()) return;
  if (scanner.next() < operand.end) refuse(operand, "in Prolog the negation ends at `)`", "write `not(A = B)`");
  scanner.seek(operand.begin + 1);
  read_query(scanner);
  while (scanner.accept(";")) read_query(scanner);
  if (scanner.peek(",")) refuse(operand, "a negation takes one argument in Prolog", "write `not((p, q))`");
}

bool has_part(const Phrase& phrase, const std::function<bool(const Phrase&)>& test) {
  return std::ranges::any_of(phrase.parts, [&](const Phrase& part) { return test(part) || has_part(part, test); });
}

struct PrologMeaning {
  Sections& sections;
  File& file;

  void hold() {
    // A fact with a variable holds of whatever it is asked about, as a rule with no body does.
    for (const Phrase& fact : std::exchange(sections.beliefs, {})) {
      require_definable(fact);
      if (fact.kind == Kind::call && has_part(fact, is_variable)) {
        sections.belief_rules.push_back({fact, {.span = fact.span}, true});
      } else {
        query(sections.beliefs.emplace_back(fact));
      }
    }
    for (BeliefRule& rule : sections.belief_rules) {
      require_definable(rule.head);
      query(rule.head);
      query(rule.body);
    }
    for (Update& update : sections.updates) {
      query(update.precondition);
      effect(update.call);
      require_definable(update.outcomes[0]);
      effect(update.outcomes[0]);
    }
    for (Phrase& goal : sections.goals) effect(goal);
    for (Phrase& steps : sections.plans) plan(steps, false);
    for (std::vector<Rule>* rules : {&sections.planning_rules, &sections.revision_rules}) {
      for (Rule& rule : *rules) {
        rules == &sections.planning_rules ? effect(rule.head) : plan(rule.head, true);
        query(rule.guard);
        plan(rule.body, false);
      }
    }
    // Warrant has one kind of text, which is right wherever Prolog does not tell a string from an atom.
    for (const auto& [text, span] : file.strings) {
      if (file.tests_for_atoms || file.atoms.contains(text))
        refuse(span, "in Prolog this string is not the atom `'{}'`, and the program can tell them apart",
               "write it in single quotes", text);
    }
  }

  // A step's arguments, a goal and a capability's effects are calculated when they are reached.
  void effect(Phrase& phrase) {
    for (Phrase& part : phrase.parts) phrase.kind == Kind::call ? term(part, true) : effect(part);
  }

  void plan(Phrase& phrase, bool in_head) {
    if (phrase.kind == Kind::call) spell_sending(phrase, in_head);
    if (phrase.kind == Kind::call || phrase.kind == Kind::adoption || phrase.kind == Kind::abandonment)
      return effect(phrase);
    const std::size_t queries = phrase.kind == Kind::sequence ? 0 : 1;
    for (std::size_t i = 0; Phrase & part : phrase.parts) i++ < queries ? query(part) : plan(part, in_head);
  }

  // `SEND` is a keyword in any case, unless a capability has that very name.
  void spell_sending(Phrase& step, bool in_head) const {
    const auto is_named = [&](const Update& update) { return update.call.text == step.text; };
    if (!boost::iequals(step.text, "send") || step.parts.size() < 2 || std::ranges::any_of(sections.updates, is_named))
      return;
    if (in_head && step.text != "Send" && step.text != "SEND")
      refuse(step.span, "`{}` is the keyword `Send`",
             "write `Send` to revise a message, or give this plan another name", step.text);
    step.text = "Send";
  }

  void query(Phrase& phrase) {
    if (phrase.kind == Kind::comparison) return comparison(phrase);
    if (phrase.kind == Kind::negation && !phrase.is_prolog) check_negated(phrase.parts[0].span);
    if (phrase.is_name() && phrase.text == "fail") phrase = {.kind = Kind::disjunction, .span = phrase.span};
    if (phrase.kind == Kind::call && !is_type_test(phrase) && is_reserved(phrase))
      refuse(phrase.span, "nothing defines `{}`, and it is no built-in that Warrant has",
             "it is built into Prolog, so it cannot be a belief; docs/3apl-platform.md lists what is read",
             phrase.title());
    if (is_type_test(phrase) && phrase.text == "atom") file.tests_for_atoms = true;
    for (Phrase& part : phrase.parts)
      phrase.kind >= Kind::negation ? query(part) : term(part, phrase.kind == Kind::membership);
  }

  void comparison(Phrase& phrase) {
    for (std::size_t side = 0; side < 2; ++side) term(phrase.parts[side], calculates(phrase, side));
    const bool wildcard = has_part(phrase, [](const Phrase& part) { return is_variable(part) && part.text == "_"; });
    // `==` binds nothing, and `\=` only asks whether `=` could.
    if (phrase.text != "==" && !(phrase.text == "\\=" && wildcard)) return;
    phrase.text = phrase.text == "==" ? "!=" : "=";
    phrase = {.kind = Kind::negation, .parts = {phrase}, .span = phrase.span};
  }

  void term(Phrase& phrase, bool calculated) {
    if (phrase.kind == Kind::string && !phrase.is_prolog && phrase.text.find('\\') != std::string::npos)
      refuse(phrase.span, "an escape is read only in a clause of Prolog",
             "write the character itself, and a quote twice");
    if (phrase.double_quoted) {
      file.strings.emplace(phrase.text, phrase.span);
    } else if (phrase.kind == Kind::string || (phrase.is_name() && !is_variable(phrase))) {
      file.atoms.insert(phrase.text);
    }
    // The zero that `-X` is subtracted from stands nowhere in the text.
    if (!phrase.is_prolog && phrase.span.source) refuse_comment_after(phrase.span);
    const std::string_view text = phrase.span.text();
    const bool numeral = text.starts_with('-') && text.find_first_not_of("0123456789", 1) == std::string_view::npos;
    if (phrase.kind == Kind::operation && !calculated && !numeral)
      refuse(phrase.span, "Prolog does not calculate `{}` here, but takes it for a term",
             "calculate with `is`, compare numbers with `=:=`, and write a term with a name, such as `pair(X, Y)`",
             text);
    if (phrase.kind == Kind::operation && phrase.text == "/") phrase.text = "rdiv";
    for (Phrase& part : phrase.parts) term(part, calculated || phrase.kind == Kind::range);
  }
};

}  // namespace

void hold_to_prolog(Sections& sections, File& file) {
  PrologMeaning{sections, file}.hold();
}

}  // namespace warrant::agents::source
