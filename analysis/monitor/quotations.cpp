#include "analysis/monitor/quotations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

// The cell or item that would match the text if it were spelt a little differently.
const std::string* near_part(Condition::Kind kind, const Cell& cell, std::string_view text,
                             bool (*is_near)(std::string_view, std::string_view)) {
  if (cell.is_compound()) {
    const auto item = std::ranges::find_if(cell.items, [&](const Cell& one) { return is_near(one.text, text); });
    return item == cell.items.end() ? nullptr : &item->text;
  }
  const bool near = kind == Condition::Kind::equal ? is_near(cell.text, text)
                                                   : text_matches(kind, {lowered(cell.text)}, lowered(text));
  return near ? &cell.text : nullptr;
}

// A word of a longer text that may be what a misspelt part was meant to find.
std::string near_word(const Cell& cell, std::string_view text) {
  for (const std::string& word : words_of(cell.text)) {
    if (word != lowered(text) && is_misspelling(word, text)) return word;
  }
  return {};
}

}  // namespace

bool text_matches(Condition::Kind kind, const Cell& cell, std::string_view text) {
  if (kind == Condition::Kind::equal) return cell.text == text;
  if (kind == Condition::Kind::starts_with) return cell.text.starts_with(text);
  if (kind == Condition::Kind::ends_with) return cell.text.ends_with(text);
  return cell.is_compound() ? std::ranges::count(cell.items, text, &Cell::text) > 0
                            : cell.text.find(text) != std::string::npos;
}

Quotations::Quotations(const Mapping& mapping) : mapping_(mapping), columns_(mapping.columns.size()) {}

void Quotations::add(Slot slot, Condition::Kind kind, std::size_t literal, bool is_value) {
  columns_[slot].quotations.push_back({kind, literal, is_value});
}

Quotations::Missed Quotations::examine(std::vector<Quotation>& quotations, const Cell& cell) const {
  const auto text_of = [&](const Quotation& quotation) -> const std::string& {
    return mapping_.literals[quotation.literal].text;
  };
  std::vector<const Quotation*> matches;
  for (Quotation& quotation : quotations) {
    const bool by_value = quotation.is_value && cell.type == Cell::Type::list;
    if (!by_value && !text_matches(quotation.kind, cell, text_of(quotation))) continue;
    quotation.matched = true;
    matches.push_back(&quotation);
  }
  Missed missed;
  for (Quotation& quotation : quotations) {
    const std::string& text = text_of(quotation);
    // A spelling that the map has too is meant.
    const auto explains = [&](const Quotation* match) {
      return match->kind == Condition::Kind::equal || text_of(*match) == text || is_misspelling(text_of(*match), text);
    };
    if (std::ranges::any_of(matches, explains)) continue;
    if (near_part(quotation.kind, cell, text, is_misspelling) != nullptr) missed.push_back(quotation.literal);
    if (quotation.matched || !quotation.near.empty()) continue;
    if (const std::string* near = near_part(quotation.kind, cell, text, is_near_value)) {
      quotation.near = *near;
    } else if (quotation.kind != Condition::Kind::equal) {
      quotation.near = near_word(cell, text);
    }
  }
  return missed;
}

void Quotations::observe(const Row& row) {
  constexpr std::size_t longest_remembered = 200;
  for (Slot slot = 0; slot < columns_.size(); ++slot) {
    Column& column = columns_[slot];
    const Cell& cell = row.cells[slot];
    if (column.quotations.empty()) continue;
    if (cell.text.size() > longest_remembered || cell.is_compound()) {
      column.missed = examine(column.quotations, cell);
      continue;
    }
    std::optional<Missed>& known = column.examined.at(cell.text);
    if (!known) known = examine(column.quotations, cell);
    column.missed = *known;
  }
}

bool Quotations::is_missed(Slot slot, std::size_t literal) const {
  return std::ranges::count(columns_[slot].missed, literal) > 0;
}

void Quotations::finish(LogFile& file) const {
  std::set<std::string> said;
  for (Slot slot = 0; slot < columns_.size(); ++slot) {
    for (const Quotation& quotation : columns_[slot].quotations) {
      const Mapping::Literal& literal = mapping_.literals[quotation.literal];
      const std::string message =
          fmt::format("no row of {} has `{}` in the column {}", file.name(), literal.text, mapping_.columns[slot].name);
      if (quotation.matched || !said.insert(message).second) continue;
      if (quotation.near.empty()) {
        file.warn({literal.span, message});
      } else {
        file.object({literal.span, message, fmt::format("did you mean `{}`?", shortened(quotation.near))});
      }
    }
  }
}

}  // namespace warrant::contracts
