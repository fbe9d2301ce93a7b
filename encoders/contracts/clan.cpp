// CLAN's input: clauses and exclusions as the text of XML elements.
#include <fmt/core.h>

#include <algorithm>
#include <pugixml.hpp>

#include "encoders/contracts/draft.hpp"

namespace warrant::contracts {
namespace {

// The text of an element with its entities decoded, and where each byte of that stands in the file.
class ElementText {
 public:
  ElementText(SourcePtr file, const pugi::xml_node& element) : file_(std::move(file)) {
    std::string text;
    auto at = static_cast<std::size_t>(element.offset_debug());
    for (const pugi::xml_node& part : element.children()) {
      at = static_cast<std::size_t>(part.offset_debug());
      if (part.type() == pugi::node_element) throw InputError({file_, at, at}, "expected text, found an element");
      const std::string_view decoded = part.value();
      for (std::size_t index = 0; index < decoded.size(); ++index) {
        offsets_.push_back(at);
        const std::string_view rest = std::string_view(file_->text()).substr(at);
        const bool entity = part.type() == pugi::node_pcdata && is_entity(rest);
        if (!entity) {
          ++at;
        } else if (index + 1 == decoded.size() || starts_character(decoded[index + 1])) {
          at = std::min(file_->text().size(), at + rest.find(';') + 1);
        }
      }
      text += decoded;
    }
    offsets_.push_back(at);
    text_ = std::make_shared<const Source>(file_->path(), std::move(text));
  }

  [[nodiscard]] const SourcePtr& text() const { return text_; }
  [[nodiscard]] Span in_file(const Span& span) const {
    if (span.source != text_) return span;
    const auto offset = [&](std::size_t at) { return std::min(offsets_.at(at), file_->text().size()); };
    return {file_, offset(span.begin), offset(span.end)};
  }
  void place(Phrase& phrase) const {
    phrase.span = in_file(phrase.span);
    for (Phrase& operand : phrase.operands) place(operand);
  }

 private:
  static bool is_entity(std::string_view rest) {
    return rest.starts_with("&amp;") || rest.starts_with("&#") || rest.starts_with("&lt;") ||
           rest.starts_with("&gt;") || rest.starts_with("&quot;") || rest.starts_with("&apos;");
  }

  SourcePtr file_;
  SourcePtr text_;
  std::vector<std::size_t> offsets_;
};

Span span_of(const SourcePtr& source, const pugi::xml_node& node) {
  const auto at = static_cast<std::size_t>(node.offset_debug());
  return {source, at, at + std::string_view(node.name()).size()};
}

// A misspelt element must not drop a clause in silence.
bool is_one_of(const SourcePtr& source, const pugi::xml_node& node, const std::vector<std::string>& names,
               Diagnostics& diagnostics) {
  if (std::ranges::find(names, node.name()) != names.end()) return true;
  if (std::string_view(node.value()).find_first_not_of(" \t\n") == std::string::npos &&
      node.type() != pugi::node_element) {
    return false;
  }
  const std::string found = node.type() == pugi::node_element ? fmt::format("<{}>", node.name()) : "text";
  diagnostics.error(span_of(source, node), fmt::format("expected CLAN's element <{}>, found {}", names.front(), found),
                    suggestion(node.name(), names));
  return false;
}

void read_element(const SourcePtr& source, const pugi::xml_node& element, Draft& draft, Diagnostics& diagnostics) {
  const ElementText content(source, element);
  try {
    if (std::string_view(element.name()) == "clause") {
      Diagnostics local;
      draft.clauses.push_back({{}, read_clan_clause(content.text(), local)});
      content.place(draft.clauses.back().clause);
      for (const Diagnostic& found : local.warnings()) {
        diagnostics.warning(content.in_file(found.span), found.message, found.hint);
      }
    } else {
      draft.exclusions.push_back(read_clan_exclusion(content.text()));
      for (Phrase& name : draft.exclusions.back().names) content.place(name);
    }
  } catch (const InputError& error) {
    const Diagnostic& found = error.diagnostics().front();
    diagnostics.error(content.in_file(found.span), found.message, found.hint);
  }
}

}  // namespace

Draft read_clan(const SourcePtr& source, Diagnostics& diagnostics) {
  pugi::xml_document document;
  const pugi::xml_parse_result parsed =
      document.load_buffer(source->text().data(), source->text().size(), pugi::parse_default, pugi::encoding_utf8);
  if (!parsed) {
    const std::size_t at = std::min(static_cast<std::size_t>(parsed.offset), source->text().size());
    throw InputError({source, at, at}, fmt::format("this is not well-formed XML: {}", parsed.description()));
  }
  Draft draft;
  for (const pugi::xml_node& root : document.children()) {
    if (!is_one_of(source, root, {"contract"}, diagnostics)) continue;
    for (const pugi::xml_node& section : root.children()) {
      if (!is_one_of(source, section, {"clauses", "concurrentActions"}, diagnostics)) continue;
      const std::string item = std::string_view(section.name()) == "clauses" ? "clause" : "action";
      for (const pugi::xml_node& element : section.children()) {
        if (is_one_of(source, element, {item}, diagnostics)) read_element(source, element, draft, diagnostics);
      }
    }
  }
  return draft;
}

}  // namespace warrant::contracts
