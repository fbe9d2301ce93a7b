// The sources of a file, and places in them, as the templates read them.
#pragma once

#include "report/bundle/contents.hpp"
#include "report/bundle/markup.hpp"

namespace warrant::report {

// A listing for each source.
Json listings_view(const FileEntry& file, Markup markup);

// The ranges of lines that the spans cover, each with a `label` such as "3–5". One that its listing holds has the
// `anchor` of its first line. A span outside the file's sources is dropped.
Json places_view(const std::vector<Span>& spans, const FileEntry& file, Markup markup);

// The first lines of a span, in the form of a listing's lines.
Json excerpt_view(const Span& span, const FileEntry& file, Markup markup);

}  // namespace warrant::report
