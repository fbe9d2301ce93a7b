#include "encoders/agents/norms.hpp"

#include "encoders/contracts/observer.hpp"

namespace warrant::agents {

bool is_norms_file(const std::string& path) {
  return path.ends_with(".cl");
}

std::unique_ptr<Observer> observer_of(const SourcePtr& source) {
  return contracts::observer(source);
}

}  // namespace warrant::agents
