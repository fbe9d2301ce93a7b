#include "report/bundle/templates.hpp"

#include <kainjow/mustache.hpp>
#include <nlohmann/json.hpp>

#include "bundle_templates.hpp"
#include "report/bundle/escape.hpp"

namespace warrant::report {
namespace {

using kainjow::mustache::data;

data to_data(const Json& value) {
  if (value.is_object()) {
    data object;
    for (const auto& member : value.items()) {
      object.set(member.key(), to_data(member.value()));
      if (member.value().is_array()) object.set("has_" + member.key(), !member.value().empty());
    }
    return object;
  }
  if (value.is_array()) {
    data list(data::type::list);
    for (const Json& element : value) {
      data item = to_data(element);
      if (item.is_object()) {
        item.set("first", &element == &value.front());
        item.set("last", &element == &value.back());
      }
      list.push_back(item);
    }
    return list;
  }
  if (value.is_number()) return value.dump();
  if (value.is_string() && !value.get_ref<const std::string&>().empty()) return value.get<std::string>();
  return value.is_boolean() && value.get<bool>();
}

}  // namespace

std::string template_text(const std::string& name) {
  return std::string(bundle_templates().at(name));
}

std::string render(const std::string& name, const Json& view) {
  // LaTeX has its own use for braces.
  const bool latex = name.ends_with(".tex");
  const std::string delimiters = latex ? "{{=<< >>=}}" : "";
  kainjow::mustache::mustache form(delimiters + template_text(name));
  form.set_custom_escape(name.ends_with(".html") ? html_text : shell_word);
  if (latex) form.set_custom_escape(latex_text);
  data values = to_data(view);
  for (const auto& [part, text] : bundle_templates()) {
    if (part.ends_with(latex ? ".tex" : ".html"))
      values.set(std::string(part),
                 kainjow::mustache::partial([body = delimiters + std::string(text)] { return body; }));
  }
  std::string text = form.render(values);
  if (!form.is_valid()) throw std::logic_error(name + ": " + form.error_message());
  return text;
}

}  // namespace warrant::report
