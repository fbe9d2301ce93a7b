#include "axioms/letters.hpp"

#include <algorithm>

#include "logic/mapped.hpp"

namespace warrant::axioms {
namespace {

// The searches recurse over the letters and the steps of a form.
constexpr std::size_t max_letters = 64;
constexpr std::size_t max_pieces = 64;

std::string with_article(Type type) {
  const std::string_view name = type_names.at(static_cast<std::size_t>(type));
  return fmt::format("{} {}", name.starts_with('a') || name.starts_with('o') ? "an" : "a", name);
}

std::string one_of(Types types) {
  std::string text;
  for (const Type& type : types) {
    if (!text.empty()) text += &type + 1 == types.end() ? " or " : ", ";
    text += with_article(type);
  }
  return text;
}

// Whether this may follow a declared letter. The last two bytes start each subscript digit.
bool is_decoration(std::string_view rest) {
  return rest.find_first_of("'_0123456789") == 0 || rest.starts_with("′") || rest.starts_with("\xE2\x82");
}

std::string_view subscript_of(std::string_view name) {
  const std::size_t at = name.rfind('_');
  return at == std::string_view::npos ? "" : name.substr(at);
}

}  // namespace

std::optional<syntax::Name> read_letter_name(syntax::Scanner& scanner) {
  const std::size_t begin = scanner.next();
  if (!scanner.name()) return std::nullopt;
  const auto touches = [&] { return scanner.next() == scanner.position(); };
  while (touches() && !scanner.accept_any({"'", "′"}).empty()) {
    if (touches()) scanner.word();
  }
  const Span span = scanner.span_from(begin);
  return syntax::Name{std::string(span.text()), span};
}

std::optional<Type> LetterReader::type_of(const std::string& name) const {
  for (std::size_t length = name.size(); length > 0; --length) {
    if (length < name.size() && !is_decoration(std::string_view(name).substr(length))) continue;
    if (const auto found = declarations_.find(name.substr(0, length)); found != declarations_.end())
      return found->second;
  }
  return std::nullopt;
}

std::optional<Type> LetterReader::next_type() {
  const std::size_t before = scanner_.position();
  const std::optional<syntax::Name> name = read_letter_name(scanner_);
  scanner_.seek(before);
  return name ? type_of(name->text) : std::nullopt;
}

std::pair<syntax::Name, Type> LetterReader::typed_name(Types types) {
  const std::optional<syntax::Name> name = read_letter_name(scanner_);
  if (!name) scanner_.expected("a letter that stands for " + one_of(types));
  const std::optional<Type> type = type_of(name->text);
  if (!type) {
    const auto known = mapped(declarations_, [](const auto& entry) { return entry.first; });
    const std::string advice = fmt::format("declare it above, as in `{} {}`",
                                           type_names.at(static_cast<std::size_t>(*types.begin())), name->text);
    const bool is_word = std::ranges::count_if(name->text, starts_character) > 2;
    refuse(name->span, "the letter `{}` is not declared", "{1}", name->text,
           is_word ? suggestion(name->text, known, advice) : advice);
  }
  if (std::ranges::count(types, *type) == 0) {
    const bool believed = *types.begin() == Type::formula && *type != Type::program && *type != Type::plan &&
                          *type != Type::action && *type != Type::rule;
    refuse(name->span, "`{}` is {}, and this place takes {}", "{3}", name->text, with_article(*type), one_of(types),
           believed ? fmt::format("`B({})` says that it is believed", name->text) : "");
  }
  if (!find(name->text) && form_.letters.size() == max_letters)
    refuse(name->span, "a schema may have {} letters", "", max_letters);
  if (*type > Type::atom && *type != Type::action) form_.about_program = true;
  return {*name, *type};
}

std::optional<LetterId> LetterReader::find(const std::string& name) const {
  const auto found = std::ranges::find(form_.letters, name, &Letter::name);
  if (found == form_.letters.end()) return std::nullopt;
  return static_cast<LetterId>(found - form_.letters.begin());
}

std::optional<LetterId> LetterReader::index_of(const std::string& frame) const {
  std::optional<LetterId> index;
  for (const LetterId binder : scope_) {
    if (!subscript_of(frame).empty() && subscript_of(form_.letters[binder].name) == subscript_of(frame)) index = binder;
  }
  return index;
}

LetterId LetterReader::letter(Types types, std::optional<LetterId> owner) {
  const auto [name, type] = typed_name(types);
  Letter fresh{name.text, type};
  if (fresh.is_frame()) fresh.index = index_of(name.text);
  const std::optional<LetterId> id = find(name.text);
  if (!id) {
    form_.letters.push_back(fresh);
    return form_.letters.size() - 1;
  }
  const Letter& known = form_.letters[*id];
  if (known.bound && id != owner && std::ranges::count(scope_, *id) == 0)
    refuse(name.span, "`{}` stands outside the `all` or `any` that binds it", "use another letter here", name.text);
  if (known.index != fresh.index) {
    refuse(name.span, "`{}` is one formula for each `{}` in one place, and not in another", "use another letter here",
           name.text, form_.letters[known.index ? *known.index : *fresh.index].name);
  }
  return *id;
}

SignedLetter LetterReader::signed_letter(Types types) {
  const std::size_t begin = scanner_.next();
  const bool negated = !scanner_.accept_any({"-", "not", "~"}).empty();
  const LetterId id = letter(types);
  const Type type = form_.letters[id].type;
  if (negated && type != Type::atom && type != Type::literal && type != Type::query)
    refuse(scanner_.span_from(begin), "{} has no negation", "put `~` before the formula", with_article(type));
  return {id, negated};
}

LetterId LetterReader::frame() {
  const syntax::Name name = typed_name({Type::formula, Type::program}).first;
  const std::optional<LetterId> id = find(name.text);
  if (!id) refuse(name.span, "the schema has no `{}`", "", name.text);
  return *id;
}

LetterId LetterReader::bind() {
  const auto [name, type] = typed_name({Type::atom, Type::literal, Type::goal, Type::plan, Type::action, Type::query,
                                        Type::rule, Type::precondition, Type::outcome});
  const LetterId id = find(name.text).value_or(form_.letters.size());
  if (id == form_.letters.size()) form_.letters.push_back({name.text, type, true});
  if (!form_.letters[id].bound || std::ranges::count(scope_, id) > 0)
    refuse(name.span, "`{}` already has a value here", "use another letter", name.text);
  scope_.push_back(id);
  return id;
}

Pieces LetterReader::plan() {
  const std::size_t begin = scanner_.next();
  Pieces pieces;
  do {
    for (Piece& piece : step()) pieces.push_back(std::move(piece));
    if (pieces.size() > max_pieces) refuse(scanner_.span_from(begin), "a plan here may have {} steps", "", max_pieces);
  } while (scanner_.accept(";"));
  return pieces;
}

// As in 3APL, a branch is one step or a plan in braces.
Pieces LetterReader::step() {
  const syntax::Scanner::Level level(scanner_);
  if (scanner_.accept("skip")) return {};
  if (scanner_.accept("{")) {
    Pieces pieces = plan();
    scanner_.expect("}");
    return pieces;
  }
  if (const std::string_view word = scanner_.accept_any({"if", "while"}); !word.empty()) {
    Piece piece{word == "if" ? Piece::Kind::conditional : Piece::Kind::loop, signed_letter({Type::query})};
    scanner_.expect(word == "if" ? "then" : "do");
    piece.body = step();
    if (word == "if" && scanner_.accept("else")) piece.otherwise = step();
    return {piece};
  }
  const SignedLetter named = signed_letter({Type::plan, Type::action, Type::query});
  const Type type = form_.letters[named.id].type;
  if (type != Type::query) return {{type == Type::plan ? Piece::Kind::plan : Piece::Kind::action, named}};
  scanner_.expect("?");
  return {{Piece::Kind::test, named}};
}

}  // namespace warrant::axioms
