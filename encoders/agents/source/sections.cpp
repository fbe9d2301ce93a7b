// The sections of a file in the paper's dialect.
#include "encoders/agents/source/grammar.hpp"
#include "encoders/syntax/items.hpp"
#include "encoders/syntax/spelling.hpp"

namespace warrant::agents::source {
namespace {

Family family_of(const Phrase& name) {
  if (name.text == "_") refuse(name.span, "`_` matches anything, so it cannot name an agent");
  Family family{name};
  for (Phrase& part : family.members.parts) {
    if (part.kind != Kind::membership || !is_variable(part.parts[0]))
      refuse(part.span, "expected a variable and its domain", "a family is written `agent bidder(I in 1..5)`");
    if (std::ranges::count(family.indices, part.parts[0].text) > 0)
      refuse(part.span, "each index of a family needs a name of its own");
    family.indices.push_back(part.parts[0].text);
    part = Phrase(part.parts[1]);
  }
  return family;
}

class SectionReader : Scanner {
 public:
  // With `allowed`, those sections only, and no agent.
  SectionReader(const SourcePtr& source, File& file, std::set<std::string_view> allowed = {})
      : Scanner(scanner_for(source)), file_(file), allowed_(std::move(allowed)) {}

  void read() {
    Diagnostics diagnostics;
    read_items(
        diagnostics, [&] { read_item(); }, [&] { return starts_item(); });
    if (open_agent_ && !diagnostics.failed()) diagnostics.error(*open_agent_, "this agent's `{` is never closed");
    diagnostics.throw_if_failed();
  }

 private:
  Sections& sections() { return open_agent_ ? file_.agents.back().sections : file_.top; }

  // The `Word` or `Word-word` before a colon, if that comes next, and else no place.
  Span heading() {
    return looking_at(*this, [&, begin = next()] {
      const Span words = name() && (!accept("-") || name()) && peek(":") ? span_from(begin) : Span();
      return !peek(":-") || (entry_readers_.contains(words.text()) && words.text() != "Observes") ? words : Span();
    });
  }

  // `Observes` may also be the name of a rule.
  bool starts_section() {
    const std::string_view word = heading().text();
    if (word != "Observes" || !section_.ends_with("-rules")) return entry_readers_.contains(word);
    return looking_at(*this, [&] {
      try {
        read_rule(*this, section_ == "PR-rules");
        return false;
      } catch (const InputError&) {
        return true;
      }
    });
  }

  bool starts_property() {
    return looking_at(*this, [&] {
      if (!open_agent_ && accept("assume")) return !starts_section() && name() && peek(":") && !peek(":-");
      return !open_agent_ && accept("goal") && !starts_section() && name() && (peek(":") || peek("expect"));
    });
  }

  bool ends_section() {
    return starts_section() || starts_agent(*this) || starts_property() || (open_agent_ && peek("}"));
  }

  // Where reading resumes after an error.
  bool starts_item() {
    if (!starts_line()) return false;
    if (ends_section()) return true;
    if (section_ == "Properties") return peek("goal") || peek("assume");
    if (section_ == "BeliefUpdates" || section_ == "Environment") return peek("{");
    return !section_.empty() && looking_at(*this, [&] { return name() && peek(":"); });
  }

  // Reads the word that starts a section or an agent.
  Span open(std::string_view word) {
    const std::size_t begin = next();
    section_ = {};
    expect(word);
    if (allowed_.empty() || allowed_.contains(word)) return span_from(begin);
    refuse(span_from(begin), "`{}` would change the program, so it cannot be in a file of goals",
           "move it to the program", word);
  }

  void read_item() {
    if (starts_section()) {
      const Span title = open(heading().text());
      section_ = title.text();
      if (open_agent_ && is_one_of(section_, {"Domains", "Environment", "Schedule", "Fairness", "Properties"}))
        refuse(title, "`{}:` belongs outside every agent", "", section_);
      if (section_ == "Observes" && !open_agent_) refuse(title, "`Observes:` belongs inside an agent");
      if (section_ == "Observes" && !sections().observed) sections().observed.emplace();
      expect(":");
    } else if (starts_agent(*this)) {
      read_agent();
    } else if (open_agent_ && accept("}")) {
      open_agent_.reset();
      section_ = {};
    } else {
      if (starts_property()) section_ = "Properties";
      refuse_misspelt_title();
      if (section_.empty()) expected("a section, such as `BeliefUpdates:` or `PG-rules:`");
      entry_readers_.at(section_)();
      accept(",");
    }
  }

  // Among rules, a word before a colon may be a rule's name.
  void refuse_misspelt_title() {
    const Span title = heading();
    const std::string_view word = title.text();
    if (word.empty()) return;
    const auto known = mapped(entry_readers_, [](const auto& section) { return std::string(section.first); });
    const auto is_near = [&](const std::string& other) {
      return reads_as_variable(word) && other != "Observes" && syntax::is_near(word, other);
    };
    if (section_.ends_with("-rules") && word.find('-') == std::string_view::npos &&
        std::ranges::none_of(known, is_near))
      return;
    section_ = {};
    throw InputError(title, fmt::format("there is no section `{}`", word), suggestion(word, known));
  }

  void read_agent() {
    const Span keyword = open("agent");
    if (open_agent_) refuse(keyword, "an agent cannot stand inside another");
    Agent& agent = file_.agents.emplace_back();
    const std::vector<Phrase> names = read_list(*this, [&] { return read_call(*this, "the agent's name"); });
    if (accept("{")) open_agent_ = span_from(keyword.begin);
    agent.families = mapped(names, family_of);
    Phrase& everyone =
        file_.definitions.insert({"agents", {keyword, {.kind = Kind::set, .span = keyword}}}).first->second.usual;
    for (const Family& family : agent.families) everyone.parts.push_back(family.members);
    if (open_agent_) return;
    expect("from");
    const SourcePtr program = file_.further_sources.emplace_back(open_beside(read_path(*this)));
    if (!is_platform_program(program)) refuse({program, 0, 0}, "this file does not start with `PROGRAM`");
    read_platform_program(program, agent.sections, file_);
  }

  // The file declares, states, derives or changes these literals. To delete a message does not make a mailbox its own.
  const Phrase& given(const Phrase& literals) {
    if (literals.kind == Kind::call) file_.own.insert(literals.title());
    for (const Phrase& part : literals.parts) {
      if (literals.kind > Kind::negation || (literals.kind == Kind::negation && is_type_test(part))) given(part);
    }
    return literals;
  }

  // `{pre1}, {pre2} action {{post}, ...}, {{post}, ...}`
  void read_clauses(std::vector<Update>& updates) {
    const std::vector<Phrase> preconditions = read_list(
        *this, [&] { return read_conditions(*this, "a precondition in braces", "write `{pre} action {{post}}`"); });
    const Phrase call = read_call(*this, "the action's name");
    const std::string hint = "outcomes are a set of sets, such as `{{p}}` or `{{}, {p, -q}}`";
    const auto outcome = [&] { return given(read_conditions(*this, "an outcome in braces", hint)); };
    for (std::size_t i = 0; i < preconditions.size(); ++i) {
      if (i > 0 && !accept(",")) expected(fmt::format("`,` and the outcomes of precondition {}", i + 1));
      expect("{");
      updates.push_back({preconditions[i], call, read_list(*this, outcome)});
      expect("}");
    }
  }

  void read_options() {
    expect("any_of");
    for (const Phrase& atom : read_conditions(*this, "`{`", "").parts) {
      if (atom.kind != Kind::call)
        refuse(atom.span, "`any_of` takes atoms, with commas between them", "for other sets of beliefs, use `one_of`");
      sections().options.push_back(given(atom));
    }
    accept(",");
    if (peek("{")) expected("the next entry", "`any_of` takes one set; for atoms that go together, use `one_of`");
  }

  void read_fact() {
    const std::size_t begin = next();
    if (looking_at(*this, [&] { return accept("any_of") && peek("{"); })) return read_options();
    if (!accept("one_of")) {
      given(read_belief(*this, sections()));
      return;
    }
    const std::string hint = "write a set for each alternative, as in `one_of {car}, {bus}`";
    Phrase& choice = sections().choices.emplace_back(Phrase{Kind::disjunction});
    do {
      choice.parts.push_back(given(read_conditions(*this, "`{`", hint)));
    } while (looking_at(*this, [&] { return accept(",") && peek("{"); }) && accept(","));
    choice.span = span_from(begin);
  }

  void read_definition() {
    const auto [defined, span] = expect_name("a name to define");
    expect("=");
    if (defined == "agents" || defined == "self" ||
        !file_.definitions.insert({defined, {span, read_range(*this)}}).second)
      refuse(span, "`{}` is already defined", "", defined);
  }

  void read_fairness() {
    const std::size_t begin = next();
    const bool strong = accept("strong");
    if (!strong && !accept("weak")) expected("`weak` or `strong`");
    Fairness& fairness = file_.fairness.emplace_back(Fairness{strong, read_activity(*this)});
    if (accept("->")) {
      expect("{");
      fairness.outcome = read_list(*this, [&] { return read_literal(*this); });
      expect("}");
    }
    fairness.span = span_from(begin);
  }

  void read_setting(std::optional<Name>& setting, std::string_view one, std::string_view other) {
    if (!peek(one) && !peek(other)) expected(fmt::format("`{}` or `{}`", one, other));
    if (setting) refuse(word()->span, "line {} already sets this", "", setting->span.line());
    setting = word();
  }

  void read_property() {
    const std::size_t begin = next();
    if (accept("assume")) {
      const std::optional<Name> label = name();
      if (!label || !accept(":")) expected("a name and `:`", "an assumption is written `assume NAME: FORMULA`");
      return file_.assumptions.push_back({*label, false, read_formula(*this, true), span_from(begin)});
    }
    if (!accept("goal")) {
      if (starts_line()) expected("`goal`", "a property is written `goal NAME: FORMULA`");
      expected("a connective", "the connectives are `~`, `&`, `|`, `->` and `<->`");
    }
    const Name goal = expect_name("the goal's name");
    const bool refuted = syntax::read_expectation(*this) == Verdict::refuted;
    expect(":");
    file_.properties.push_back({goal, refuted, read_formula(*this), span_from(begin)});
  }

  File& file_;
  std::set<std::string_view> allowed_;
  std::string_view section_;
  std::optional<Span> open_agent_;
  const std::map<std::string_view, std::function<void()>> entry_readers_{
      {"Domains", [this] { read_definition(); }},
      {"Predicates", [this] { sections().predicates.push_back(given(read_call(*this, "a predicate"))); }},
      {"Actions", [this] { sections().actions.push_back(read_call(*this, "an action")); }},
      {"BeliefUpdates", [this] { read_clauses(sections().updates); }},
      {"BeliefBase", [this] { read_fact(); }},
      {"BeliefRules", [this] { read_fact(); }},
      {"GoalBase", [this] { sections().goals.push_back(read_query(*this)); }},
      {"PlanBase", [this] { sections().plans.push_back(read_plan(*this)); }},
      {"PG-rules", [this] { sections().planning_rules.push_back(read_rule(*this, false)); }},
      {"PR-rules", [this] { sections().revision_rules.push_back(read_rule(*this, true)); }},
      {"Observes", [this] { sections().observed->push_back(read_call(*this, "a shared atom")); }},
      {"Strategy", [this] { read_setting(sections().strategy, "interleaved", "sequential"); }},
      {"Environment", [this] { read_clauses(file_.events); }},
      {"Schedule", [this] { read_setting(file_.schedule, "interleaved", "turns"); }},
      {"Fairness", [this] { read_fairness(); }},
      {"Properties", [this] { read_property(); }}};
};

}  // namespace

void read_file(const SourcePtr& source, File& file) {
  if (is_platform_program(source)) {
    read_platform_program(source, file.top, file);
  } else {
    SectionReader(source, file).read();
  }
  const Sections& top = file.top;
  const bool acts =
      !top.goals.empty() || !top.plans.empty() || !top.planning_rules.empty() || !top.revision_rules.empty();
  if (acts && !file.agents.empty())
    refuse(file.agents[0].families[0].members.span,
           "this file names its agents, so each goal, plan, PG-rule and PR-rule must be inside one");
  file.program = {file.further_sources.begin(), file.further_sources.end()};
  file.program.insert(source);
}

void read_goals(const SourcePtr& source, File& file) {
  if (is_platform_program(source)) refuse({source, 0, 0}, "this is a program, and --goals takes a file of properties");
  std::set<std::string_view> allowed{"Domains", "Fairness", "Properties"};
  // The platform's dialect has no other place for these.
  if (file.top.platform) allowed.insert({"Predicates", "Actions", "Environment", "Strategy"});
  SectionReader(file.further_sources.emplace_back(source), file, std::move(allowed)).read();
}

Phrase read_domain(const SourcePtr& source) {
  Scanner scanner = scanner_for(source);
  Phrase value = read_range(scanner);
  if (!scanner.at_end()) scanner.expected("the end of the value");
  return value;
}

}  // namespace warrant::agents::source
