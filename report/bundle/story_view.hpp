// A counterexample or a witness as the templates read it.
#pragma once

#include "report/bundle/contents.hpp"
#include "report/bundle/markup.hpp"

namespace warrant::report {

// A long story keeps its first steps, the first of its loop, and its last ones.
Json story_view(const Story& story, const Result& result, const FileEntry& file, Markup markup);

}  // namespace warrant::report
