#include "encoders/language.hpp"

#include "encoders/institutions/document.hpp"

namespace warrant::institutions {

std::vector<Language> languages() {
  const auto read = [](const SourcePtr& source, const Settings& /*settings*/) -> std::unique_ptr<Model> {
    return std::make_unique<Document>(source);
  };
  return {{".pl", "electronic institution", read}};
}

}  // namespace warrant::institutions
