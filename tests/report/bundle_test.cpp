#include <catch2/catch.hpp>
#include <fstream>

#include "checker/verifier/sha256.hpp"
#include "tests/support/outputs.hpp"

namespace warrant::testing {
namespace {

using Catch::Contains;
namespace fs = std::filesystem;

// From another folder, and with nothing on PATH but the checker.
Exit verify(const fs::path& bundle) {
  const Scratch tools;
  fs::create_symlink(binary_path("warrant-check"), tools.path() / "warrant-check");
  return run_script(R"(cd / && PATH=$2 "$3/verify.sh")", {tools.path(), bundle});
}

// Neither Graphviz nor LaTeX is found, which also makes it quick.
Exit report_without_tools(const std::string& source, const fs::path& bundle) {
  return run_script(R"(PATH=/nonexistent "$1" report "$2" --out "$3")", {source, bundle});
}

void replace_in(const fs::path& file, const std::string& from, const std::string& to) {
  std::string text = read_text(file);
  const std::size_t at = text.find(from);
  REQUIRE(at != std::string::npos);
  std::ofstream(file) << text.replace(at, from.size(), to);
}

std::string pdf_text(const fs::path& file) {
  return run_program({"pdftotext", file, "-"}).out;
}

}  // namespace

TEST_CASE("a report on three languages verifies after a move, and its pieces fit a paper") {
  const Scratch folder;
  const Exit exit =
      run_warrant({"report", project_path("examples/conference.3apl"), project_path("examples/property.fievel"),
                   project_path("tests/cases/contracts/airline_final.cl"), "--json", "--out", folder.path() / "first"});
  CHECK(exit.status == 1);
  CHECK(exit.err.empty());
  CHECK(goal_named(exit, "only_if_accepted")["checked_by"] == nlohmann::json{"warrant-check", "z3", "cvc5"});
  const fs::path bundle = folder.path() / "moved";
  fs::rename(folder.path() / "first", bundle);

  const Exit verified = verify(bundle);
  CHECK(verified.status == 0);
  CHECK_THAT(verified.out, Contains("refuted conflict_free") && Contains(", 0 without a certificate"));
  CHECK(read_text(bundle / "sources/conference.3apl") == read_text(project_path("examples/conference.3apl")));
  CHECK_THAT(read_text(bundle / "lean/conference.lean"), Contains("theorem"));
  CHECK_THAT(pdf_text(bundle / "report.pdf"), Contains("terminates") && Contains("repeat for ever"));
  CHECK_THAT(read_text(bundle / "index.html"), !Contains(project_path("").string()) && !Contains("http"));
  CHECK_THAT(read_text(bundle / "manifest.json"), !Contains(project_path("").string()));

  const auto typeset = [&](const std::string& body) {
    folder.write("paper.tex", R"(\documentclass[twocolumn]{article}\usepackage{array,booktabs,graphicx}
        \newcommand{\warrantfolder}{moved}\input{\warrantfolder/tex/macros}\begin{document})" +
                                  body + R"(\end{document})");
    return run_script(R"(cd "$2" && pdflatex -interaction=nonstopmode -halt-on-error paper.tex)", {folder.path()});
  };
  const Exit paper = typeset(
      R"(\noindent Verdict \warrantverdict{conference.only_if_accepted}, \warrantsteps{airline_final.conflict_free} steps.
      \par\noindent\input{moved/tex/verdicts/conference}\input{moved/tex/formulas/conference.terminates}
      \par\noindent\input{moved/tex/traces/conference.terminates}\input{moved/tex/figures/conference.model})");
  CHECK(paper.status == 0);
  CHECK_THAT(paper.out, !Contains("Overfull \\hbox"));
  CHECK_THAT(pdf_text(folder.path() / "paper.pdf"), Contains("Verdict proved, 2 steps."));
  CHECK_THAT(typeset(R"(\warrantverdict{conference.absent})").out, Contains("The report has no verdict"));
}

TEST_CASE("verify.sh fails on any change, even when the sums are forged to match") {
  const auto [file, from, to] = GENERATE(table<std::string, std::string, std::string>(
      {{"sources/a.pdl", "assume p -> [a]p", "assume p -> [c]p"},
       {"certificates/a.no.cert", "verdict refuted", "verdict proved"},
       {"index.html", "\"a.no\">refuted", "\"a.no\">proved"},
       {"tex/macros.tex", "{verdict}{refuted}", "{verdict}{proved}"},
       {"manifest.json", R"("verdict": "refuted")", R"("verdict": "proved")"}}));
  const Scratch folder;
  const fs::path bundle = folder.path() / "bundle";
  report_without_tools(folder.write("a.pdl", two_goals), bundle);
  REQUIRE(verify(bundle).status == 0);
  const std::string sum = sha256(read_text(bundle / file));
  INFO(file);
  replace_in(bundle / file, from, to);
  CHECK(verify(bundle).status == 1);
  const std::string manifest_sum = file == "manifest.json" ? sum : sha256(read_text(bundle / "manifest.json"));
  if (file != "manifest.json") replace_in(bundle / "manifest.json", sum, sha256(read_text(bundle / file)));
  replace_in(bundle / "verify.sh", manifest_sum, sha256(read_text(bundle / "manifest.json")));
  const Exit forged = verify(bundle);
  CHECK(forged.status == 1);
  CHECK_THAT(forged.err, !Contains("was changed"));
}

TEST_CASE("a rewritten manifest cannot drop a certificate, or hide which source it is about") {
  const Scratch folder;
  const fs::path bundle = folder.path() / "bundle";
  report_without_tools(folder.write("a.pdl", two_goals), bundle);
  CHECK_THAT(verify(bundle).out, Contains("\n  source: sources/a.pdl\n"));

  const std::string sum = sha256(read_text(bundle / "manifest.json"));
  replace_in(bundle / "manifest.json", R"("certificate": "certificates/a.no.cert")", R"("certificate": null)");
  replace_in(bundle / "verify.sh", sum, sha256(read_text(bundle / "manifest.json")));
  const Exit forged = verify(bundle);
  CHECK(forged.status == 1);
  CHECK_THAT(forged.err, Contains("nothing establishes that a.no is refuted: it has no certificate"));
}

TEST_CASE("a referee checks a bundle without running its script, and it can name nothing outside itself") {
  const Scratch folder;
  const fs::path bundle = folder.path() / "bundle";
  const std::string source = folder.write("a.pdl", two_goals);
  report_without_tools(source, bundle);
  CHECK_THAT(run_checker({"--bundle", bundle}).out, Contains("Verified: 2 certified"));
  CHECK(run_checker({"--bundle", bundle, source}).status == 2);
  CHECK(run_checker({"--bundle", folder.path()}).status == 2);

  fs::remove(bundle / "sources/a.pdl");
  fs::create_symlink(source, bundle / "sources/a.pdl");
  const Exit outside = run_checker({"--bundle", bundle});
  CHECK(outside.status == 1);
  CHECK_THAT(outside.err, Contains("sources/a.pdl is not a file of the report"));
}

TEST_CASE("without Graphviz and LaTeX the rest is written, with what to install") {
  const Scratch folder;
  const Exit exit = report_without_tools(folder.write("a.pdl", two_goals), folder.path());
  CHECK(exit.status == 1);
  CHECK_THAT(exit.err, Contains("graphviz") && Contains("texlive-latex-base"));
  CHECK(fs::exists(folder.path() / "report.tex"));
  CHECK_THAT(read_text(folder.path() / "index.html"), !Contains("report.pdf") && !Contains("<img"));
}

TEST_CASE("an unknown goal is reported as one") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", "goal hard: " + pigeonhole());
  CHECK(run_warrant({"report", source, "--timeout", "0.2", "--out", folder.path()}).status == 3);
  CHECK_THAT(read_text(folder.path() / "index.html"), Contains("\"a.hard\">unknown<") && Contains("time limit"));
  CHECK_THAT(pdf_text(folder.path() / "report.pdf"), Contains("Not decided"));
  CHECK_THAT(verify(folder.path()).out, Contains("0 certified, 1 without") && !Contains("Verified"));
}

TEST_CASE("goals that are left out are counted everywhere, whatever the manifest says") {
  const Scratch folder;
  const fs::path bundle = folder.path() / "bundle";
  const Exit exit = run_warrant({"report", folder.write("a.pdl", two_goals), folder.write("b.pdl", "goal other: p"),
                                 "--goal", "yes", "--json", "--out", bundle});
  const auto manifest = nlohmann::json::parse(exit.out);
  CHECK(manifest["left_out"] == 2);
  CHECK(manifest["files"][0]["left_out"] == nlohmann::json{"no"});
  CHECK_THAT(read_text(bundle / "index.html"), Contains("2 goals of the sources are left out"));
  CHECK_THAT(pdf_text(bundle / "report.pdf"), Contains("2 goals of the sources are left out"));
  CHECK_THAT(verify(bundle).out, Contains("1 certified, 0 without a certificate, 2 left out of the report"));

  const std::string sum = sha256(read_text(bundle / "manifest.json"));
  replace_in(bundle / "manifest.json", "\"no\"", "");
  replace_in(bundle / "verify.sh", sum, sha256(read_text(bundle / "manifest.json")));
  CHECK_THAT(verify(bundle).out, Contains("2 left out of the report"));
}

TEST_CASE("the checker says when a proved goal was expected to fail") {
  const Scratch folder;
  report_without_tools(folder.write("a.pdl", "goal g expect refuted: p -> p"), folder.path());
  CHECK_THAT(verify(folder.path()).out, Contains("expects it to be refuted") && Contains("with a caveat on 1"));
}

TEST_CASE("a report replaces its own files and never the user's") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", two_goals);
  const std::string paper = folder.write("report.tex", "my paper");
  CHECK(report_without_tools(source, folder.path()).status == 2);
  CHECK(read_text(paper) == "my paper");

  fs::rename(paper, folder.path() / "paper.tex");
  REQUIRE(report_without_tools(source, folder.path()).status == 1);
  CHECK(report_without_tools(folder.write("a.pdl", "goal other: p -> p"), folder.path()).status == 0);
  CHECK(!fs::exists(folder.path() / "certificates/a.yes.cert"));
  CHECK(read_text(folder.path() / "paper.tex") == "my paper");
  CHECK(verify(folder.path()).status == 0);
}

TEST_CASE("a report that is cut short does not look whole, and the next one mends it") {
  const Scratch folder;
  const std::string source = folder.write("a.pdl", two_goals);
  const fs::path bundle = folder.path() / "bundle";
  REQUIRE(report_without_tools(source, bundle).status == 1);
  fs::remove(bundle / "tex/macros.tex");
  fs::create_directories(bundle / "tex/macros.tex/obstacle");
  CHECK(report_without_tools(source, bundle).status == 2);
  for (const char* name : {"index.html", "manifest.json", "verify.sh"}) CHECK(!fs::exists(bundle / name));
  fs::remove_all(bundle / "tex/macros.tex");
  CHECK(report_without_tools(source, bundle).status == 1);
  CHECK(verify(bundle).status == 0);
}

TEST_CASE("hostile names stay text in the page, the PDF and the script") {
  const Scratch folder;
  const std::string name = R"(-<script>\input{x}'$(exit 7)`false`"&%#^~_ é中.pdl)";
  const std::string source =
      folder.write(name, "// </pre><script>x</script> \\end{document} }]% {{title}} <<title>>\ngoal zażółć: [α]é\n");
  const Exit exit = run_warrant(
      {"report", source, "--title", "</title><script>\\input{/nonexistent}\xff", "--out", folder.path() / "out"});
  CHECK(exit.status == 1);
  CHECK(exit.err.empty());
  const std::string page = read_text(folder.path() / "out/index.html");
  CHECK(page.find("<script") == page.rfind("<script"));
  CHECK_THAT(page, Contains("&lt;script&gt;") && Contains("{{title}}"));
  CHECK_THAT(pdf_text(folder.path() / "out/report.pdf"),
             Contains("\\end{document}") && Contains("input{/nonexistent}") && Contains("U+4E2D"));
  CHECK(verify(folder.path() / "out").status == 0);
}

TEST_CASE("a source travels with the files that it reads") {
  const Scratch folder;
  fs::create_directories(folder.path() / "agents");
  folder.write("rules.cl", "[1*] (F(steal) ^ [work] F(work))");
  const std::string source = folder.write("agents/a.3apl", R"(BeliefUpdates: {} work {{done}}, {} steal {{rich}}
      GoalBase: done  PG-rules: done <- true | work  Properties: goal honest: complies "../rules.cl")");
  const Exit exit = report_without_tools(source, folder.path() / "out");
  INFO(exit.err);
  CHECK(exit.status == 0);
  fs::remove(folder.path() / "rules.cl");
  CHECK(verify(folder.path() / "out").status == 0);
}

}  // namespace warrant::testing
