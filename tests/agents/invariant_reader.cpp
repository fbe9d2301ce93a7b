#include "tests/agents/invariant_reader.hpp"

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>
#include <stdexcept>
#include <utility>

#include "logic/mapped.hpp"

namespace warrant::agents::testing {
namespace {

using Texts = std::vector<std::string>;

Texts split_outside_brackets(const std::string& text, const std::string& separator) {
  Texts parts{""};
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (depth == 0 && text.compare(at, separator.size(), separator) == 0) {
      parts.emplace_back();
      at += separator.size() - 1;
      continue;
    }
    depth += text[at] == '(' || text[at] == '{' ? 1 : text[at] == ')' || text[at] == '}' ? -1 : 0;
    parts.back() += text[at];
  }
  return parts;
}

// The texts that the runs of numbers before `limit` stand for.
Texts spelt_out(const std::string& text, std::size_t limit = std::string::npos) {
  const std::size_t dots = text.find("..");
  if (dots >= limit || text.compare(dots, 3, "...") == 0) return {text};
  const std::size_t start = text.find_last_not_of("-0123456789", dots - 1) + 1;
  std::size_t length = 0;
  const int last = std::stoi(text.substr(dots + 2), &length);
  Texts all;
  for (int number = std::stoi(text.substr(start)); number <= last; ++number) {
    const std::string one = text.substr(0, start) + std::to_string(number) + text.substr(dots + 2 + length);
    for (const std::string& rest : spelt_out(one, std::min(limit, text.size()) - (text.size() - one.size())))
      all.push_back(rest);
  }
  return all;
}

Texts members_of(const std::string& set) {
  Texts all;
  for (const std::string& item : split_outside_brackets(set[0] == '{' ? set.substr(1, set.size() - 2) : set, ", ")) {
    for (const std::string& member : spelt_out(item)) all.push_back(member);
  }
  return all;
}

std::string with_words_replaced(const std::string& text, const std::map<std::string, std::string>& words) {
  std::string result;
  for (std::size_t at = 0, end = 0; at < text.size(); at = end) {
    while (end < text.size() && std::isalnum(static_cast<unsigned char>(text[end])) != 0) ++end;
    end = std::max(end, at + 1);
    const std::string word = text.substr(at, end - at);
    result += words.contains(word) ? words.at(word) : word;
  }
  return result;
}

class LineReader {
 public:
  LineReader(const invariants::Glossary& glossary, Circuit& circuit) : glossary_(glossary), circuit_(circuit) {
    for (Var var{}; var < glossary.variables.size(); ++var) variables_[glossary.variables[var].name.text()] = var;
  }

  Signal line(const std::string& text) {
    if (!text.starts_with("for ")) return formula(text);
    const std::size_t colon = text.find(": ");
    const Texts head = split_outside_brackets(text.substr(4, colon - 4), " with ");
    std::vector<std::map<std::string, std::string>> bindings(1);
    Texts letters;
    for (const std::string& item : split_outside_brackets(head[0], ", ")) {
      const Texts sides = split_outside_brackets(item, " in ");
      letters.push_back(sides[0]);
      if (sides.size() == 2) bind(std::exchange(letters, {}), members_of(sides[1]), bindings);
    }
    for (const std::string& difference : head.size() == 2 ? split_outside_brackets(head[1], ", ") : Texts()) {
      const Texts sides = split_outside_brackets(difference, " != ");
      std::erase_if(bindings, [&](const auto& binding) { return binding.at(sides[0]) == binding.at(sides[1]); });
    }
    return circuit_.all(mapped(
        bindings, [&](const auto& binding) { return formula(with_words_replaced(text.substr(colon + 2), binding)); }));
  }

 private:
  static void bind(Texts letters, const Texts& range, std::vector<std::map<std::string, std::string>>& bindings) {
    const bool distinct = letters[0].starts_with("distinct ");
    if (distinct) letters[0].erase(0, letters[0].find(' ') + 1);
    for (const std::string& letter : letters) {
      for (const auto& binding : std::exchange(bindings, {})) {
        for (const std::string& member : range) bindings.emplace_back(binding)[letter] = member;
      }
    }
    std::erase_if(bindings, [&](const auto& binding) {
      const Texts values = mapped(letters, [&](const std::string& letter) { return binding.at(letter); });
      return distinct && std::set(values.begin(), values.end()).size() < values.size();
    });
  }

  // The runs in a condition's name, and not those among its values.
  std::vector<Signal> each(const std::string& text) {
    const auto read = [&](const std::string& one) { return condition(one); };
    return mapped(spelt_out(text, split_outside_brackets(text, " ")[0].size()), read);
  }

  Signal formula(const std::string& text) {
    const auto read = [&](const std::string& part) { return formula(part); };
    if (const std::string_view start = "at most one of "; text.starts_with(start)) {
      std::vector<Signal> members;
      for (const std::string& item : split_outside_brackets(text.substr(start.size()), ", "))
        std::ranges::copy(each(item), std::back_inserter(members));
      return circuit_.at_most_one(members);
    }
    if (const Texts sides = split_outside_brackets(text, " -> "); sides.size() == 2)
      return circuit_.implies(formula(sides[0]), formula(sides[1]));
    if (const Texts parts = split_outside_brackets(text, " | "); parts.size() > 1)
      return circuit_.any(mapped(parts, read));
    if (const Texts parts = split_outside_brackets(text, " & "); parts.size() > 1)
      return circuit_.all(mapped(parts, read));
    if (text[0] == '(') return formula(text.substr(1, text.size() - 2));
    if (text.starts_with("all ")) return circuit_.all(each(text.substr(4)));
    if (text.starts_with("some ")) return circuit_.any(each(text.substr(5)));
    return text == "true" ? top : text == "false" ? bottom : condition(text);
  }

  Signal condition(const std::string& text) {
    for (const std::string relation : {" has no plan", " has a plan"}) {
      if (text.ends_with(relation))
        return among(text.substr(0, text.size() - relation.size()), {"no plan"}).negated_if(relation == " has a plan");
    }
    for (const std::string relation : {" not at ", " not in ", " != ", " at ", " in ", " = "}) {
      const Texts sides = split_outside_brackets(text, relation);
      if (sides.size() == 2)
        return among(sides[0], members_of(sides[1])).negated_if(relation.starts_with(" not") || relation == " != ");
    }
    return text[0] == '~' ? ~circuit_.is(variables_.at(text.substr(1))) : circuit_.is(variables_.at(text));
  }

  Signal among(const std::string& name, const Texts& values) {
    const Var var = variables_.at(name);
    const Texts names = mapped(glossary_.variables[var].values, &invariants::Wording::text);
    return circuit_.any(mapped(values, [&](const std::string& value) {
      const auto found = std::ranges::find(names, value);
      if (found == names.end()) throw std::out_of_range(value);
      return circuit_.is(var, static_cast<Value>(found - names.begin()));
    }));
  }

  const invariants::Glossary& glossary_;
  Circuit& circuit_;
  std::map<std::string, Var> variables_;
};

}  // namespace

Signal read_invariant_line(const std::string& line, const invariants::Glossary& glossary, Circuit& circuit) {
  return LineReader(glossary, circuit).line(line);
}

}  // namespace warrant::agents::testing
