#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/monitor/support.hpp"
#include "tests/support/outputs.hpp"

namespace warrant::testing {

using Catch::Contains;

TEST_CASE("the monitor reports breaches, reparations, violations and debts") {
  CHECK(audited(service, "request\n-\nfine & request\n\nrequest\n") == "b2 r3 b4 v5 o5 in 5");
  CHECK(audited("[1* . a]false", "a\na\n-\na") == "v1 v2 v4 in 4");
  CHECK(audited("P(a)\na # b", "a, b") == "v1 in 1");
  CHECK(audited("O(a) xor O(b)", "", "", "log --lenient") == "! o0 in 0");
  CHECK(audited("false", "", "", "log --lenient") == "! v0 in 0");
  CHECK(audited("[a][1][1]O(b)", "a") == "o1 in 1");
  CHECK(audited("[a][c]O(b)", "a") == "in 1");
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
  CHECK_THAT(audited(service, "request\nrepyl"), Contains("log:2:1: error") && Contains("did you mean `reply`?"));
  CHECK(audited(service, "request\nlunch\nlunch & fine") == "! b2 r3 in 3");
  CHECK_THAT(audited(service, "1,2,3\n4,5,6"), Contains("names no action"));
  CHECK_THAT(audited(service, "request,reply\n1,0\n2,0"), Contains("log:3:1") && Contains("1 or 0"));
  CHECK_THAT(audited(service, "[\"request\"]\n[\"reply\""), Contains("log:2:1") && Contains("JSON"));
  CHECK_THAT(audited(service, "action\n\"request\n"), Contains("never closed"));
  CHECK_THAT(audited(service, "request\nr\xE9ponse"), Contains("log:2:") && Contains("UTF-8"));
  CHECK_THAT(audited(never_bad, "weight\n2", "bad: wieght > 1"), Contains("map:1:6") && Contains("`weight`"));
  CHECK_THAT(audited(never_bad, "{\"weight\": 2}", "bad: wieght > 1"), Contains("`wieght`") && Contains("`weight`"));
  CHECK_THAT(audited(never_bad, "{\"weight\": 2}", "bad: mass > 1"), Contains("map:1:6") && Contains("no line"));
  CHECK_THAT(audited(never_bad, "w\n2", "bda: w > 1"), Contains("did you mean `bad`?"));
  CHECK_THAT(audited(never_bad, "n,w\na,NaN", "bad: w > 1"), Contains("log:2:3") && Contains("one is a text"));
  CHECK_THAT(audited(never_bad, "n,w\na,1,5", "bad: w > 1"), Contains("more than the 2 columns"));
  CHECK_THAT(audited(never_bad, "n;w\na;1,234", "bad: w > 1"), Contains("decimal comma"));
}

TEST_CASE("a log without a step is an error") {
  CHECK_THAT(audited(service, ""), Contains("has no steps"));
  CHECK_THAT(audited(service, "time,action\n\n"), Contains("has no steps"));
  CHECK_THAT(audited(never_bad, "w\n0", "bad: w > 1"), Contains("no rule matches") && Contains("keep unmatched"));
  CHECK(audited(never_bad, "w\n0", "bad: w > 1; keep unmatched") == "! in 1");
  CHECK_THAT(audited(never_bad, "w\n0", "bad: true; only w > 1"), Contains("leaves out every row"));
  CHECK_THAT(audited(service, R"({"n": 1})"), Contains("no line") && Contains("`actions`"));
}

TEST_CASE("a name is checked on both sides") {
  const std::string late = "bad: s == \"late\"";
  for (const char* slip : {"Late.", "ltae", "ｌａｔｅ", "**late**", "\x1B[31mlate\x1B[0m"})
    CHECK_THAT(audited(never_bad, std::string("s\nlate\n") + slip, late), Contains("log:3:1") && Contains("nearly"));
  CHECK(audited(never_bad, "s\nlate\nLate\nearly", late, "log --lenient") == "v2 ! in 1");
  CHECK(audited(never_bad, "s\nlate\nLate", late + " or s == \"Late\"") == "v2 v3 in 2");
  CHECK(audited(never_bad, "s,k\nlate,1\nLate,2", late + " and k == 1") == "v2 in 1");
  CHECK(audited(never_bad, "s\nA\nA-\nA+", "bad: s == \"A\"") == "v2 in 1");
  CHECK_THAT(audited(never_bad, "s\nfailed", "bad: s == \"fail\"; keep unmatched"),
             Contains("map:1:11") && Contains("`failed`"));
  CHECK_THAT(monitored(never_bad, "s\nearly", late + "; keep unmatched").warnings,
             Contains("has `late` in the column s"));
  CHECK_THAT(audited(never_bad, "s\nan error\nan ERROR", "bad: s contains \"error\""), Contains("log:3:1"));
  CHECK_THAT(audited(never_bad, "s\na timeout", "bad: s contains \"timeuot\"; keep unmatched"), Contains("`timeout`"));
  CHECK_THAT(audited(never_bad, "s\nlate", R"(bad: "s" == "late")"), Contains("backquotes"));

  CHECK_THAT(audited(service, "request\n08:00 reply"), Contains("did you mean `reply`?"));
  CHECK_THAT(audited(service, "request\nreplied"), Contains("did you mean `reply`?"));
  CHECK_THAT(audited("{p,q}O(pay)", "pay"), Contains("did you mean `{p,q}pay`?"));
  CHECK_THAT(audited(service, "request,replys\n1,0"), Contains("did you mean `reply`?"));
  CHECK_THAT(monitored(service, "request,reply\n1,0").warnings, Contains("no column for `fine`"));
  CHECK_THAT(monitored(service, "k\n1", "request: k == 1").warnings, Contains("no rule makes `reply`, `fine`"));
}

TEST_CASE("actions in a column that is not read are not dropped") {
  CHECK_THAT(audited(service, "action,n\nrequest,1", "fine: n > 0"), Contains("`actions action`"));
  CHECK_THAT(audited(service, "event,action\n7,request"), Contains("`actions action`"));
  CHECK_THAT(audited(service, "action,fine\nrequest,yes"), Contains("`fine: fine == \"yes\"`"));
  for (const char* log :
       {"request,reply,data.request\n0,0,1", "request,reply,data.action\n0,0,request",
        R"({"request": false, "data": {"request": true}})", R"({"request": false, "data": {"action": "request"}})"})
    CHECK_THAT(audited(service, log), Contains("is not read for actions"));
  CHECK(audited(service, "action,fine\nrequest,250") == "o2 in 1");
  CHECK_THAT(audited(service, "time,activity\n08:00,request"), Contains("`actions COLUMN`"));
  CHECK_THAT(audited(service, "{\"action\": \"request\"}\n{\"acton\": \"reply\"}"),
             Contains("log:2:") && Contains("acton"));
  CHECK_THAT(audited(service, R"({"action": "request", "event": "fine"})"), Contains("`actions event`"));
}

TEST_CASE("a table of marks is read as one, or refused") {
  const std::string contract = "[1*][request]O(reply)";
  for (const auto& [yes, no] : std::vector<std::pair<std::string, std::string>>{
           {"Y", "N"}, {"TRUE", "FALSE"}, {"ja", "nein"}, {"t", "f"}, {"✓", ""}, {"x", "-"}, {"1.0", "0.0"}}) {
    CHECK(audited(contract, fmt::format("Request;Reply\n{0};{1}\n{1};{1}\n{1};{0}\n", yes, no)) == "v3 in 3");
  }
  CHECK_THAT(audited(contract, "request,reply\nigen,nem"), Contains("expected a mark"));
  CHECK_THAT(audited(contract, "request\nigen\nnem"), Contains("header of a table"));
  CHECK_THAT(audited(contract, "request reply\n1 0"), Contains("row of marks"));
  CHECK_THAT(audited(contract, "request,reply\n✓,x"), Contains("yes or no"));
  CHECK_THAT(audited(contract, "request\nreply\nY\nN"), Contains("row of marks"));
  CHECK(audited(contract, "request,reply\nlunch,tea", "", "log --list") == "! ! v2 in 2");
  CHECK(audited(contract, "request,reply\n-") == "v2 in 2");
  CHECK(audited(contract, "request,reply\n1,1\n,\n,1") == "v3 in 3");
  CHECK(audited(contract, "request,reply\n1,0\n,\n0,1") == "in 2");
  CHECK(audited(contract, "request,reply\nx,\n,\n") == "! o2 in 1");
  CHECK_THAT(audited(contract, "request,reply,reply\n1,0,1"), Contains("two columns"));
}

TEST_CASE("no row is swallowed, shifted or taken for a title") {
  const std::string rule = "bad: s == \"b\"\n";
  const std::string stray = "n,note,s\n1,\"so,b\n2,x,b\n3,5\",b\n";
  CHECK_THAT(audited(never_bad, stray, rule), Contains("log:2:3") && Contains("runs on to line 4"));
  CHECK(audited(never_bad, stray, rule + "quotes plain") == "v2 v3 v4 in 3");
  CHECK(audited(never_bad, stray, rule + "quotes multiline") == "v2 in 1");
  CHECK_THAT(audited(never_bad, "note,s\n\"so,b\n\"x\",b\n", rule), Contains("never closed"));
  CHECK(audited(never_bad, "note,s,n\n\"two\nlines, \"\"x\"\"\",b,1\n5\" wide,b,2\n\"so\" to say,b,3", rule) ==
        "v2 v4 v5 in 3");
  CHECK(audited(never_bad, "note,s\nx;\"y,b\nz\",b", rule) == "v2 v3 in 2");
  CHECK(audited(never_bad, "\"long\nname\",s\n1,b", rule) == "v3 in 1");
  CHECK_THAT(audited(never_bad, "n,s\nb", rule), Contains("2 are needed"));
  CHECK(audited(never_bad, "s,n\nb", rule) == "! v2 in 1");
  CHECK_THAT(audited(never_bad, "a,2\nb,0,5", "bad: $2 > 1"), Contains("more than the 2 columns"));
  CHECK_THAT(audited(never_bad, "a,2,5\nb,3", "columns n, w; bad: w > 1"),
             Contains("log:1:1") && Contains("3 columns"));
  CHECK(audited(never_bad, "n,s\n1,b\ns,n\nb,2", rule) == "v2 v4 in 2");
  CHECK_THAT(audited(never_bad, "n,m,s\n1,1,b\nn,m,t\n2,2,b", rule), Contains("second header"));
  CHECK_THAT(audited(never_bad, "1,b\nn,s\n2,b", rule), Contains("the header is below it"));
  CHECK_THAT(audited(never_bad, "n,s\n1,b", "bad: $2 != \"a\""), Contains("looks like a header"));
  CHECK_THAT(audited(never_bad, "x,y\n1,b", "columns n, s; bad: s != \"a\""), Contains("looks like a header"));
  CHECK(audited(never_bad, "n,s\n1,b", "columns n, s; bad: s != \"\"") == "v2 in 1");
  CHECK_THAT(audited(never_bad, "s;n\nb,1", rule), Contains("another delimiter"));
  CHECK(audited(service, "| action | n |\n|---|---|\n| request | 1 |") == "o3 in 1");
  CHECK(audited(service, "action\nrequest\nrequest,\"reply\"") == "o3 in 2");
  CHECK(audited(never_bad, "//host/a,b", "columns n, s;" + rule) == "v1 in 1");
  CHECK(audited(service, "request\n\n# so\n\nfine\n\n# end") == "b2 v4 in 4");
  CHECK_THAT(audited(never_bad, "n,s\n# 1,b", rule), Contains("like a remark"));
  CHECK_THAT(audited(never_bad, "S,n,S\nb,1,a", rule), Contains("two columns"));
  CHECK_THAT(audited(never_bad, "s\nb", rule + "decimal comma; decimal point"), Contains("contradicts"));
}

TEST_CASE("the fields of JSON have one meaning") {
  const std::string rule = "bad: hours > 48";
  for (const char* field : {R"("hrs": 72)", R"("hours_spent": 72)", R"("data": {"hours": 72})", R"("huors": 72)"})
    CHECK_THAT(audited(never_bad, fmt::format("{{\"hours\": 50}}\n{{{}}}", field), rule),
               Contains("log:2:") && Contains("has no `hours`"));
  CHECK(audited(never_bad, "{\"hours\": 50, \"hours_left\": 9}\n{\"hours_left\": 9}", rule) == "v1 ! in 1");
  CHECK(audited(never_bad, R"({"a": true, "b": null})", "bad: a == true and a != false and b == null") == "v1 ! in 1");
  CHECK_THAT(audited(never_bad, R"({"data": {"bad": true}})"), Contains("`bad: `data.bad` == true`"));
  CHECK(audited(never_bad, R"({"hours": null, "hours_planned": 8})", rule + "; keep unmatched") == "! ! in 1");
  CHECK(audited(never_bad, R"({"Hours": 50, "x": 1, "x": 2})", rule) == "v1 in 1");
  CHECK_THAT(audited(never_bad, R"({"hours": 50, "hours": 1})", rule), Contains("two fields"));
  CHECK_THAT(audited(never_bad, R"({"a": {"b": 2}, "a.b": 1})", "bad: `a.b` > 1"), Contains("two fields"));
  CHECK_THAT(audited(never_bad, R"({"a": {"b": 2}, "a": {}})", "bad: `a.b` > 1"), Contains("two fields"));
  CHECK_THAT(audited(never_bad, R"({"bad": true, "bad": false})"), Contains("two fields"));
  CHECK_THAT(audited(never_bad, R"({"hours": [1, 200]})", rule), Contains("a list"));
  CHECK_THAT(audited(never_bad, R"({"s": {"name": "b"}})", "bad: s != \"b\""), Contains("an object"));
  CHECK(audited(never_bad, "{\"s\": [\"a\", \"b\"]}\n{\"s\": [\"ab\"]}", "bad: s contains \"b\"") == "v1 in 1");
  CHECK(audited(never_bad, R"({"a": 1.234, "b": "1,5"})", "decimal comma; bad: a < b") == "v1 in 1");
  CHECK(audited(never_bad, "\n[\"a\", 50]", "bad: $2 > 48") == "v2 in 1");
  CHECK_THAT(audited(never_bad, "{\"hours\": 50}\n\"x\"", rule), Contains("expected an object"));
}

TEST_CASE("a file of another kind is called by its name") {
  using namespace std::string_literals;
  CHECK_THAT(audited(service, "<?xml version=\"1.0\"?>\n<log xes.version=\"1.0\"/>"), Contains("XES"));
  CHECK_THAT(audited(service, "<events>\n<request/>\n</events>"), Contains("XML"));
  CHECK_THAT(audited(service, "PK\3\4\x14"), Contains(".xlsx"));
  CHECK_THAT(audited(service, "\x1F\x8B\x08"), Contains("gzip"));
  CHECK_THAT(audited(service, "\xFF\xFEr\0e\0"s), Contains("UTF-16"));
  CHECK_THAT(audited(service, "r\0e\0q\0"s), Contains("UTF-16"));
  for (const char* text : {"[\n\"request\"\n]", R"([{"action": "request"}])", "{\n\"action\": \"request\"\n}"})
    CHECK_THAT(audited(service, text), Contains("JSON array or document"));
  CHECK_THAT(audited(service, R"(["request", "reply"])", "", "log.json"), Contains("one step or several"));
}

TEST_CASE("rules make actions from values, as spreadsheets write them") {
  const std::string rule = "bad: w <-0.5 or w > 1";
  CHECK(audited(never_bad, "n,w\na,0.5\nb,1.5E0\nc,−1\nd,\ne,\"1,000.5\"\nf,100%\n", rule) == "v3 v4 ! v6 in 3");
  CHECK(audited(never_bad, "Weights;\n\nN;W\na;0,500\nb;1,25\nN;W\nc;1.000,5\n", rule) == "v5 v7 in 2");
  CHECK(audited(never_bad, "n;w\na;1,234\nb;0,9", "decimal comma\nbad: w > 1 and w < 2") == "v2 in 1");
  CHECK(audited(never_bad, "a,2\nb,0\n", "columns n, w\n" + rule) == "v1 in 1");
  CHECK(audited(never_bad, "n,w\na,2\nb,0\n", "columns n, w\nkeep unmatched\n" + rule) == "v2 in 2");
  CHECK(audited(never_bad, "a\t2\n\"b\nc\"\t3\nd\t4\n", "only not $1 starts with \"b\"\nbad: $2 >= 2") == "v1 v4 in 2");
  CHECK(audited(never_bad, "Due date,paid\n2024-01-31,2024-02-01\n9,8\n9,10", "bad: paid > `due date`") ==
        "v2 v4 in 2");
  CHECK(audited(never_bad, R"({"a": {"w": 1.234}, "ok": false})", "bad: `a.w` > 1 and ok == \"false\"") == "v1 in 1");
}

TEST_CASE("each key has its own instance") {
  const std::string log = "t,from,to,kind\n1,a,b,ask\n1,a,c,ask\n2,b,a,tell\n3,a,b,tell\n";
  CHECK(audited(service, log, "request: kind == \"ask\" for from, to\nreply: kind == \"tell\" for to, from") ==
        "! o3:a:c in 4");
  CHECK(audited(service, log, "key from\nrequest: kind == \"ask\"\nreply: kind == \"tell\"") == "b3:a v5:a ! in 4");
  CHECK(audited(service, log, "together t\nrequest: kind == \"ask\"\nreply: kind == \"tell\"") == "! in 3");
  CHECK(audited(service, "id,action\n1,request\n2,request\n1,reply\n", "key id") == "o3:2 in 3");
}

TEST_CASE("keys are neither merged nor parted in silence") {
  const auto with_keys = [](const std::string& asker, const std::string& teller, const std::string& name = "log") {
    return audited(
        service,
        fmt::format("{{\"id\": {}, \"action\": \"request\"}}\n{{\"id\": {}, \"action\": \"reply\"}}", asker, teller),
        "key id", name);
  };
  CHECK(with_keys("7", "\"7\"") == "in 2");
  CHECK(with_keys("7.0", "7") == "in 2");
  CHECK(with_keys("\"1.1\"", "\"1.10\"") == "o1:1.1 in 2");
  CHECK(with_keys("123456789012345678901234", "123456789012345678901235") == "o1:123456789012345678901234 in 2");
  CHECK(with_keys(R"({"a": 1, "b": 2})", R"({"b": 2, "a": 1})") == "in 2");
  CHECK(with_keys(R"(["a,b"])", R"(["a", "b"])") == R"(o1:["a,b"] in 2)");
  CHECK(with_keys(R"("2024-03-01T11:00+02:00")", R"("2024-03-01T09:00:00Z")") == "in 2");
  CHECK(with_keys(R"("ab")", R"("AB")") == "! o1:ab in 2");
  CHECK_THAT(with_keys("\"007\"", "7"), Contains("`007` and `7`"));
  CHECK(with_keys("\"007\"", "7", "log --lenient") == "! o1:007 in 2");
  CHECK_THAT(with_keys("\"1.54182E+18\"", "7"), Contains("rounded"));
  for (const char* nothing : {"null", "\"\"", "\"NULL\"", "[]"})
    CHECK_THAT(with_keys("7", nothing), Contains("log:2:") && Contains("no value for id"));
  CHECK(audited(never_bad, "id,w\n,0\n1,2", "key id; bad: w > 1") == "v3:1 in 1");
  CHECK_THAT(audited(service, "t,action\n,request\n,reply", "together t"), Contains("no value for t"));
}

TEST_CASE("all keys have the same number of columns") {
  const std::string log = "k,a,b\n1,2,3\n2,2,3";
  for (const char* rules : {"request: k == 1 for a, b; reply: k == 2 for a", "key a; actions b; reply: k == 2 for a, b",
                            "key a, b; keep unmatched; request: k == 1 for a"}) {
    CHECK_THAT(audited(service, log, rules), Contains("error") && Contains("number of columns"));
  }
  CHECK(audited(service, log, "key a, b; request: k == 1; reply: k == 2 for a", "log --lenient") == "! ! o2:2:3 in 2");
}

TEST_CASE("rows are together if their times are equal") {
  const auto at = [](const std::string& first, const std::string& second, const std::string& rules = "") {
    return audited(service, fmt::format("t,action\n{},request\n{},reply", first, second), "together t;" + rules);
  };
  CHECK(at("08:00", "08:00:00") == "o2 in 1");
  CHECK(at("08:00", "08:00:01") == "in 2");
  CHECK(at("7", "7.0") == "o2 in 1");
  CHECK(at("2024-01-31 08:00", "2024-01-31T08:00:00.000") == "o2 in 1");
  CHECK(at("2024-01-31T09:00+01:00", "2024-01-31T08:00Z") == "o2 in 1");
  CHECK(at("1/2/2024", "01/02/2024", R"(date t format "%d/%m/%Y")") == "o2 in 1");
  CHECK(at("2024-01-31 08:00", "2024-01-31T08:00Z", R"(zone "UTC")") == "o2 in 1");
  CHECK_THAT(at("2024-01-31 08:00", "2024-01-31T08:00Z"), Contains("error") && Contains("zone"));
  CHECK(at("123456", "12345d", "ordered as written") == "in 2");
  CHECK_THAT(at("3600", "1h"), Contains("do not compare"));
  CHECK_THAT(at("\"1,000\"", "1000"), Contains("different codes"));
  CHECK_THAT(at("1.1", "1.10"), Contains("different codes"));
}

TEST_CASE("JSON Lines take no `columns`, and no crosses beside ticks") {
  CHECK_THAT(audited(never_bad, R"({"a": 1, "b": 2})", "columns b, a; bad: a == 1"), Contains("only for a table"));
  CHECK_THAT(audited(service, R"({"request": "✓", "reply": "x"})"), Contains("yes or no"));
  CHECK(audited(never_bad, R"({"bad": "x"})") == "v1 in 1");
}

TEST_CASE("warnings are part of the result") {
  const Scratch scratch;
  const std::string contract = scratch.write("c.cl", "[1*]F(ship) ^ [1*]P(shop)");
  const Exit exit = run_warrant({"monitor", contract, "--json"}, "shop\nlunch\n");
  const auto warnings = nlohmann::json::parse(exit.out).at("warnings").get<std::vector<std::string>>();
  REQUIRE(warnings.size() == 2);
  CHECK_THAT(warnings[0], Catch::StartsWith("c.cl, line 1: "));
  CHECK_THAT(warnings[1], Catch::StartsWith("<stdin>, line 2: the contract has no action `lunch`"));
  CHECK_THAT(run_warrant({"monitor", contract}, "shop\nlunch\n").out, Catch::EndsWith("; 2 warnings\n"));

  const Exit broken = run_warrant({"monitor", contract, "--json"}, "ship\nShip\n");
  CHECK(broken.status == 2);
  CHECK_THAT(nlohmann::json::parse(broken.out).at("error").get<std::string>(), Contains("line 2"));
}

TEST_CASE("monitor reads standard input, and its exit status tells a violation") {
  const std::string folder = project_path("examples/contracts");
  const auto tickets = run_warrant(
      {"monitor", folder + "/tickets.cl", folder + "/tickets.csv", "--map", folder + "/tickets.map", "--json"});
  CHECK(tickets.status == 1);
  CHECK_THAT(
      tickets.out,
      Catch::Contains(R"({"kind": "violation", "line": 6, "key": ["18"], "label": "prompt", "clause_line": 3,)"));
  const auto open = run_warrant({"monitor", folder + "/tickets.cl"}, "opened\n");
  CHECK(open.status == 0);
  CHECK_THAT(open.out, Catch::StartsWith("<stdin>:1: still owes O(answered) (answer, line 2)\n1 step: 0 violations"));
  CHECK(run_warrant({"monitor", folder + "/tickets.cl", "-", "--closed"}, "opened\n").status == 1);
}

TEST_CASE("a nested mark is never dropped") {
  const std::string contract = "[1*]F(bad) [1*]P(go)";
  for (const std::string own : {R"({"action": "go", )", R"({"go": true, )"}) {
    INFO(own);
    const auto beside = [&](const std::string& field) { return audited(contract, own + field + '}'); };
    CHECK_THAT(beside(R"("data": {"bad": true})"), Contains("`bad: `data.bad` == true`"));
    CHECK_THAT(beside(R"("a": {"b": {"Bad": "yes"}})"), Contains(R"(`bad: `a.b.Bad` == "yes"`)"));
    CHECK_THAT(beside(R"("items": [{"bad": 1}])"), Contains("items[].bad") && Contains("inside a list"));
    CHECK(beside(R"("data": {"bad": false, "go": true})") == audited(contract, "go"));
  }
  CHECK_THAT(audited(contract, "action,data.bad\ngo,1"), Contains("data.bad holds the action `bad`"));
  const std::string row = R"({"kind": "go", "data": {"bad": true}})";
  CHECK_THAT(audited(contract, row, R"(go: kind == "go")"), Contains("data.bad holds the action `bad`"));
  CHECK(audited(contract, row, "go: kind == \"go\"\nbad: `data.bad` == true") == audited(contract, "go & bad"));
}

TEST_CASE("a row is not lost to a shift, or to its likeness to the header") {
  CHECK_THAT(audited(never_bad, "n,action\n500,-\n1,200,bad", "only n > 100"), Contains("more than the 2 columns"));
  CHECK(audited(service, "n,action\n1,request\n1,request,reply", "key n") == "o3:1 in 2");
  CHECK_THAT(audited(never_bad, "buyer,seller,action\nann,bob,-\nbuyer,seller,bad"), Contains("may be a row"));
}

TEST_CASE("a row reaches its instance, or is refused") {
  CHECK(audited(service, "k,action\n2024-01-31 10:00,request\n20240131T090000Z,reply", R"(key k; zone "+01:00")") ==
        "in 2");
  const std::string log = "k,s\n1,ask\n1,wait";
  const std::string rules = "keep unmatched; request: s == \"ask\" for k\n";
  CHECK(audited(service, log, rules) == "b3:1 ! o3:1 in 2");
  CHECK_THAT(audited(service, log, rules + "reply: k == 2 for s"), Contains("log:3:1: error") && Contains("`key`"));
  CHECK_THAT(audited(service, "k,s,x\n1,ask,-\n1,wait,-", rules + "actions x"), Contains("of which instance"));
  const std::string listed = "k,s,x\n1,ask,-\n1,wait,reply";
  CHECK_THAT(audited(service, listed, rules + "actions x"), Contains("of which instance"));
  CHECK(audited(service, listed, rules + "actions x; key k") == "in 2");
  CHECK_THAT(audited(service, log, rules + "reply: s == \"wait\""), Contains("of which instance"));
  CHECK(audited(service, log, rules + "reply: k == 2 for K; fine: k == 2 for $1") == "b3:1 o3:1 in 2");
  CHECK(audited(service, log, rules + "key k") == "b3:1 ! o3:1 in 2");
}

TEST_CASE("the log need not have a key that --key replaces") {
  const Scratch scratch;
  const Exit exit = run_warrant(
      {"monitor", scratch.write("c.cl", never_bad), "--rule", "key ticket, s", "--rule", "bad: s > 1", "--key", "id"},
      "id,s\n7,2\n");
  CHECK(exit.status == 1);
  CHECK_THAT(exit.out, Catch::StartsWith("<stdin>:2: [7] violates"));
}

}  // namespace warrant::testing
