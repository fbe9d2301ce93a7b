#include "report/bundle/bundle.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "report/bundle/manifest.hpp"
#include "report/bundle/templates.hpp"
#include "report/bundle/tools.hpp"
#include "report/bundle/view.hpp"
#include "report/lean/export.hpp"

namespace warrant::report {
namespace {

void add_figures(const Json& owner, Files& files) {
  for (const Json& picture : owner["pictures"]) {
    files[fmt::format("tex/figures/{}.tex", picture["id"].get<std::string>())] = render("figure.tex", picture);
  }
}

void add_goals(const Json& owner, Files& files) {
  for (const Json& goal : owner["goals"]) {
    const std::string id = goal["id"];
    files[fmt::format("tex/formulas/{}.tex", id)] = render("formula.tex", goal);
    if (!goal["traces"].empty()) files[fmt::format("tex/traces/{}.tex", id)] = render("trace.tex", goal);
    if (!goal["explanation"].empty()) files[fmt::format("tex/invariants/{}.tex", id)] = render("invariant.tex", goal);
    if (!goal["countermodel"].is_null())
      files[fmt::format("tex/countermodels/{}.tex", id)] = render("countermodel.tex", goal);
    add_figures(goal, files);
  }
}

// The report is made of the same pieces that an author inputs into a paper.
void add_latex(const Contents& contents, Files& files) {
  const Json view = view_of(contents, Medium::latex);
  files["report.tex"] = render("report.tex", view);
  files["tex/macros.tex"] = render("macros.tex", view);
  files["tex/verdicts.tex"] = render("verdicts.tex", view);
  for (const Json& file : view["files"]) {
    files[fmt::format("tex/verdicts/{}.tex", file["id"].get<std::string>())] =
        render("verdicts.tex", {{"files", Json::array({file})}});
    add_figures(file, files);
    if (!file["pictures"].empty())
      files.try_emplace(fmt::format("tex/figures/{}.model.tex", file["id"].get<std::string>()),
                        render("model.tex", file));
    add_goals(file, files);
    for (const Json& section : file["sections"]) {
      files[fmt::format("tex/findings/{}.tex", section["id"].get<std::string>())] = render("findings.tex", section);
      add_figures(section, files);
      add_goals(section, files);
    }
  }
}

// Lean checks the theorems again with no code of ours, at a cost that only small certificates are worth.
void add_lean(std::span<InterpretedModel* const> models, const Contents& contents, Bundle& bundle) {
  constexpr std::size_t max_certificate_bytes = 5'000'000;
  for (std::size_t index = 0; index < models.size(); ++index) {
    const FileEntry& file = contents.files[index];
    std::size_t bytes = 0;
    for (const GoalEntry& goal : file.goals)
      bytes += goal.result->certified ? goal.result->certified->text().size() : 0;
    if (bytes == 0 || bytes > max_certificate_bytes) continue;
    try {
      bundle.files[fmt::format("lean/{}.lean", file.id)] = to_lean(*models[index], contents.results);
    } catch (const LimitError& limit) {
      bundle.warnings.push_back(
          {{}, fmt::format("there is no lean/{}.lean: {}", file.id, limit.what()), "", Diagnostic::Severity::warning});
    }
  }
}

std::string first_latex_error(const std::string& output) {
  const std::size_t start = output.find("\n! ");
  return start == std::string::npos ? "" : output.substr(start + 3, output.find('\n', start + 1) - start - 3);
}

void add_pdf(Bundle& bundle) {
  const ScratchFolder scratch;
  for (const auto& [path, bytes] : bundle.files) {
    if (path.ends_with(".tex") || path.ends_with(".pdf")) scratch.write(path, bytes);
  }
  // The second pass settles references and the widths of tables.
  ToolOutcome outcome = ToolOutcome::done;
  for (int pass = 0; pass < 2 && outcome == ToolOutcome::done; ++pass) {
    outcome =
        run_tool(scratch, {"pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "report.tex"},
                 std::chrono::minutes(2));
  }
  if (outcome == ToolOutcome::done) {
    bundle.files["report.pdf"] = scratch.read("report.pdf");
    return;
  }
  std::string cause = outcome == ToolOutcome::missing ? "is not installed" : "took too long";
  if (outcome == ToolOutcome::failed) cause = "failed: " + first_latex_error(scratch.read("output"));
  bundle.warnings.push_back(
      {{},
       "there is no report.pdf, because `pdflatex` " + cause,
       "it needs LaTeX with booktabs and xcolor (Debian: texlive-latex-base texlive-latex-recommended)",
       Diagnostic::Severity::warning});
}

}  // namespace

Bundle make_bundle(std::span<InterpretedModel* const> models, std::span<const Result> results,
                   std::span<const FileNotes> files, std::span<const Section> sections, const std::string& title,
                   const ProveOptions& limits) {
  Bundle bundle;
  Contents contents = lay_out(results, files, sections, title, bundle.files);
  add_pictures(models, contents, bundle, limits);
  add_latex(contents, bundle.files);
  add_pdf(bundle);
  add_lean(models, contents, bundle);
  Json page = view_of(contents, Medium::html);
  page["pdf"] = bundle.files.contains("report.pdf");
  page["style"] = template_text("page.css") + template_text("trace.css");
  page["script"] = template_text("page.js") + template_text("trace.js");
  bundle.files["index.html"] = render("index.html", page);
  seal(contents, bundle.files);
  return bundle;
}

}  // namespace warrant::report
