#include "encoders/institutions/tree.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cctype>

namespace warrant::institutions {
namespace {

constexpr int argument_priority = 999;

bool is_bare_word(const std::string& name) {
  if (name.empty() || starts_variable(name) || std::isdigit(static_cast<unsigned char>(name[0])) != 0) return false;
  for (std::size_t at = 0; at < name.size();) {
    utf8proc_int32_t code = 0;
    const auto length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(name.data() + at),
                                         static_cast<utf8proc_ssize_t>(name.size() - at), &code);
    if (length <= 0) return false;
    const utf8proc_category_t category = utf8proc_category(code);
    if (code != '_' && (category < UTF8PROC_CATEGORY_LU || category > UTF8PROC_CATEGORY_NO)) return false;
    at += static_cast<std::size_t>(length);
  }
  return true;
}

std::string term_text(const Tree& tree, int bound);

std::string arguments_text(const Tree& tree) {
  std::string text;
  for (const Tree& argument : tree.arguments) text += (text.empty() ? "" : ", ") + to_string(argument);
  return text;
}

std::string cells_text(const Tree& tree) {
  std::string text = to_string(tree[0]);
  const Tree* rest = &tree[1];
  for (; rest->is(list_cell, 2); rest = &(*rest)[1]) text += ", " + to_string((*rest)[0]);
  const bool closed = rest->kind == Tree::Kind::list && rest->arguments.empty();
  return '[' + text + (closed ? "" : " | " + to_string(*rest)) + ']';
}

std::string infix_text(const Tree& tree, const Operator& infix) {
  const std::string left = term_text(tree[0], infix.left);
  const std::string right = term_text(tree[1], infix.right);
  if (tree.name == ",") return left + ", " + right;
  const bool tight = (tree.name == ":" || tree.name == "/") && !right.starts_with('-');
  return tight ? left + tree.name + right : left + ' ' + tree.name + ' ' + right;
}

std::string term_text(const Tree& tree, int bound) {
  if (tree.is_variable()) return tree.name.starts_with("_#") ? "_" : tree.name;
  if (tree.kind == Tree::Kind::list) return '[' + arguments_text(tree) + ']';
  if (tree.kind != Tree::Kind::atom) return tree.name;
  if (tree.arguments.empty()) return atom_text(tree.name);
  if (tree.is(list_cell, 2)) return cells_text(tree);
  const auto infix = standard_operators().infix.find(tree.name);
  if (tree.arguments.size() != 2 || infix == standard_operators().infix.end()) {
    return (is_bare_word(tree.name) ? tree.name : atom_text(tree.name)) + '(' + arguments_text(tree) + ')';
  }
  const std::string text = infix_text(tree, infix->second);
  return infix->second.priority > bound ? '(' + text + ')' : text;
}

}  // namespace

bool Operators::define(int priority, std::string_view type, const std::string& name) {
  const bool is_prefix = type == "fx" || type == "fy";
  if (!is_prefix && type != "xfx" && type != "xfy" && type != "yfx") return false;
  auto& table = is_prefix ? prefix : infix;
  table[name] = {priority, priority - (type.front() == 'y' ? 0 : 1), priority - (type.back() == 'y' ? 0 : 1)};
  if (priority == 0) table.erase(name);
  return true;
}

const Operators& standard_operators() {
  static const Operators standard = [] {
    Operators table;
    const auto define = [&](int priority, std::string_view type, const std::vector<std::string>& names) {
      for (const std::string& name : names) table.define(priority, type, name);
    };
    define(1200, "xfx", {":-", "-->", "=>"});
    define(1200, "fx", {":-", "?-"});
    define(1150, "fx", {"dynamic", "discontiguous", "initialization", "multifile", "table", "meta_predicate"});
    define(1100, "xfy", {";", "|"});
    define(1050, "xfy", {"->", "*->"});
    define(1000, "xfy", {","});
    define(900, "fy", {"\\+"});
    define(700, "xfx", {"=", "\\=", "==", "\\==", "@<", "@>", "@=<", "@>=", "=..", "is", "as"});
    define(700, "xfx", {"=:=", "=\\=", "<", ">", "=<", ">=", "<=", "#=", "#\\=", "#<", "#>", "#=<", "#>="});
    define(500, "yfx", {"+", "-", "/\\", "\\/", "xor"});
    define(400, "yfx", {"*", "/", "//", "mod", "rem", "div", "<<", ">>"});
    define(200, "xfx", {"**"});
    define(200, "xfy", {"^", ":"});
    define(200, "fy", {"-", "+", "\\"});
    return table;
  }();
  return standard;
}

bool starts_variable(std::string_view word) {
  utf8proc_int32_t code = 0;
  utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(word.data()), static_cast<utf8proc_ssize_t>(word.size()),
                   &code);
  return code == '_' || utf8proc_category(code) == UTF8PROC_CATEGORY_LU;
}

std::string atom_text(const std::string& name) {
  const Operators& operators = standard_operators();
  if (is_bare_word(name) && !operators.infix.contains(name) && !operators.prefix.contains(name)) return name;
  std::string text = "'";
  for (const char byte : name) {
    if (byte == '\'' || byte == '\\' || byte == '\n') text += '\\';
    text += byte == '\n' ? 'n' : byte;
  }
  return text + '\'';
}

std::string to_string(const Tree& tree) {
  return term_text(tree, argument_priority);
}

void collect_variables(const Tree& tree, std::set<std::string>& names) {
  if (tree.is_variable()) names.insert(tree.name);
  for (const Tree& argument : tree.arguments) collect_variables(argument, names);
}

}  // namespace warrant::institutions
