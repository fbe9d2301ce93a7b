// Checks that the rows of each instance do not run backwards in time, since steps are taken in the order of the log.
//
// Where the map names no column, names and values tell which ones may be the time of a row. Those whose name says so
// are trusted first, then others with dates. Columns such as `due` and `birthday` never are.
#pragma once

#include <array>
#include <map>

#include "analysis/monitor/log_file.hpp"
#include "analysis/monitor/mapping.hpp"
#include "analysis/monitor/recent.hpp"
#include "analysis/monitor/row.hpp"

namespace warrant::contracts {

class Chronology {
 public:
  Chronology(const Mapping& mapping, LogFile& file) : mapping_(mapping), file_(file), matters_(mapping.clock) {}

  // So long as every step leaves the contract in its first state, any order gives the same events.
  void note_that_order_matters() { matters_ = true; }

  // Both throw InputError. The row is a step of this instance.
  void add(const LogLine& line, const Row& row, const std::string& instance);
  void finish();

 private:
  // A date such as 01/02/03 has a place in time for each `DateOrder`. `1,250` uses the second for a decimal comma.
  static constexpr std::size_t orders = 3;
  static constexpr std::size_t remembered = 10'000;  // instances
  static constexpr long double nowhere = -1e30L;

  struct Stamp {
    std::size_t clock = 0;
    std::size_t line = 0;
    std::string text;
    std::array<long double, orders> at{nowhere, nowhere, nowhere};  // in seconds, or as the number says
    long double length = 0;                                         // of a day or a month
    std::string zone = {};                                          // its kind of value, and for an instant its zone
  };
  struct Reversal {
    LogLine line;
    Complaint complaint;
  };
  struct Clock {
    enum class Trust { named, guessed, none };
    std::string name;
    Trust trust;
    std::string format;
    std::string subject = {};      // its name without the words for time: `start`, of `Start Date`
    std::string format_hint = {};  // for cells with several readings
    std::size_t misses = 0;
    std::size_t row = 0;          // the last that had this column
    std::string unreadable = {};  // its first cell with digits that is no time
    std::array<std::optional<Reversal>, orders> reversals{};
    std::array<long double, orders> forgotten{nowhere, nowhere, nowhere};  // the latest time of a forgotten instance
    bool dated = false;                                                    // its name says that it holds a date
    bool timed = false;                                                    // its name says that it may hold a time
    bool of_arrival = false;  // it says when the row was written, so it is in order whenever the event was
    bool measured = false;    // a rule ranks it, so it may be a quantity
    bool seen = false;
    bool precise = false;  // it holds what only the time of a row would
    bool advances = false;
    bool finer_than_days = false;
    std::array<bool, orders> ruled_out{};
    std::array<bool, orders> overlooked{};  // the first known row of some instance was earlier than `forgotten`

    [[nodiscard]] bool in_order() const;  // under each usual reading that is left, and some is
    [[nodiscard]] bool may_have_overlooked() const;
    // A reversal if there is one under every order of dates that is left, or with `any` under some that is usual.
    [[nodiscard]] const Reversal* reversal(bool any = false) const;
    // The first kind, or else the second with a request for the format.
    [[nodiscard]] std::optional<Reversal> doubt() const;
  };

  [[nodiscard]] Clock new_clock(const Row& row, std::string_view name, std::size_t place) const;
  std::optional<std::size_t> clock_of(const Row& row, std::string_view name, std::size_t place);
  bool read(Clock& clock, Stamp& stamp, const Notation& notation) const;
  void join_date_and_time(std::vector<Stamp>& stamps);
  void advance(const LogLine& line, std::vector<Stamp>& latest, Stamp stamp);
  void follow(const LogLine& line, const Stamp& before, const Stamp& stamp);
  [[nodiscard]] std::vector<const Clock*> most_trusted() const;

  const Mapping& mapping_;
  LogFile& file_;
  bool matters_;
  std::vector<Clock> clocks_;
  std::multimap<std::string, std::size_t, std::less<>> by_name_;  // columns may share a name, or have none
  std::size_t rows_ = 0;
  std::vector<std::size_t> by_place_;  // the clock of each field of the last row
  Recent<std::vector<Stamp>> latest_{remembered};
};

}  // namespace warrant::contracts
