// The definitions of a file, and the agents that its families stand for.
#include "encoders/agents/program/stages.hpp"

namespace warrant::agents {
namespace {

constexpr std::size_t max_agents = 1'000;

class Roster : Findings {
 public:
  explicit Roster(Vocabulary& vocabulary) : vocabulary_(vocabulary) {}

  std::vector<Member> run(const std::map<std::string, std::string>& parameters) {
    define(parameters);
    list_agents();
    return std::move(members_);
  }

 private:
  using Place = Scope::Place;

  void define(const std::map<std::string, std::string>& parameters) {
    auto& definitions = vocabulary_.definitions;
    for (const auto& [name, written] : file_.definitions) definitions[name] = {written};
    for (const auto& [name, value] : parameters) {
      if (name == "agents" || !definitions.contains(name))
        refuse({}, "-D {0}={1}: `Domains:` defines no `{0}`", "{2}", name, value,
               suggestion(name, names_in(definitions)));
      definitions.at(name).given = source::read_domain(Source::from_text("-D " + name, value));
    }
    for (const source::Agent& agent : file_.agents) {
      for (const auto& [name, indices] : agent.families) {
        if (name.is_name() && definitions.contains(name.text))
          refuse(name.span, "`{}` names both an agent and a definition", "give one of them another name", name.text);
        vocabulary_.agent_names.insert(name.text);
        outside_.label(name.text, "an agent", name.span);
      }
    }
    each(std::views::keys(definitions), [&](const std::string& name) {
      vocabulary_.being_defined.clear();
      outside_.definition({Phrase::Kind::call, name});
    });
    throw_if_failed();
  }

  void list_agents() {
    if (file_.agents.empty()) {
      specification_.agents.emplace_back();
      const Place place{.agent = 0, .shared = true, .prolog = file_.top.platform};
      return members_.push_back({file_.top, place, place});
    }
    specification_.turns = file_.schedule && file_.schedule->text == "turns";
    for (const source::Agent& agent : file_.agents)
      each(agent.families, [&](const source::Family& family) { list_family(agent, family); });
    outside_.extend("a named agent", file_.agents[0].families[0].members.span);
    throw_if_failed();
  }

  // A key that sorts the values of a domain in the order in which they are written.
  std::vector<Expr> position_in(const Phrase& domain, const Expr& value) {
    if (const Vocabulary::Definition* named = outside_.definition(domain); named != nullptr && named->domain)
      return position_in(named->given ? *named->given : named->usual, value);
    std::vector<Expr> key;
    for (std::size_t i = 0; i < domain.parts.size(); ++i) {
      const Phrase& part = domain.parts[i];
      if (domain.kind == Phrase::Kind::call) {
        std::ranges::copy(position_in(part, value.arguments[i]), std::back_inserter(key));
      } else if (domain.kind == Phrase::Kind::set && values_of(part)->contains(value)) {
        key = position_in(part, value);
        key.insert(key.begin(), Expr::of(static_cast<std::int64_t>(i)));
        break;
      }
    }
    key.push_back(value);
    return key;
  }

  DomainPtr values_of(const Phrase& member) {
    return outside_.domain({.kind = Phrase::Kind::set, .parts = {member}, .span = member.span});
  }

  void list_family(const source::Agent& agent, const source::Family& family) {
    const auto& [name, indices] = family;
    for (const Phrase& part : name.parts) outside_.domain(part);
    const DomainPtr members = values_of(name);
    if (members->empty()) refuse(name.span, "this family has no member");
    // A family's bare name stands for each of its members.
    if (index_counts_.try_emplace(name.text, indices.size()).first->second != indices.size())
      refuse(name.span, "another agent `{}` has another number of indices", "give one of them another name", name.text);
    if (members->size() + members_.size() > max_agents)
      refuse(name.span, "this makes more agents than the limit of {}", "", max_agents);
    std::map<std::vector<Expr>, Expr> ordered;
    for (const Expr& self : *members)
      ordered.emplace(specification_.turns ? position_in(name, self) : std::vector{self}, self);
    for (const Expr& self : std::views::values(ordered)) {
      if (std::ranges::count(specification_.agents, self, &Agent::name) > 0)
        refuse(name.span, "there are two agents `{}`", "", to_string(self));
      const Place outside{.agent = members_.size(), .constants = {{"self", self}}, .shared = true};
      Binding constants = outside.constants;
      for (std::size_t i = 0; i < indices.size(); ++i) constants[indices[i]] = self.arguments[i];
      // An index of another name with the same braces has no value for this one.
      for (const source::Family& other : agent.families) {
        for (const std::string& index : other.indices) constants.try_emplace(index, Expr::variable({}));
      }
      constants.erase("_");  // it names no index, and still matches anything
      // The platform's text has no indices, and `self` is a constant like any other there.
      if (agent.sections.platform) constants.clear();
      const Place inside{.agent = outside.agent, .constants = constants, .prolog = agent.sections.platform};
      members_.push_back({agent.sections, inside, outside});
      specification_.agents.push_back({self});
    }
  }

  Vocabulary& vocabulary_;
  const source::File& file_ = *vocabulary_.file;
  Specification& specification_ = vocabulary_.specification;
  Scope outside_{vocabulary_, {}};  // every agent and every rule
  std::vector<Member> members_;
  std::map<std::string, std::size_t> index_counts_;
};

}  // namespace

std::vector<Member> list_members(Vocabulary& vocabulary, const std::map<std::string, std::string>& parameters) {
  return Roster(vocabulary).run(parameters);
}

}  // namespace warrant::agents
