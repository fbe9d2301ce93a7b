#include "encoders/agents/norms.hpp"

#include "encoders/contracts/observer.hpp"
#include "encoders/institutions/observer.hpp"

namespace warrant::agents {

bool is_norms_file(const std::string& path) {
  return path.ends_with(".cl") || path.ends_with(".pl");
}

std::unique_ptr<Observer> observer_of(const SourcePtr& source) {
  return source->path().ends_with(".cl") ? contracts::observer(source) : institutions::observer(source);
}

}  // namespace warrant::agents
