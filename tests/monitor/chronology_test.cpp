#include <fmt/core.h>

#include <catch2/catch.hpp>

#include "tests/monitor/support.hpp"

namespace warrant::testing {
namespace {

using Catch::Contains;

// A request and its reply, with these further columns.
std::string timed(const std::string& header, const std::string& first, const std::string& second,
                  const std::string& rules = "") {
  return audited(service, fmt::format("action;{}\nrequest;{}\nreply;{}\n", header, first, second), rules);
}

}  // namespace

TEST_CASE("rows of an instance may not run backwards in time") {
  const auto refused = Contains("error: this row runs backwards");
  CHECK_THAT(timed("at", "2024-01-03 09:00", "2024-01-02 09:00"),
             refused && Contains("log:3:7") && Contains("of line 2"));
  CHECK_THAT(timed("eventTime", "2024-01-03T09:00Z", "2024-01-03T10:00+02:00"), refused);
  CHECK_THAT(timed("Date", "01/03/2024", "01/02/2024"), refused);
  CHECK_THAT(timed("ts", "1700000001", "1700000000"), refused);
  CHECK_THAT(timed("time", "10:00", "9:00"), refused);
  CHECK_THAT(timed("date;time", "2024-01-03;10:00", "2024-01-03;09:00"), refused);
  CHECK_THAT(timed("received", "2024-01-03 09:00", "2024-01-02 09:00"), refused);
  CHECK_THAT(timed("created;updated", "2024-01-01;2024-01-03", "2024-01-01;2024-01-02"), refused);
  CHECK_THAT(timed("due;at", "2024-01-01;2024-01-03", "2024-01-02;2024-01-02"), refused);
  CHECK_THAT(timed("seq", "2", "1", "ordered by seq"), refused);
  CHECK_THAT(audited(service, R"({"action": "request", "meta": {"time": "2024-01-03T09:00Z"}}
                                 {"action": "reply", "meta": {"time": "2024-01-02T09:00Z"}})"),
             Contains("error: this row runs backwards"));
  CHECK_THAT(timed("seq", "2", "soon", "ordered by seq"), Contains("neither a time nor a number"));
  CHECK_THAT(timed("at", "01/02/2024", "02/01/2024"), Contains("error") && Contains("date at format"));
  CHECK_THAT(audited(service, "2024-01-03 09:00,request\n2024-01-02 09:00,reply"), refused);
  CHECK_THAT(timed("at", "01/02/2024", "02/01/2024", R"(date at format "%d/%m/%Y")"), refused);
}

TEST_CASE("a sound log is not refused for its other dates") {
  CHECK(timed("due;birthday", "2024-01-03 09:00;1990-01-01", "2024-01-02 09:00;1980-01-01") == "in 2");
  CHECK(timed("at;shipped", "2024-01-01 09:00;2024-02-03 09:00", "2024-01-02 09:00;2024-02-02 09:00") == "in 2");
  CHECK(timed("start;end", "2024-01-01 09:00;2024-01-05 09:00", "2024-01-02 09:00;2024-01-03 09:00") == "in 2");
  CHECK(timed("at", "2024-01-03T10:00+02:00", "2024-01-03T09:00Z") == "in 2");
  CHECK(timed("at", "2024-01-03 10:00", "2024-01-03") == "in 2");
  CHECK(timed("time", "23:59", "00:01") == "in 2");
  CHECK(timed("date;time", "2024-01-03;17:00", "2024-01-04;09:00") == "in 2");
  CHECK(timed("time", "250", "30", "actions action; fine: time > 1000") == "in 2");
  CHECK(timed("at", "2024-01-03", "2024-01-02", "ordered as written") == "in 2");
  CHECK(timed("id;at", "1;2024-01-03", "2;2024-01-02", "key id") == "o2:1 in 2");
  CHECK(timed("at", "12/01/2024", "13/01/2024") == "in 2");
  CHECK(timed("at", "3 janv. 2024", "2 janv. 2024") == "! in 2");
  CHECK(timed("at", "2024-03-01 10:00", "2024-03-01T05:00Z") == "! in 2");
  CHECK(timed("order;delivery", "2024-01-01;2024-01-04", "2024-01-02;2024-01-03") == "! in 2");
  CHECK(timed("at", "31/01/24", "01/02/24") == "in 2");
  CHECK(audited(never_bad, "at,action\n2024-01-03,bad\n2024-01-02,bad") == "v2 v3 in 2");
}

TEST_CASE("a log with more instances than are remembered says what was not checked") {
  std::string log = "id,ts,action\n";
  for (int id = 0; id < 20'010; ++id) log += fmt::format("{},{},reply\n", id, 100 + id);
  CHECK_THAT(monitored(service, log + "0,5,request\n", "key id").warnings, Contains("checked only among"));
}

TEST_CASE("a column is the same by its number and by its name") {
  const std::string format = R"(date $2 format "%d/%m/%Y";)";
  CHECK(timed("at", "02/01/2024", "01/02/2024", format) == "in 2");
  CHECK(timed("at", "02/01/2024", "01/02/2024", format + "ordered by at") == "in 2");
  CHECK(timed("at", "02/01/2024", "01/02/2024", format + "only at < 2024-01-15") == "o2 in 1");
  CHECK_THAT(timed("at", "01/02/2024", "02/01/2024", format), Contains("error: this row runs backwards"));
  CHECK_THAT(timed("at", "", "", format + R"(date at format "%m/%d/%Y")"), Contains("two formats"));
  CHECK(timed("time", "250", "30", "actions action; fine: $2 > 1000") == "in 2");
}

TEST_CASE("columns that share a name are in order each by itself") {
  CHECK(timed("at;at", "2024-01-01;2024-01-05", "2024-01-02;2024-01-06") == "in 2");
  CHECK(timed(";;x", "2024-01-01;2024-01-05;a", "2024-01-02;2024-01-06;a") == "in 2");
}

TEST_CASE("a lesser column that no one format reads gets a warning") {
  CHECK(timed("t", "2.5", "1,5") == "! in 2");
  CHECK(timed("order;delivery", "2024-01-01;01/14/2024", "2024-01-02;13/01/2024") == "! in 2");
}

TEST_CASE("a month's name between slashes may have a short year") {
  CHECK(timed("Created", "13/Jan/24 9:00 AM", "13/Jan/24 1:00 PM") == "in 2");
  CHECK_THAT(timed("Created", "13/Jan/24 1:00 PM", "13/Jan/24 9:00 AM"), Contains("error: this row runs backwards"));
}

TEST_CASE("`together` refuses a time that is not in its column's format") {
  const std::string rules = R"(together at; ordered as written; date at format "%d/%m/%Y")";
  const auto refused = Contains("error: `2024-01-03 09:00` in the column at is no date of the format");
  CHECK_THAT(timed("at", "03/01/2024 09:00", "2024-01-03 09:00", rules), refused);
  CHECK_THAT(timed("at", "2024-01-03 09:00", "03/01/2024 09:00", rules), refused);
  CHECK(timed("at", "03/01/2024 09:00", "03/01/2024 09:00:00", rules) == "o2 in 1");
}

TEST_CASE("--lenient lets a row without a time pass under `together` and a format") {
  const std::string rules = R"(together at; date at format "%d/%m/%Y")";
  CHECK(audited(service, "action,at\nrequest,03/01/2024\nreply,", rules, "log --lenient") == "! in 2");
  CHECK(audited(service, "action,at\nrequest,NULL\nreply,03/01/2024", rules, "log --lenient") == "! in 2");
}

TEST_CASE("a key is the same in every zone, or its date needs a format") {
  CHECK(timed("k", "01/01/2024 09:00 +00:00", "01/01/2024 10:00 +01:00", "key k") == "in 2");
  const std::string first = "01/02/2024 09:00 +00:00";
  const std::string second = "01/02/2024 10:00 +01:00";
  CHECK_THAT(timed("k", first, second, "key k"), Contains("can be read in more than one way"));
  CHECK(timed("k", first, second, R"(key k; date k format "%d/%m/%Y")") == "in 2");
}

TEST_CASE("a vague or unreadable time hides no reversal") {
  CHECK_THAT(audited(service, "at,action\n2024-01-03 10:00,request\n2024-01-03,-\n2024-01-03 09:00,reply"),
             Contains("error: this row runs backwards") && Contains("of line 2"));
  CHECK(timed("date;time", "2024-01-03;10h00", "2024-01-03;09h00") == "! in 2");
  CHECK(timed("at", "2024-01-03 09:00", "2 janv. 2024") == "! in 2");
}

}  // namespace warrant::testing
