#include "encoders/language.hpp"

#include "encoders/derivations/derivation.hpp"

namespace warrant::derivations {

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& /*settings*/) -> std::unique_ptr<Model> {
    return std::make_unique<Derivation>(source);
  };
  return {{".hilbert", "Hilbert-style derivations", read}};
}

}  // namespace warrant::derivations
