// A goal with its verdict and its evidence, as the templates read it.
#pragma once

#include "report/bundle/contents.hpp"
#include "report/bundle/markup.hpp"

namespace warrant::report {

Json goal_view(const GoalEntry& entry, const FileEntry& file, Markup markup);

Json pictures_view(const std::vector<Picture>& pictures);

// The source expects the goal to be refuted, and it is proved.
bool is_unexpected(const Result& result);
// It is decided, and there is no certificate.
bool is_uncertified(const Result& result);

}  // namespace warrant::report
