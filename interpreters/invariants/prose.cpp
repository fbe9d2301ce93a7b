#include "interpreters/invariants/prose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <tuple>
#include <utility>

#include "interpreters/invariants/reduction.hpp"
#include "logic/mapped.hpp"

namespace warrant::invariants {
namespace {

constexpr std::size_t line_width = 100;
constexpr std::size_t longest_formula = 160;
constexpr std::size_t shortest_run = 3;
constexpr std::string_view no_plan = "no plan";

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
  return fmt::format("{}", fmt::join(items, separator));
}

// `r.12` is its stem `r.` and its number. A position such as `r.1/2` comes after `r.1`, and is part of no run.
struct Numbered {
  explicit Numbered(const std::string& name) {
    const std::size_t start = name.rfind('.') + 1;
    const std::size_t end = std::min(name.find('/', start), name.size());
    number = as_number(name.substr(start, end - start));
    stem = number ? name.substr(0, start) : name;
    suffix = number ? name.substr(end) : "";
  }
  [[nodiscard]] auto key() const { return std::tie(suffix, stem, number); }

  std::string stem;
  std::optional<std::int64_t> number;
  std::string suffix;
};

// `1, 2, 3, 5` is `1..3, 5`, and `r.1, r.2, r.3` is `r.1..3`.
std::vector<std::string> with_runs(std::vector<std::string> names, std::size_t shortest) {
  std::ranges::sort(names, [](const auto& a, const auto& b) { return Numbered(a).key() < Numbered(b).key(); });
  const auto follows = [&](std::size_t index) {
    const Numbered last(names[index - 1]);
    const Numbered next(names[index]);
    return last.number && next.number == *last.number + 1 && last.stem == next.stem && next.suffix.empty();
  };
  std::vector<std::string> items;
  for (std::size_t first = 0, end = 1; first < names.size(); first = end++) {
    while (end < names.size() && follows(end)) ++end;
    if (end - first < shortest && Numbered(names[first]).stem.empty()) end = first + 1;
    items.push_back(names[first]);
    if (end > first + 1) items.back() += fmt::format("..{}", Numbered(names[end - 1]).number.value());
  }
  return items;
}

std::string text_of(const Phrase& phrase) {
  const std::string name = phrase.name.text();
  const std::string_view denial = phrase.negated ? "not " : "";
  if (phrase.kind == Gloss::Kind::flag) return (phrase.negated ? "~" : "") + name;
  if (phrase.kind == Gloss::Kind::position) {
    if (phrase.values.size() == 1 && phrase.values[0] == no_plan)
      return name + (phrase.negated ? " has a plan" : " has no plan");
    return fmt::format("{} {}at {}", name, denial, set_text(phrase.values));
  }
  if (phrase.values.size() == 1) return fmt::format("{} {} {}", name, phrase.negated ? "!=" : "=", phrase.values[0]);
  return fmt::format("{} {}in {}", name, denial, set_text(phrase.values));
}

// Phrases that differ only in a run of numbers at that place become one.
void fold(std::vector<std::pair<Phrase, bool>>& phrases, std::size_t place) {
  std::map<std::string, std::vector<std::string>> numbers;
  const auto key_of = [&](Phrase phrase) -> std::optional<std::string> {
    if (place >= phrase.name.constants.size() || !as_number(phrase.name.constants[place])) return std::nullopt;
    phrase.name.constants[place].clear();
    return text_of(phrase);
  };
  for (const auto& [phrase, folded] : phrases) {
    if (const auto key = key_of(phrase)) numbers[*key].push_back(phrase.name.constants[place]);
  }
  std::vector<std::pair<Phrase, bool>> result;
  for (const auto& [phrase, folded] : phrases) {
    const auto key = key_of(phrase);
    if (!key) result.emplace_back(phrase, folded);
    if (!key) continue;
    for (const std::string& run : with_runs(std::exchange(numbers[*key], {}), shortest_run))
      result.emplace_back(phrase, folded || !as_number(run)).first.name.constants[place] = run;
  }
  phrases = std::move(result);
}

std::vector<std::string> folded_texts(const std::vector<Phrase>& phrases, std::string_view word) {
  auto marked = mapped(phrases, [](const Phrase& phrase) { return std::pair(phrase, false); });
  std::size_t places = 0;
  for (const Phrase& phrase : phrases) places = std::max(places, phrase.name.constants.size());
  while (places-- > 0) fold(marked, places);
  return mapped(marked, [&](const auto& item) { return std::string(item.second ? word : "") + text_of(item.first); });
}

// The holes in the order in which they are first used.
std::vector<std::size_t> holes_of(const std::vector<Pattern>& patterns) {
  std::vector<std::size_t> holes;
  for (const Pattern& pattern : patterns) {
    for (const std::size_t hole : pattern.holes) {
      if (hole != Pattern::fixed && std::ranges::count(holes, hole) == 0) holes.push_back(hole);
    }
  }
  return holes;
}

// Names for the holes that the text does not use for anything else.
std::vector<std::string> letters_for(const std::vector<std::size_t>& holes, std::size_t count,
                                     const std::string& text) {
  const auto is_word = [&](const std::string& word) {
    const auto ends_word = [&](std::size_t at) {
      return at >= text.size() || std::isalnum(static_cast<unsigned char>(text[at])) == 0;
    };
    std::size_t at = text.find(word);
    while (at != std::string::npos && !(ends_word(at - 1) && ends_word(at + word.size()))) at = text.find(word, at + 1);
    return at != std::string::npos;
  };
  constexpr std::string_view alphabet = "IJKLMN";
  std::vector<std::string> letters(count);
  std::size_t next = 0;
  for (const std::size_t hole : holes) {
    for (; letters[hole].empty() || is_word(letters[hole]); ++next)
      letters[hole] = next < alphabet.size() ? std::string(1, alphabet[next]) : fmt::format("I{}", next);
  }
  return letters;
}

// Takes out the holes that only the last pattern's name has, once each, and that range over a run of numbers. Returns
// them with their runs.
std::map<std::size_t, std::string> take_runs(const Fact& fact, const std::vector<Pattern>& patterns, std::size_t places,
                                             std::vector<std::size_t>& holes) {
  std::map<std::size_t, std::string> runs;
  for (const std::size_t hole : std::span(patterns.back().holes).first(places)) {
    if (hole == Pattern::fixed) continue;
    std::ptrdiff_t uses =
        std::ranges::count_if(fact.apart, [&](auto pair) { return pair.first == hole || pair.second == hole; });
    for (const Pattern& pattern : patterns) uses += std::ranges::count(pattern.holes, hole);
    const std::vector<std::string> run = with_runs({fact.ranges[hole].begin(), fact.ranges[hole].end()}, 2);
    if (uses > 1 || run.size() > 1) continue;
    runs[hole] = run[0];
    std::erase(holes, hole);
  }
  return runs;
}

std::string quantifier(const Fact& fact, const std::vector<std::size_t>& holes,
                       const std::vector<std::string>& letters) {
  if (holes.empty()) return "";
  auto apart = fact.apart;
  std::vector<std::string> binders;
  for (std::size_t first = 0, end = 1; first < holes.size(); first = end++) {
    const Range& range = fact.ranges[holes[first]];
    while (end < holes.size() && fact.ranges[holes[end]] == range) ++end;
    const std::span alike = std::span(holes).subspan(first, end - first);
    auto others = apart;
    const std::size_t within = std::erase_if(others, [&](auto pair) {
      return std::ranges::count(alike, pair.first) > 0 && std::ranges::count(alike, pair.second) > 0;
    });
    const bool distinct = within > 0 && 2 * within == alike.size() * (alike.size() - 1);
    if (distinct) apart = std::move(others);
    binders.push_back(fmt::format("{}{} in {}", distinct ? "distinct " : "",
                                  joined(mapped(alike, [&](std::size_t hole) { return letters[hole]; }), ", "),
                                  set_text({range.begin(), range.end()})));
  }
  std::set<std::string> differences;
  for (const auto& [one, other] : apart)
    differences.insert(std::min(letters[one], letters[other]) + " != " + std::max(letters[one], letters[other]));
  return fmt::format("for {}{}{}: ", fmt::join(binders, ", "), differences.empty() ? "" : " with ",
                     fmt::join(differences, ", "));
}

}  // namespace

std::string set_text(const std::vector<std::string>& members) {
  const std::vector<std::string> run = with_runs(members, 2);
  return run.size() == 1 ? run[0] : '{' + joined(with_runs(members, shortest_run), ", ") + '}';
}

Lines packed(const std::string& prefix, const std::vector<std::string>& items, std::string_view separator) {
  Lines lines;
  for (const std::string& item : items) {
    if (lines.empty() || lines.back().size() + item.size() > std::max(line_width, 2 * prefix.size())) {
      lines.push_back(prefix + item);
    } else {
      lines.back().append(separator).append(item);
    }
  }
  return lines;
}

struct Prose::Statement {
  // The program and the first position of its premise. Without one, how many premises it has.
  std::tuple<bool, std::string, std::vector<Value>, std::size_t> place;
  std::string head;
  std::string conclusion;
  bool stands_alone = false;
};

Phrase Prose::phrase(const Pattern& pattern, std::span<const std::string> letters) {
  const Gloss& gloss = glossary_->variables[pattern.example.var];
  for (const Value value : pattern.example.values) {
    if (gloss.kind == Gloss::Kind::position && value > 0)
      steps_[gloss.program][gloss.values[value].text()] = gloss.steps[value];
  }
  return phrase_of(*glossary_, pattern, letters);
}

Prose::Statement Prose::statement(const Fact& fact, const std::map<Var, std::size_t>& uses) {
  // The premises come first: positions, and then what many facts speak of.
  std::vector<Pattern> patterns = fact.patterns;
  const bool is_clause = fact.limit == patterns.size();
  std::ranges::sort(patterns, {}, [&](const Pattern& pattern) {
    const Condition& own = pattern.example;
    const bool is_position = glossary_->variables[own.var].kind == Gloss::Kind::position;
    return std::tuple(own.negated, !is_position, is_position ? own.values.size() : 0,
                      is_clause ? SIZE_MAX - uses.at(own.var) : 0, own.var);
  });
  std::string text;
  for (const Pattern& pattern : patterns) text += text_of(phrase({pattern.example}, {})) + ' ';
  for (const Range& range : fact.ranges) text += set_text({range.begin(), range.end()}) + ' ';
  // A position is a premise even if it is denied, unless there is a better one.
  const bool by_position =
      patterns.size() > 1 && glossary_->variables[patterns[0].example.var].kind == Gloss::Kind::position;
  const auto affirmed = static_cast<std::size_t>(
      std::ranges::count_if(patterns, [](const Pattern& pattern) { return !pattern.example.negated; }));
  const std::size_t premises =
      std::min(std::max<std::size_t>(affirmed, by_position ? 1 : 0), std::max<std::size_t>(patterns.size(), 1) - 1);
  std::vector<std::size_t> holes = holes_of(patterns);
  std::map<std::size_t, std::string> runs;
  if (is_clause && premises + 1 == patterns.size())
    runs = take_runs(fact, patterns, glossary_->variables[patterns.back().example.var].name.constants.size(), holes);
  std::vector<std::string> letters = letters_for(holes, fact.ranges.size(), text);
  for (const auto& [hole, run] : runs) letters[hole] = run;
  std::vector<Phrase> phrases = mapped(patterns, [&](const Pattern& pattern) { return phrase(pattern, letters); });
  const std::string head = quantifier(fact, holes, letters);
  if (!is_clause) return {{false, "", {}, 1}, head, "at most one of " + joined(folded_texts(phrases, ""), ", "), true};

  std::vector<Phrase> conclusions(phrases.begin() + static_cast<std::ptrdiff_t>(premises), phrases.end());
  for (Phrase& conclusion : conclusions) conclusion.negated = !conclusion.negated;
  phrases.resize(premises);
  const std::vector<std::string> options = folded_texts(conclusions, "some ");
  Statement result{{false, "", {}, premises == 0 && conclusions.size() > 1 ? 1 : 2 * premises},
                   premises == 0 ? head : head + joined(folded_texts(phrases, "all "), " & ") + " -> ",
                   options.empty() ? "false" : (runs.empty() ? "" : "all ") + joined(options, " | "),
                   options.size() > 1};
  if (by_position) {
    const Condition& first = patterns[0].example;
    result.place = {true, glossary_->variables[first.var].program, first.values, premises};
  }
  return result;
}

Lines Prose::facts(const std::vector<Fact>& facts) {
  std::map<Var, std::size_t> uses;
  for (const Fact& fact : facts) {
    for (const Pattern& pattern : fact.patterns) ++uses[pattern.example.var];
  }
  std::vector<Statement> statements = mapped(facts, [&](const Fact& fact) { return statement(fact, uses); });
  const auto group_of = [](const Statement& one) { return std::tie(one.place, one.head, one.stands_alone); };
  std::ranges::stable_sort(statements, {}, group_of);
  Lines lines;
  for (std::size_t first = 0, end = 1; first < statements.size(); first = end++) {
    const Statement& leader = statements[first];
    while (!leader.stands_alone && end < statements.size() && group_of(statements[end]) == group_of(leader)) ++end;
    const auto conjuncts = mapped(std::span(statements).subspan(first, end - first), &Statement::conclusion);
    std::ranges::move(packed(leader.head, conjuncts, " & "), std::back_inserter(lines));
  }
  return lines;
}

std::vector<std::string> Prose::items(const Conditions& conditions, std::string_view word) {
  const auto shortest = [&](const Condition& condition) { return phrase({shortest_form(*glossary_, condition)}, {}); };
  return folded_texts(mapped(conditions, shortest), word);
}

std::optional<std::string> Prose::formula(Signal signal, std::size_t& room, Conditions& named) {
  if (signal.node() == 0) return signal == top ? "true" : "false";
  if (room == 0) return std::nullopt;
  --room;
  const bool any = signal.negated();
  Conditions atoms;
  std::vector<Signal> gates;
  for (const Signal part : circuit_->conjuncts(signal.negated_if(any))) {
    if (circuit_->is_gate(part.node())) {
      gates.push_back(part.negated_if(any));
    } else {
      atoms.push_back(condition_of(*circuit_, part));
    }
  }
  atoms = merged(std::move(atoms));
  if (std::ranges::any_of(atoms, [](const Condition& atom) { return atom.values.empty(); }))
    return any ? "true" : "false";
  for (Condition& atom : atoms) atom = shortest_form(*glossary_, any ? ~atom : atom);
  named.insert(named.end(), atoms.begin(), atoms.end());
  const auto plain = [&](const Condition& atom) { return phrase_of(*glossary_, {atom}, {}); };
  std::vector<std::string> parts = folded_texts(mapped(atoms, plain), any ? "some " : "all ");
  for (const Signal gate : gates) {
    const std::optional<std::string> part = formula(gate, room, named);
    if (!part) return std::nullopt;
    parts.push_back('(' + *part + ')');
  }
  return joined(parts, any ? " | " : " & ");
}

std::optional<std::string> Prose::formula(Signal signal) {
  std::size_t room = longest_formula / 10;
  Conditions named;
  std::optional<std::string> text = formula(signal, room, named);
  if (!text || text->size() > longest_formula) return std::nullopt;
  for (const Condition& condition : named) phrase({condition}, {});
  return text;
}

std::string Prose::gist(Signal signal) const {
  constexpr std::size_t most_named = 3;
  const std::vector<Var> support = circuit_->support({&signal, 1});
  const auto names = mapped(std::span(support).first(std::min(support.size(), most_named)),
                            [&](Var var) { return glossary_->variables[var].name.text(); });
  const std::size_t others = support.size() - names.size();
  return fmt::format("a long condition on {}{}", fmt::join(names, ", "),
                     others == 0 ? "" : fmt::format(" and {} more", others));
}

Lines Prose::legend() const {
  Lines lines;
  for (const auto& [program, steps] : steps_) {
    std::vector<std::pair<std::string, std::string>> sorted(steps.begin(), steps.end());
    std::ranges::sort(sorted, {}, [](const auto& step) {
      const Numbered name(step.first);
      return std::tuple(name.stem, name.number, name.suffix);
    });
    const auto entries = mapped(sorted, [](const auto& step) { return step.first + " is " + step.second; });
    std::ranges::move(packed(program.empty() ? "" : "in " + program + ", ", entries, "; "), std::back_inserter(lines));
  }
  return lines;
}

}  // namespace warrant::invariants
