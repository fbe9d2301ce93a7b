#include "axioms/schemas.hpp"

#include <algorithm>

#include "axiom_systems.hpp"

namespace warrant::axioms {

bool Condition::defines() const {
  const Relation& only = alternatives[0];
  return alternatives.size() == 1 && !only.negated && only.kind > Relation::Kind::equal &&
         only.kind <= Relation::Kind::revision_rule;
}

const Leaf& leaf_of(const syntax::Expression& expression) {
  return *std::any_cast<Leaf>(&expression.detail);
}

const Schema* SchemaFile::find(std::string_view name) const {
  const auto found = std::ranges::find(schemas, name, &Schema::name);
  return found == schemas.end() ? nullptr : &*found;
}

const SchemaFile& built_in(BuiltIn which) {
  const auto read = [](const char* name) { return read_schemas(Source::from_text(name, axiom_systems().at(name))); };
  static const std::array files{read("pdl.axioms"), read("sound.axioms"), read("printed.axioms")};
  return files.at(static_cast<std::size_t>(which));
}

}  // namespace warrant::axioms
