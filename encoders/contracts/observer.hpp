// A contract as the norms that agents must comply with.
#pragma once

#include "encoders/observer.hpp"

namespace warrant::contracts {

// A deed `name(x, y)` by `agent` is one step. It holds those of the contract's actions that are spelt `name`,
// `name_x_y`, `agent_name`, `agent_name_x_y` or `{agent,x}name`, where the first letter of `name` may have either case.
// Something is owing when a step without actions would break a norm. Throws InputError.
std::unique_ptr<Observer> observer(const SourcePtr& source);

}  // namespace warrant::contracts
