// The norms of an institution, watching agents that are written in another language.
#pragma once

#include "encoders/observer.hpp"

namespace warrant::institutions {

// Throws InputError.
std::unique_ptr<Observer> observer(const SourcePtr& source);

}  // namespace warrant::institutions
