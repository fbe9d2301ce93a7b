#include "encoders/derivations/abbreviations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "encoders/syntax/scanner.hpp"

namespace warrant::derivations {

void Abbreviations::define(const Span& name, const Span& text) {
  if (meanings_.contains(std::string(name.text()))) throw InputError(name, "this name is already defined");
  try {
    meanings_.emplace(name.text(), '(' + expand(text).second + ')');
  } catch (const InputError&) {
    meanings_.emplace(name.text(), "true");  // so that its uses do not report the error again
    throw;
  }
}

std::pair<Formula, std::string> Abbreviations::expand(const Span& text) {
  constexpr std::size_t max_length = 100'000;
  std::string expanded;
  std::vector<std::size_t> origins;  // for each byte of `expanded`, its offset in the source
  std::size_t copied = text.begin;
  const auto copy_up_to = [&](std::size_t end) {
    for (; copied < end; ++copied) {
      expanded += text.source->text()[copied];
      origins.push_back(copied);
    }
  };

  syntax::Scanner scanner(text.source);
  for (scanner.seek(text.begin); scanner.position() < text.end;) {
    const std::size_t begin = scanner.next();
    if (!scanner.accept("$")) {
      scanner.skip_token();
      continue;
    }
    const syntax::Name name = scanner.expect_name("the name of an abbreviation");
    const auto meaning = meanings_.find(name.text);
    if (meaning == meanings_.end()) {
      std::vector<std::string> known;
      known.reserve(meanings_.size());
      for (const auto& entry : meanings_) known.push_back(entry.first);
      throw InputError(name.span, fmt::format("no `let` above defines `{}`", name.text), suggestion(name.text, known));
    }
    copy_up_to(begin);
    expanded += meaning->second;
    origins.resize(expanded.size(), begin);
    copied = scanner.position();
    if (expanded.size() > max_length) throw InputError(name.span, "spelt out, this formula is over 100,000 bytes long");
  }
  copy_up_to(text.end);
  origins.push_back(text.end);

  try {
    const SourcePtr source = Source::from_text(text.source->path(), expanded);
    return {read_({source, 0, source->text().size()}), expanded};
  } catch (const InputError& error) {
    std::vector<Diagnostic> diagnostics = error.diagnostics();
    const auto origin = [&](std::size_t offset) { return origins[std::min(offset, expanded.size())]; };
    for (Diagnostic& found : diagnostics) found.span = {text.source, origin(found.span.begin), origin(found.span.end)};
    throw InputError(std::move(diagnostics));
  }
}

}  // namespace warrant::derivations
