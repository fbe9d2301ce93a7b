// A report's pieces in the classes of two publishers.
#include <fmt/format.h>

#include <algorithm>
#include <catch2/catch.hpp>
#include <pugixml.hpp>
#include <set>

#include "report/bundle/section_view.hpp"
#include "report/bundle/templates.hpp"
#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

// The sizes at which a PDF uses each font, to a third of a point.
std::multimap<std::string, double> font_sizes(const std::filesystem::path& pdf) {
  pugi::xml_document document;
  document.load_string(run_program({"pdftohtml", "-xml", "-stdout", "-i", "-zoom", "3", pdf}).out.c_str());
  std::multimap<std::string, double> sizes;
  for (const pugi::xpath_node& font : document.select_nodes("//fontspec")) {
    const std::string name = font.node().attribute("family").value();
    sizes.emplace(name.substr(name.find('+') + 1), font.node().attribute("size").as_double() / 3);
  }
  return sizes;
}

// A label is known by its font, which is Graphviz's and not the article's.
double least_label(const std::filesystem::path& article, const std::filesystem::path& figure) {
  const auto of_labels = font_sizes(figure);
  std::set<double> sizes;
  for (const auto& [font, size] : font_sizes(article)) {
    if (of_labels.contains(font)) sizes.insert(size);
  }
  REQUIRE_FALSE(sizes.empty());
  return *sizes.begin();
}

// Returns the log of article.pdf.
std::string typeset_in(const Scratch& folder, const std::string& document_class, const std::string& body) {
  folder.write("article.tex", R"(\documentclass)" + document_class + R"(\usepackage{array,booktabs,graphicx}
      \newcommand{\warrantfolder}{report}\input{report/tex/macros}\begin{document}\title{T}\author{A}\maketitle)" +
                                  body + R"(\end{document})");
  const Exit exit =
      run_script(R"(cd "$2" && pdflatex -interaction=nonstopmode -halt-on-error article.tex)", {folder.path()});
  INFO(exit.out);
  REQUIRE(exit.status == 0);
  return folder.read("article.log");
}

std::string text_of_pdf(const std::filesystem::path& pdf) {
  return run_program({"pdftotext", "-raw", pdf, "-"}).out;
}

}  // namespace

TEST_CASE("the example article has no overfull box and no label under 7 points, in either class") {
  using Catch::Contains;
  const Scratch folder;
  std::filesystem::copy(project_path("examples/paper"), folder.path());
  const Exit exit = run_script(R"(WARRANT=$1 sh "$2/build.sh")", {folder.path()});
  INFO(exit.err << exit.out.substr(exit.out.size() - std::min<std::size_t>(exit.out.size(), 2000)));
  REQUIRE(exit.status == 0);
  const std::filesystem::path figure = folder.path() / "report/figures/bridge.model.keeper.pdf";
  for (const std::string name : {"lncs", "sigconf"}) {
    CAPTURE(name);
    CHECK_THAT(folder.read(name + ".log"), !Contains("Overfull") && !Contains("Float too large") &&
                                               !Contains("warrant Warning") && !Contains("undefined references") &&
                                               !Contains("Token not allowed"));
    CHECK(least_label(folder.path() / (name + ".pdf"), figure) >= 7);
  }
  CHECK_THAT(text_of_pdf(folder.path() / "lncs.pdf"), Contains("Safety is proved"));
  CHECK_THAT(text_of_pdf(folder.path() / "sigconf.pdf"), Contains("SAFETY IS PROVED"));

  // In a column that is too narrow, each of these checks finds its fault.
  CHECK_THAT(typeset_in(folder, "{llncs}", R"(\begin{minipage}{50pt}\warrantpicture{bridge.model.keeper}
      \input{report/tex/verdicts}\end{minipage})"),
             Contains("Overfull") && Contains("warrant Warning"));
  CHECK(least_label(folder.path() / "article.pdf", figure) < 7);
}

TEST_CASE("a long table of long formulas and names fits a column, and runs on to the next page") {
  using Catch::Contains;
  const std::string name(60, 'm');
  const std::string law =
      fmt::format("[({0} ; b)*]({0} -> <c>~~((((q | r) & s) | t) & u)) <-> {1}", name,
                  fmt::join(std::vector<std::string>(8, "[request ; approve](isGranted | was_refused)"), " & "));
  Section section{.kind = "laws", .title = "Laws"};
  section.columns = {"Line", "Formula", "Verdict", "Instances", "By", "Least counterexample"};
  constexpr int rows = 12;
  for (int row = 1; row <= rows; ++row) {
    const Section::Cell formula{.formula = row % 2 == 0 ? law : "p"};
    section.rows.push_back({{fmt::format("row{}", row)},
                            formula,
                            {"refuted"},
                            {"1000000"},
                            {R"(\input{x} 50% & `)" + name + "_#}`"},
                            formula});
  }
  const Scratch folder;
  folder.write("report/tex/macros.tex", report::render("macros.tex", report::Json::object()));
  const std::string table = report::render(
      "findings.tex", report::section_view({&section, "laws"}, report::FileEntry{}, {report::Medium::latex}));
  const std::string document_class = GENERATE("{llncs}", "[sigconf,nonacm,balance=false]{acmart}");
  CHECK_THAT(typeset_in(folder, document_class, table), !Contains("Overfull"));
  const std::string text = text_of_pdf(folder.path() / "article.pdf");
  CHECK(std::ranges::count(text, '\f') > 1);
  CHECK_THAT(text, Contains(fmt::format("row{}", rows)) && Contains("input{x}") && Contains("counterexample"));
}

}  // namespace warrant::testing
