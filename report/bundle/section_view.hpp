// A table of findings, for the templates and for the manifest.
#pragma once

#include "report/bundle/contents.hpp"
#include "report/bundle/markup.hpp"

namespace warrant::report {

Json section_view(const SectionEntry& entry, const FileEntry& file, Markup markup);
// All that `warrant upgrade` needs to write the section again, with goals by their ids.
Json section_json(const SectionEntry& entry);

}  // namespace warrant::report
