// Which of a call's parameters are meant for which of its files.
#pragma once

#include <set>
#include <string>

namespace warrant {

// The names that -D can set in this file. Nothing if it cannot be read, which loading it will tell.
std::set<std::string> parameter_names(const std::string& path, const std::string& goals_file);

}  // namespace warrant
