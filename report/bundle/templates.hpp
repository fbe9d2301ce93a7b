// Fills the Mustache templates of report/bundle/templates/, which are built into the program.
#pragma once

#include "report/json.hpp"

namespace warrant::report {

// The template's extension decides how values are escaped. Null and the empty string are false, and beside each
// list NAME there is `has_NAME`. Each object of a list knows whether it is the `first` and the `last`.
// A page's template includes another with `{{>NAME.html}}`.
std::string render(const std::string& name, const Json& view);

// The text of a template that takes no values.
std::string template_text(const std::string& name);

}  // namespace warrant::report
