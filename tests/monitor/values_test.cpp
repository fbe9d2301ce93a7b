#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/monitor/support.hpp"

namespace warrant::testing {
namespace {

using Catch::Contains;

// "yes", "no" or the error, for a row with these cells in the columns a and b.
std::string decided(const std::string& a, const std::string& b, const std::string& condition) {
  std::string result =
      audited(never_bad, fmt::format("a\tb\tc\n{}\t{}\t1\n", a, b), "keep unmatched\nbad: " + condition);
  if (!result.ends_with("in 1")) return result;
  return result.find("v2") == std::string::npos ? "no" : "yes";
}

// "<", "==" or ">", or what the three comparisons say instead.
std::string related(const std::string& a, const std::string& b, const std::string& statements = "") {
  std::string result;
  for (const char* relation : {"<", "==", ">"}) {
    const std::string answer = decided(a, b, fmt::format("a {} b\n{}", relation, statements));
    if (answer != "no") result += answer == "yes" ? relation : answer;
  }
  return result;
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

void check_related(const Pairs& less, const Pairs& equal) {
  for (const auto& [a, b] : less) {
    INFO(a << " and " << b);
    CHECK(related(a, b) == "<");
    CHECK(related(b, a) == ">");
  }
  for (const auto& [a, b] : equal) {
    INFO(a << " and " << b);
    CHECK(related(a, b) == "==");
  }
}

}  // namespace

TEST_CASE("numbers compare exactly") {
  check_related(
      {{"1541815603606036480", "1541815603606036481"},
       {"0.3", "0.30000000000000000001"},
       {"1e400", "1e401"},
       {"9", "010"},
       {"−2", "-1"},
       {"(5.00)", "0"},
       {"2.5-", "0"}},
      {{"1,234.50", "1 234.5"}, {"1’234", "1.234e3"}, {"50%", "0,5"}, {"12,34,567", "1.234.567"}, {"-0", "0.0"}});
  const std::string large(400, '9');
  CHECK(audited(never_bad, fmt::format(R"({{"a": {0}1, "b": {0}2}})", large), "bad: a < b") == "v1 in 1");
  CHECK(audited(never_bad, R"({"a": 0.1000000000000000000001})", "bad: a > 0.1") == "v1 in 1");
  CHECK_THAT(decided("1 2", "3", "a < b"), Contains("one is a text"));
  CHECK_THAT(decided("1,234", "3", "a < b"), Contains("decimal comma"));
  CHECK_THAT(decided("1.200", "1.100,50", "a < b"), Contains("decimal comma"));
  CHECK(related("1.200", "1.100,50", "decimal comma") == ">");
  CHECK_THAT(decided("5", "", "a < 1,200"), Contains("map:2:") && Contains("thousands"));
  CHECK_THAT(decided("5", "", "a < 1.200; decimal comma"), Contains("map:2:") && Contains("thousands"));
  CHECK(decided("0,4", "", "a < 0.5; decimal comma") == "yes");
  CHECK_THAT(decided("50%", "", "a > 40"), Contains("percentage"));
  CHECK(decided("50%", "", "a > 40%") == "yes");
}

TEST_CASE("amounts compare within a currency") {
  check_related({{"$900", "$1,200"}, {"999 €", "1.200,50 €"}, {"($5.00)", "$0.01"}, {"-£3", "0"}},
                {{"EUR 12", "12,00€"}, {"$-5", "$(5.00)"}, {"US$7", "7 usd"}, {"CHF 1'000", "CHF 1000.00"}});
  CHECK_THAT(related("$5", "€4"), Contains("log:2:1") && Contains("`$5`") && Contains("`€4`"));
  CHECK_THAT(decided("$5", "€5", "a != b"), Contains("do not compare"));
  CHECK_THAT(decided("1.200 €", "5 €", "a > b"), Contains("decimal comma"));
  CHECK_THAT(decided("$5", "4", "a > b"), Contains("`number(a)`"));
  CHECK(decided("$5", "4", "number(a) > b") == "yes");
  CHECK(decided("$1,200", "", R"(a > 900 and a == 1200 and a > "$900" and a == "$1200.00")") == "yes");
  CHECK(decided("€12", "", "a < 13 EUR") == "yes");
  CHECK_THAT(audited(never_bad, "a\n$5\n¥5", "bad: a > 1"), Contains("log:3:1") && Contains("two currencies"));
  CHECK_THAT(decided("$5", "$9", "a > $2"), Contains("a column or an amount"));
  CHECK_THAT(decided("$5", "", "a > $1,200"), Contains("double quotes"));
}

TEST_CASE("durations compare in any units") {
  check_related(
      {{"9h", "10H"}, {"47 hours", "2 days"}, {"9:30", "17:00:00"}, {"-PT1H", "500ms"}, {"9:30 AM", "1:00 PM"}},
      {{"48h", "2 days"},
       {"1:30:00", "1h 30min"},
       {"PT2H", "7200s"},
       {"P1DT12H", "1,5 d"},
       {"1 day, 2:00:00", "26:00:00"},
       {"P0Y0M7D", "1w"}});
  CHECK(decided("3 days", "", "a > 48h and a > 2 days and a > \"PT2H\"") == "yes");
  CHECK_THAT(decided("72h", "", "a > 48"), Contains("unit"));
  CHECK_THAT(decided("1:30", "10 min", "a > b"), Contains("one colon"));
  for (const char* text : {"P1M", "2 months", "5M", "-1 day, 23:00:00", "1:75"})
    CHECK_THAT(decided(text, "1h", "a > b"), Contains("one is a text"));
}

TEST_CASE("instants compare in any spelling and zone") {
  check_related({{"12/31/2024", "01/15/2025"},
                 {"2024-03-01T10:00:00+02:00", "2024-03-01T09:00:00Z"},
                 {"31.12.2024", "1.2.2025"},
                 {"2024-03-01 09:00:00.000000001", "2024-03-01 09:00:00,000000002"},
                 {"2024-03-01", "2024-03-02T00:30:00+02:00"},
                 {"2024-03-01 09:00", "2024-03-03T09:00Z"},
                 {"2024-09", "2024-10"},
                 {"2024-03-01 9:00 CET", "2024-03-01 10:00 CET"}},
                {{"2024-03-01T11:00+0200", "2024-03-01 09:00:00 UTC"},
                 {"31 Jan 2024", "January 31, 2024"},
                 {"1/31/2024 12:05 AM", "2024/01/31 00:05"},
                 {"Fri, 01 Mar 2024 09:00:00 GMT", "20240301T090000Z"},
                 {"01/Mar/2024:04:00:00 -0500", "2024-03-01T10:00+01:00[Europe/Paris]"},
                 {"05/05/2024", "5-May-24"},
                 {"Fri Mar  1 09:00:00 2024", "2024-03-01T09:00"},
                 {"2024-02-29T24:00", "2024-03-01T00:00"},
                 {"2024-W09-5", "2024-03-01"}});
  CHECK(decided("2024-03-01T11:00+02:00", "", R"(a == "2024-03-01T09:00Z" and a >= "2024-03-01" and a < 2024-03-02)") ==
        "yes");
  for (const char* text : {"2023-02-29", "2024-01-01 25:00", "2024-01-01 13:00 PM", "2024-01-01 10:00 soon"})
    CHECK_THAT(decided(text, "2024-01-01", "a > b"), Contains("one is a text"));
  CHECK_THAT(decided("2024-01-01", "45292", "a > b"), Contains("an instant") && Contains("a number"));
}

TEST_CASE("an instant with two readings is an error, whose remedy works") {
  CHECK_THAT(related("01/02/2024", "02/01/2024"),
             Contains(R"(`date a, b format "%d/%m/%Y"` or `date a, b format "%m/%d/%Y"`)"));
  CHECK(related("01/02/2024", "02/01/2024 10:00", R"(date a, b format "%d/%m/%Y")") == ">");
  CHECK(related("01/02/2024", "02/01/2024", R"(date A, B format "%m/%d/%Y")") == "<");
  CHECK(related("01/02/2024", "01/02/2024", R"(date a format "%m/%d/%Y"; date b format "%d/%m/%Y")") == "<");
  CHECK(related("01/02/2024 10:00:30", "02/02/2024", R"(date a, b format "%d/%m/%Y %H:%M")") == "<");
  CHECK(related("20240131 1330", "2024-01-31 13:30", R"(date a format "%Y%m%d %H%M")") == "==");
  CHECK_THAT(related("13/02/2024", "2024-01-01", R"(date a format "%m/%d/%Y")"), Contains("no date of the format"));
  CHECK_THAT(related("1", "2", R"(date a format "dd/mm/yyyy")"), Contains("not the format of a date"));
  CHECK_THAT(decided("2024-01-01", "", R"(a > "01/02/2024")"), Contains("map:2:") && Contains("year first"));

  CHECK_THAT(related("2024-03-01 10:00", "2024-03-01T09:30Z"), Contains("`zone \"UTC\"`"));
  CHECK(related("2024-03-01 10:00", "2024-03-01T09:30Z", R"(zone "+01:00")") == "<");
  CHECK_THAT(related("2024-03-01 10:00 CST", "2024-03-01 10:30 EST"), Contains("as an offset"));

  CHECK_THAT(decided("2024-03-01 09:00", "2024-03-01", "a > b"), Contains("`day(a)`"));
  CHECK(decided("2024-03-01 09:00", "2024-03-01", "day(a) > b") == "no");
  CHECK(decided("2024-03-01T23:30Z", "2024-03-01", R"(day(a) > b; zone "+01:00")") == "yes");
}

TEST_CASE("texts are equal or not, and have no order") {
  CHECK_THAT(decided("apple", "pear", "a < b"), Contains("both are texts"));
  CHECK_THAT(decided("apple", "", "a < \"pear\""), Contains("map:2:") && Contains("no order"));
  CHECK_THAT(decided("1.54182E+18", "1.54182E+18", "a != b"), Contains("rounded"));
  CHECK_THAT(decided("NULL", "", R"(a == "")"), Contains("may stand for an empty cell"));
  CHECK(decided("NULL", "", R"(a == "" or a == "NULL")") == "yes");
  CHECK(decided("1", "", "0≤a∧a≠2") == "yes");
  CHECK_THAT(decided("007", "7", "a == b"), Contains("`number(a)` or `text(a)`"));
  CHECK(decided("007", "7", "number(a) == b and text(a) != b and a == 7 and a != \"7\"") == "yes");
  for (const auto& [a, b] : Pairs{{"A12", "17"}, {"123d", "4567"}, {"10-11-12", "10-11-13"}, {"", "0"}})
    CHECK(decided(a, b, "a != b") == "yes");
  CHECK_THAT(monitored(never_bad, "a\n48 kg\n48", "bad: a == 48").warnings,
             Contains("log:2:1") && Contains("never equal"));
}

TEST_CASE("an empty cell decides nothing in silence, in any order of the parts") {
  const std::string log = "k,w\nb,\na,2\n";
  CHECK(audited(never_bad, log, "bad: w > 1") == "! v3 in 1");
  CHECK(audited(never_bad, log, "bad: w > 1 and k == \"a\"") == "v3 in 1");
  CHECK(audited(never_bad, log, "bad: w > 1 or w == \"\"") == "v2 v3 in 2");
  CHECK_THAT(audited(never_bad, log, "bad: not w <= 1"), Contains("log:2:1") && Contains("`w != \"\" and ...`"));
  CHECK(audited(never_bad, log, "bad: not w <= 1 and w != \"\"") == "v3 in 1");
  CHECK(audited(never_bad, "k,w\nb,n/a\na,2\n", "bad: w > 1 and k == \"a\"") == "v3 in 1");
}

TEST_CASE("AM and PM after a format are no zones") {
  const std::string format = R"(date a, b format "%d/%m/%Y %H:%M")";
  CHECK(related("01/02/2024 12:30 PM", "01/02/2024 1:00 PM", format) == "<");
  CHECK(related("01/02/2024 11:30 PM", "01/02/2024 23:30", format) == "==");
}

TEST_CASE("a value is never taken for one of another kind") {
  CHECK_THAT(decided("1706691600", "1706691500", "day(a) > day(b)"), Contains("only an instant"));
  CHECK_THAT(decided("2024-01-31T23:30Z", "", R"(day(a) ends with "31")"), Contains("no text"));
  CHECK_THAT(decided("$12", "", R"(number(a) starts with "1")"), Contains("no text"));
  CHECK(audited(never_bad, "{\"a\": [\"1.500\"]}\n{\"a\": [1.500]}", "decimal comma; bad: a contains 1500") ==
        "v1 in 1");
}

TEST_CASE("a list contains what equals one of its items") {
  const auto sought = [](const std::string& item, const std::string& rest) {
    return audited(never_bad, fmt::format(R"({{"a": ["{}"], "b": 7}})", item), "bad: a contains " + rest);
  };
  CHECK(sought("01/31/2024", "2024-01-31") == "v1 in 1");
  CHECK(sought("09:00", "9:00") == "v1 in 1");
  CHECK(sought("007", "7") == "v1 in 1");
  CHECK(sought("$500", "500") == "v1 in 1");
  CHECK(sought("0s", "0") == "v1 in 1");
  CHECK(sought("20240131", R"(2024-01-31; date a format "%Y%m%d")") == "v1 in 1");
  CHECK_THAT(sought("soon", R"(2024-01-31; date a format "%Y%m%d")"), Contains("no date of the format"));
  CHECK_THAT(sought("007", "b"), Contains("different codes"));
}

TEST_CASE("a list of one item answers as that item does") {
  const auto answer = [](const std::string& a, const std::string& b, const std::string& rule) {
    const std::string summary = audited(never_bad, fmt::format(R"({{"a": {}, "b": {}}})", a, b),
                                        "keep unmatched; only b == b or true; " + rule);
    return summary.find("error") != std::string::npos ? 2 : static_cast<int>(summary.find("v1") != std::string::npos);
  };
  const std::vector<std::string> cells{"1",
                                       "48",
                                       "true",
                                       "null",
                                       R"("Bob")",
                                       R"("bob")",
                                       R"("48h")",
                                       R"("$48")",
                                       R"("50%")",
                                       R"("1.5E+18")",
                                       R"("2024-01-01 09:00")",
                                       R"({"c": 1})"};
  for (const std::string& a : cells) {
    for (const std::string& b : cells) {
      for (const std::string sought : {"b", "text(b)", "number(b)", "day(b)"}) {
        CAPTURE(a, b, sought);
        CHECK(answer('[' + a + ']', b, "bad: a contains " + sought) == answer(a, b, "bad: a == " + sought));
      }
    }
  }
  CHECK(answer(R"(["$900.00"])", "0", R"(bad: a contains "$900")") == 1);
  CHECK(answer(R"(["2d", 5])", "0", "bad: a contains 5") == 1);
  CHECK(answer("[1, 2]", "0", "bad: a contains 5") == 0);
  CHECK(answer("[]", "0", "bad: a contains null") == 0);
  CHECK_THAT(decided("15", "5", "a contains number(b)"), Contains("only a list"));
  CHECK_THAT(decided("48h", "2 days", "text(a) == number(b)"), Contains("no text"));
}

TEST_CASE("a format is for one field, and not for its namesake in another case") {
  CHECK(audited(never_bad, R"({"a": "01/02/2024", "A": "2024-01-05"})", R"(date a format "%d/%m/%Y"; bad: a > A)") ==
        "v1 in 1");
}

TEST_CASE("the time of a row is read as a condition would read it") {
  const std::string json = R"({"time": 1.5, "action": "request"})"
                           "\n"
                           R"({"time": 1.25, "action": "reply"})";
  CHECK_THAT(audited(service, json, "decimal comma"), Contains("backwards"));
  const std::string table = "time;action\n1.500;request\n900;reply";
  CHECK_THAT(audited(service, table), Contains("`decimal comma`"));
  CHECK_THAT(audited(service, table, "decimal comma"), Contains("backwards"));
  CHECK(audited(service, table, "decimal point") == "in 2");
  CHECK(audited(service, "time;action\n1.250;request\n2.5;reply") == "in 2");
  CHECK_THAT(audited(service, "t,action\n02/01/24,request\n5,reply", R"(date t format "%d/%m/%y"; ordered by t)"),
             Contains("log:3:1: error"));
}

TEST_CASE("no spelling of the times hides their order") {
  const auto at = [](const std::string& first, const std::string& second) {
    return audited(service, fmt::format("t;action\n{};request\n{};reply", first, second), "ordered by t");
  };
  CHECK_THAT(at("1.250", "2,5"), Contains("backwards"));
  CHECK_THAT(at("1,250", "2.5"), Contains("backwards"));
  CHECK(at("1,250", "2,5") == "in 2");
  CHECK_THAT(at("1,500ms", "900ms"), Contains("`decimal comma`"));
  CHECK_THAT(at("25:00:00", "10:00:00"), Contains("backwards"));
  CHECK(at("23:00:00", "25:00:00") == "in 2");
  CHECK(at("0,0", "5s") == "in 2");
  CHECK(at("0", "5s") == "in 2");
  CHECK_THAT(at("1h", "4000"), Contains("two kinds"));
  CHECK_THAT(at("2.5", "1,5"), Contains("no one way"));
  CHECK_THAT(at("01/14/2024", "13/01/2024"), Contains("no one way"));
  CHECK_THAT(audited(service, "{\"time\": 2, \"action\": \"request\"}\n{\"Time\": 1, \"action\": \"reply\"}"),
             Contains("backwards"));
}

TEST_CASE("a format does not drop AM and PM") {
  CHECK_THAT(decided("", "", R"(a > b; date a format "%d/%m/%Y %H:%M %p")"), Contains("`%I`"));
  CHECK(related("01/02/2024 11:00 AM", "01/02/2024 1:00 PM", R"(date a, b format "%d/%m/%Y %I:%M %p")") == "<");
}

}  // namespace warrant::testing
