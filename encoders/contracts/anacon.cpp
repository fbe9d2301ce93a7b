// AnaCon's controlled English (Angelov, Camilleri and Schneider, github.com/legalese/anacon).
//
// AnaCon knows its verbs from a list. Here any word is a verb, and `pays` is `pay` by the rules of English spelling,
// checked against the verbs that the file itself uses.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>
#include <sstream>
#include <utility>

#include "encoders/contracts/draft.hpp"

namespace warrant::contracts {
namespace {

class EnglishReader {
 public:
  EnglishReader(const SourcePtr& source, Diagnostics& diagnostics)
      : scanner_(source, {.ignore_case = true}), diagnostics_(diagnostics) {}

  Draft read() {
    read_section("clauses", [&] { draft_.clauses.push_back({{}, read_clause()}); });
    read_section("contradictions", [&] { read_contradiction(); });
    std::set<std::string> used;
    for (Draft::Statement& statement : draft_.clauses) name_actions(statement.clause, used);
    if (diagnostics_.failed()) return std::move(draft_);
    const std::vector<std::string> known(used.begin(), used.end());
    for (Draft::Exclusion& exclusion : draft_.exclusions) {
      for (Phrase& action : exclusion.names) {
        std::set<std::string> own;
        name_actions(action, own);
        if (used.contains(action.name)) continue;
        diagnostics_.error(action.span, "no clause has this action", suggestion(action.name, known));
      }
    }
    return std::move(draft_);
  }

 private:
  using Kind = Phrase::Kind;

  // Until `name_actions`, the name of an action is the index of its words.
  struct Words {
    std::string subject;
    std::string verb;
    std::string object;
    bool inflected;
  };

  void read_section(std::string_view title, const std::function<void()>& read_item) {
    const std::string open = fmt::format("[{}]", title);
    const std::string close = fmt::format("[/{}]", title);
    const std::size_t begin = scanner_.text().find(open);
    const std::size_t end = scanner_.text().find(close, begin);
    if (end == std::string::npos) {
      const std::size_t at = std::min(begin, scanner_.text().size());
      diagnostics_.error({scanner_.source(), at, at}, fmt::format("expected a section from {} to {}", open, close));
      return;
    }
    scanner_.seek(begin + open.size());
    while (scanner_.next() < end) {
      try {
        margin_ = 0;
        read_item();
        if (scanner_.next() < end && !scanner_.accept(";")) scanner_.expected("`;` or " + close);
      } catch (const InputError& error) {
        const Diagnostic& found = error.diagnostics().front();
        diagnostics_.error(found.span, found.message, found.hint);
        scanner_.seek(std::min(end - 1, scanner_.text().find(';', scanner_.position())) + 1);
      }
    }
  }

  void read_contradiction() {
    Draft::Exclusion exclusion{{read_action(nullptr)}};
    scanner_.expect("#");
    do exclusion.names.push_back(read_action(nullptr));
    while (scanner_.accept("#"));
    draft_.exclusions.push_back(std::move(exclusion));
  }

  // The indentation of the next token's line, from 1.
  std::size_t depth() {
    std::size_t width = 1;
    for (const char space : scanner_.source()->line_text(scanner_.source()->line(scanner_.next()))) {
      if (space != ' ' && space != '\t') break;
      width += space == '\t' ? 8 : 1;
    }
    return width;
  }

  // Takes all of the words or none. A shallower line has closed the list, so it cannot continue the item.
  bool accept(std::initializer_list<std::string_view> words) {
    const std::size_t start = scanner_.position();
    if (scanner_.starts_line() && depth() < margin_) return false;
    if (std::ranges::all_of(words, [&](std::string_view word) { return scanner_.accept(word); })) return true;
    scanner_.seek(start);
    return false;
  }

  bool peek(std::initializer_list<std::string_view> words) {
    const std::size_t start = scanner_.position();
    const bool found = accept(words);
    scanner_.seek(start);
    return found;
  }

  Phrase read_clause() {
    const syntax::Scanner::Level level(scanner_);
    const std::size_t begin = scanner_.next();
    Phrase clause = read_unplaced_clause();
    clause.span = scanner_.span_from(begin);
    return clause;
  }

  Phrase read_unplaced_clause() {
    if (accept({"both"}) || accept({"each", "of"})) return read_list(Kind::conjunction);
    if (accept({"either"})) return read_list(Kind::exclusive);
    Phrase clause{Kind::box};
    if (accept({"if"})) {
      clause.adopt(read_actions(nullptr));
      if (!accept({"then"}) && !accept({",", "then"})) scanner_.expected("`then`");
    } else if (accept({"always"})) {
      clause.adopt({Kind::star, {}, {}, {{Kind::any}}});
    } else if (accept({"after", "any", "action"})) {
      clause.adopt({Kind::any});
    } else {
      std::optional<Kind> modality;
      clause.adopt(read_actions(&modality));
      clause.kind = *modality;
      if (!accept({",", "otherwise"}) && !accept({"otherwise"})) return clause;
    }
    clause.adopt(read_clause());
    return clause;
  }

  Phrase read_list(Kind kind) {
    const auto at_item = [&] { return scanner_.starts_line() && scanner_.peek("-"); };
    if (!at_item() || depth() <= margin_) {
      scanner_.expected("a list", "each item starts a line with `-`, indented deeper than the line before");
    }
    const std::size_t outer = std::exchange(margin_, depth());
    std::vector<Phrase> items;
    while (at_item() && depth() >= margin_) {
      if (depth() > margin_) scanner_.expected("an item in line with those before it");
      scanner_.expect("-");
      items.push_back(read_clause());
    }
    margin_ = outer;
    return joined(kind, std::move(items));
  }

  // In a norm, `modality` collects the modal that each action repeats. In a condition it is null.
  Phrase read_actions(std::optional<Kind>* modality) {
    const syntax::Scanner::Level level(scanner_);
    if (!accept({"first"})) return read_alternatives(modality, true);
    std::vector<Phrase> steps;
    do {
      steps.push_back(read_alternatives(modality, false));
      const Phrase& step = steps.back();
      if (steps.size() > 1 && step.kind != Kind::name && !step.span.text().starts_with('(')) {
        diagnostics_.warning(step.span, "the comma before this is read as parting two steps of the sequence",
                             "add parentheses to show what you mean");
      }
    } while (!peek({",", "then"}) && accept({","}));
    if (!accept({",", "then"}) && !accept({"then"})) scanner_.expected("`, then`");
    steps.push_back(read_alternatives(modality, true));
    return joined(Kind::sequence, std::move(steps));
  }

  // `A and B or C`, or with commas `A, B and C`, where a comma means the word that ends the list.
  Phrase read_alternatives(std::optional<Kind>* modality, bool commas) {
    std::vector<Phrase> alternatives;
    std::vector<Phrase> together{read_operand(modality)};
    std::vector<Phrase> listed;
    while (true) {
      const bool conjunction = accept({"and"}) || accept({",", "and"});
      const bool disjunction = !conjunction && (accept({"or"}) || accept({",", "or"}));
      const bool comma =
          !conjunction && !disjunction && commas && !peek({",", "then"}) && !peek({",", "otherwise"}) && accept({","});
      if (!conjunction && !disjunction && !comma) break;
      listed.push_back(read_operand(modality));
      if (comma) continue;
      for (Phrase& item : std::exchange(listed, {})) {
        if (disjunction) alternatives.push_back(joined(Kind::both, std::exchange(together, {})));
        together.push_back(std::move(item));
      }
    }
    if (!listed.empty()) scanner_.expected("`and` or `or` before the last action of the list");
    alternatives.push_back(joined(Kind::both, std::move(together)));
    return joined(Kind::choice, std::move(alternatives));
  }

  Phrase read_operand(std::optional<Kind>* modality) {
    const std::size_t begin = scanner_.next();
    if (!accept({"("})) return read_action(modality);
    Phrase group = read_actions(modality);
    scanner_.expect(")");
    group.span = scanner_.span_from(begin);
    return group;
  }

  Phrase read_action(std::optional<Kind>* modality) {
    const std::size_t begin = scanner_.next();
    const bool optional = modality != nullptr && accept({"it", "is", "optional", "that"});
    Words words{read_noun_phrase(), {}, {}, modality == nullptr || optional};
    if (modality != nullptr) {
      const Kind kind = optional ? Kind::permission : read_modal();
      if (modality->value_or(kind) != kind) {
        throw InputError(scanner_.span_from(begin), "the actions of one norm must have the same modal",
                         "to join different norms, list them under `both`");
      }
      *modality = kind;
    }
    std::optional<syntax::Name> verb = scanner_.word();
    if (!verb) scanner_.expected("a verb");
    words.verb = std::move(verb->text);
    words.object = read_noun_phrase();
    verbs_.insert(words.verb);
    if (!words.inflected) infinitives_.insert(words.verb);
    words_.push_back(std::move(words));
    return {Kind::name, std::to_string(words_.size() - 1), {}, {}, scanner_.span_from(begin)};
  }

  Kind read_modal() {
    if (accept({"must", "not"}) || accept({"shall", "not"})) return Kind::prohibition;
    if (accept({"must"}) || accept({"shall"}) || accept({"is", "required", "to"}) ||
        accept({"are", "required", "to"})) {
      return Kind::obligation;
    }
    if (peek({"may", "not"}) || !accept({"may"})) {
      scanner_.expected("`must`, `shall`, `is required to`, `must not`, `shall not` or `may`");
    }
    return Kind::permission;
  }

  std::string read_noun_phrase() {
    if (!scanner_.accept("{")) scanner_.expected("a phrase in braces", "an action is `{subject} verb {object}`");
    const std::size_t begin = scanner_.position();
    const std::size_t end = scanner_.text().find_first_of("{}", begin);
    if (end == std::string::npos || scanner_.text()[end] == '{') {
      throw InputError(scanner_.span_from(begin - 1), "this brace is never closed");
    }
    scanner_.seek(end + 1);
    std::istringstream words{std::string(scanner_.text().substr(begin, end - begin))};
    std::string phrase;
    for (std::string word; words >> word;) phrase += (phrase.empty() ? "" : " ") + word;
    return phrase;
  }

  [[nodiscard]] std::string infinitive(const std::string& verb) const {
    if (infinitives_.contains(verb)) return verb;
    if (verb == "is" || verb == "are") return "be";
    if (verb == "has") return "have";
    if (!verb.ends_with('s') || verb.ends_with("ss") || verb.ends_with("us")) return verb;
    const auto less = [&](std::size_t letters) { return verb.substr(0, verb.size() - letters); };
    std::vector<std::string> candidates{less(1)};
    if (verb.ends_with("es")) candidates.push_back(less(2));
    if (verb.ends_with("ies")) candidates.push_back(less(3) + 'y');
    if (verb.ends_with("zzes")) candidates.push_back(less(3));
    for (const std::string& candidate : candidates) {
      if (verbs_.contains(candidate)) return candidate;
    }
    if (verb.ends_with("ies") && verb.size() > 4) return less(3) + 'y';
    const auto ends = [&](std::string_view ending) { return verb.ends_with(ending); };
    return less(std::ranges::any_of(std::array{"sses", "shes", "ches", "xes", "zzes", "oes"}, ends) ? 2 : 1);
  }

  void name_actions(Phrase& phrase, std::set<std::string>& names) const {
    for (Phrase& operand : phrase.operands) name_actions(operand, names);
    if (phrase.kind != Kind::name) return;
    const Words& words = words_[std::stoul(phrase.name)];
    phrase.name = fmt::format("{{{}}} {} {{{}}}", words.subject, infinitive(words.verb), words.object);
    names.insert(phrase.name);
  }

  syntax::Scanner scanner_;
  Diagnostics& diagnostics_;
  Draft draft_;
  std::size_t margin_ = 0;  // the depth of the innermost open list
  std::vector<Words> words_;
  std::set<std::string> verbs_;
  std::set<std::string> infinitives_;
};

}  // namespace

Draft read_anacon(const SourcePtr& source, Diagnostics& diagnostics) {
  return EnglishReader(source, diagnostics).read();
}

}  // namespace warrant::contracts
