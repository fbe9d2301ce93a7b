#pragma once

#include "encoders/fievel/institution.hpp"

namespace warrant::fievel {

// Parses a file, and checks its names, sorts and size. Throws InputError.
Institution read_institution(const SourcePtr& source);

}  // namespace warrant::fievel
