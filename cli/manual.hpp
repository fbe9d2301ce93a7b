// The manual page and the completion script, made from the same descriptions as the parser.
#pragma once

#include "cli/subcommand.hpp"

namespace warrant::cli {

std::string manual_page(const Subcommand& program, const std::vector<Subcommand>& subcommands);
std::string bash_completion(const Subcommand& program, const std::vector<Subcommand>& subcommands);

}  // namespace warrant::cli
