// The languages of norms that `complies` takes.
#pragma once

#include "encoders/observer.hpp"

namespace warrant::agents {

bool is_norms_file(const std::string& path);
std::unique_ptr<Observer> observer_of(const SourcePtr& source);

}  // namespace warrant::agents
