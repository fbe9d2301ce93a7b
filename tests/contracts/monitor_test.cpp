#include <catch2/catch.hpp>

#include "analysis/contracts/logs/audit.hpp"
#include "tests/contracts/support.hpp"
#include "tests/support/process.hpp"

namespace warrant::contracts::testing {
namespace {

// Each incident as its first letter, its line and its key, and each warning as `!`. Or else the error.
std::string audited(const std::string& text, const std::string& log, const std::string& rules = "",
                    const std::string& name = "log") {
  const warrant::testing::Scratch scratch;
  const auto model = model_of(text);
  std::string result;
  const auto note = [&](const Incident& incident) {
    result += "vbro"[static_cast<std::size_t>(incident.kind)] + std::to_string(incident.line);
    for (const std::string& part : incident.key) result += ':' + part;
    result += ' ';
  };
  try {
    Mapping mapping;
    read_mapping(Source::from_text("map", rules), model->contract(), mapping);
    const std::size_t steps = audit(model->contract(), mapping, {scratch.write(name, log)},
                                    {note, [&](const Diagnostic& /*warning*/) { result += "! "; }, [] {}});
    return result + "in " + std::to_string(steps);
  } catch (const InputError& error) {
    return error.what();
  }
}

constexpr const char* service = "[1*][request]O(reply)_O(fine)";
constexpr const char* weights = "[1*]F(bad)";

}  // namespace

TEST_CASE("the monitor reports breaches, reparations, violations and debts") {
  CHECK(audited(service, "request\n-\nfine & request\n\nrequest\n") == "b2 r3 b4 v5 o5 in 5");
  CHECK(audited("[1* . a]false", "a\na\n-\na") == "v1 v2 v4 in 4");
  CHECK(audited("P(a)\na # b", "a, b") == "v1 in 1");
  CHECK(audited("O(a) xor O(b)", "") == "! o0 in 0");
  CHECK(audited("false", "") == "! v0 in 0");
  CHECK(audited("{p,q}O(a . b)", "{p,q}a\n{p,q}b\n") == "in 2");
}

TEST_CASE("each shape of log gives the same steps") {
  CHECK(audited(service, "request\r\nrequest;reply\r\n\r\n\"fine\"\r\n\r\n\r\n") == "b3 r4 in 4");
  CHECK(audited(service, "[\"request\"]\n{\"actions\": [\"request\", \"reply\"]}\n[]\n\"fine\"\n") == "b3 r4 in 4");
  CHECK(audited(service,
                "{\"request\": true, \"t\": 7}\n{\"request\": 1, \"reply\": true}\n{\"reply\": false}\n{\"event\": "
                "\"fine\"}") == "b3 r4 in 4");
  CHECK(audited(service, "request\nrequest reply\nnothing\nfine") == "b3 r4 in 4");
  CHECK(audited(service, R"({"line": 1, "actions": ["request"]})") == "o1 in 1");
  CHECK(audited(service, "time,Actions\n1,request\n2,\"request, reply\"\n3,\n4,fine\n") == "b4 r5 in 4");
  CHECK(audited(service, "request,reply,fine\n1,0,0\nTRUE,TRUE,FALSE\n0,0,0\n0,0,1\n") == "b4 r5 in 4");
  CHECK(audited(service, "request\treply\tfine\nx\t\t\nx\tx\t\n\t\t\n\t\tx\n") == "b4 r5 in 4");
  CHECK(audited(service, "\xEF\xBB\xBFsep=;\rMy log;\r;\rtime;action\r1,5;request\xC2\xA0\r;\r2,5;-\r") ==
        "b7 o7 in 2");
}

TEST_CASE("a log that is not understood never passes in silence") {
  using Catch::Contains;
  CHECK_THAT(audited(service, "request\nrepyl"), Contains("log:2:1: error") && Contains("did you mean `reply`?"));
  CHECK(audited(service, "request\nlunch\nlunch & fine") == "! b2 r3 in 3");
  CHECK_THAT(audited(service, "1,2,3\n4,5,6"), Contains("names no action"));
  CHECK_THAT(audited(service, "request,reply\n1,0\n2,0"), Contains("log:3:1") && Contains("1 or 0"));
  CHECK_THAT(audited(service, "[\"request\"]\n[\"reply\""), Contains("log:2:1") && Contains("JSON"));
  CHECK_THAT(audited(service, "action\n\"request\n"), Contains("never closed"));
  CHECK_THAT(audited(service, "request\nr\xE9ponse"), Contains("log:2:") && Contains("UTF-8"));
  CHECK_THAT(audited(weights, "weight\n2", "bad: wieght > 1"), Contains("map:1:6") && Contains("`weight`"));
  CHECK_THAT(audited(weights, "{\"weight\": 2}", "bad: wieght > 1"), Contains("map:1:6"));
  CHECK_THAT(audited(weights, "w\n2", "bda: w > 1"), Contains("did you mean `bad`?"));
  CHECK_THAT(audited(weights, "n,w\na,NaN", "bad: w > 1"), Contains("log:2:3") && Contains("not one"));
  CHECK_THAT(audited(weights, "n,w\na,1,5", "bad: w > 1"), Contains("more than the 2 columns"));
  CHECK_THAT(audited(weights, "n;w\na;1,234", "bad: w > 1"), Contains("decimal comma"));
  CHECK(audited(weights, "s\nlate\nLate.\nearly", "bad: s == \"late\"") == "v2 ! in 1");
  CHECK(audited(weights, "w\n0", "bad: w > 1") == "! in 0");
}

TEST_CASE("rules make actions from values, as spreadsheets write them") {
  const std::string rule = "bad: w <-0.5 or w > 1";
  CHECK(audited(weights, "n,w\na,0.5\nb,1.5E0\nc,−1\nd,\ne,\"1,000.5\"\nf,100%\n", rule) == "v3 v4 v6 in 3");
  CHECK(audited(weights, "Weights;\n\nN;W\na;0,500\nb;1,25\nN;W\nc;1.000,5\n", rule) == "v5 v7 in 2");
  CHECK(audited(weights, "n;w\na;1,234\nb;0,9", "decimal comma\nbad: w > 1 and w < 2") == "v2 in 1");
  CHECK(audited(weights, "a,2\nb,0\n", "columns n, w\n" + rule) == "v1 in 1");
  CHECK(audited(weights, "n,w\na,2\nb,0\n", "columns n, w\nkeep unmatched\n" + rule) == "v2 in 2");
  CHECK(audited(weights, "a\t2\n\"b\nc\"\t3\nd\t4\n", "only not $1 starts with \"b\"\nbad: $2 >= 2") == "v1 v4 in 2");
  CHECK(audited(weights, "Due date,paid\n2024-01-31,2024-02-01\n9,8\n9,10", "bad: paid > `due date`") == "v2 v4 in 2");
  CHECK(audited(weights, R"({"a": {"w": 1.234}, "ok": false})", "bad: `a.w` > 1 and ok == \"false\"") == "v1 in 1");
}

TEST_CASE("each key has its own instance") {
  const std::string log = "t,from,to,kind\n1,a,b,ask\n1,a,c,ask\n2,b,a,tell\n3,a,b,tell\n";
  CHECK(audited(service, log, "request: kind == \"ask\" for from, to\nreply: kind == \"tell\" for to, from") ==
        "o3:a:c in 4");
  CHECK(audited(service, log, "key from\nrequest: kind == \"ask\"\nreply: kind == \"tell\"") == "b3:a v5:a in 4");
  CHECK(audited(service, log, "together t\nrequest: kind == \"ask\"\nreply: kind == \"tell\"") == "in 3");
  CHECK(audited(service, "id,action\n1,request\n2,request\n1,reply\n", "key id") == "o3:2 in 3");
}

TEST_CASE("monitor reads standard input, and its exit status tells a violation") {
  const std::string folder = warrant::testing::project_path("examples/contracts");
  const auto tickets = warrant::testing::run_warrant(
      {"monitor", folder + "/tickets.cl", folder + "/tickets.csv", "--map", folder + "/tickets.map", "--json"});
  CHECK(tickets.status == 1);
  CHECK_THAT(
      tickets.out,
      Catch::Contains(R"({"kind": "violation", "line": 6, "key": ["18"], "label": "prompt", "clause_line": 3,)"));
  const auto open = warrant::testing::run_warrant({"monitor", folder + "/tickets.cl"}, "opened\n");
  CHECK(open.status == 0);
  CHECK_THAT(open.out, Catch::StartsWith("<stdin>:1: still owes O(answered) (answer, line 2)\n1 step: 0 violations"));
  CHECK(warrant::testing::run_warrant({"monitor", folder + "/tickets.cl", "-", "--closed"}, "opened\n").status == 1);
}

}  // namespace warrant::contracts::testing
