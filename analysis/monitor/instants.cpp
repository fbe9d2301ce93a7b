#include "analysis/monitor/instants.hpp"

// Months have their English names, whatever the user's locale.
#define ONLY_C_LOCALE 1
// The library leaves its seconds unset where reading them fails, and then discards them.
#pragma GCC diagnostic push
#ifndef __clang__
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#endif
#include <date/date.h>
#pragma GCC diagnostic pop

#include <algorithm>
#include <array>
#include <cctype>
#include <sstream>

#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

using namespace std::chrono_literals;
using std::chrono::minutes;
using std::chrono::nanoseconds;

struct DateFormat {
  const char* text;
  char separator;  // the first character of such a date that is neither a letter nor a digit
  DateOrder order = DateOrder::evident;
};

// Nobody puts the month first in a date with dots.
constexpr std::array<DateFormat, 26> date_formats{{{"%Y-%m-%d", '-'},
                                                   {"%Y/%m/%d", '/'},
                                                   {"%Y.%m.%d", '.'},
                                                   {"%d.%m.%Y", '.'},
                                                   {"%d. %m. %Y", '.'},
                                                   {"%d/%m/%Y", '/', DateOrder::day_first},
                                                   {"%m/%d/%Y", '/', DateOrder::month_first},
                                                   {"%d-%m-%Y", '-', DateOrder::day_first},
                                                   {"%m-%d-%Y", '-', DateOrder::month_first},
                                                   {"%d/%m/%y", '/', DateOrder::day_first},
                                                   {"%m/%d/%y", '/', DateOrder::month_first},
                                                   {"%y/%m/%d", '/', DateOrder::year_first},
                                                   {"%d-%m-%y", '-', DateOrder::day_first},
                                                   {"%m-%d-%y", '-', DateOrder::month_first},
                                                   {"%y-%m-%d", '-', DateOrder::year_first},
                                                   {"%d %b %Y", ' '},
                                                   {"%d. %b %Y", '.'},
                                                   {"%d-%b-%Y", '-'},
                                                   {"%d-%b-%y", '-'},
                                                   {"%d/%b/%Y", '/'},
                                                   {"%d/%b/%y", '/'},
                                                   {"%b %d, %Y", ' '},
                                                   {"%b %d %Y", ' '},
                                                   {"%b %d %T %Y", ' '},
                                                   {"%G-W%V-%u", '-'},
                                                   {"%Y-%m", '-'}}};

struct Parsed {
  date::fields<nanoseconds> fields;
  minutes offset = minutes::min();
  std::string zone;
};

// Reads the start of the text, and leaves the rest.
std::optional<Parsed> take_format(std::string_view& text, const char* format) {
  thread_local std::istringstream stream;
  stream.clear();
  stream.str(std::string(text));
  Parsed parsed;
  if (date::from_stream(stream, format, parsed.fields, &parsed.zone, &parsed.offset).fail()) return std::nullopt;
  text.remove_prefix(text.size() - static_cast<std::size_t>(std::max<std::streamsize>(0, stream.rdbuf()->in_avail())));
  return parsed;
}

bool take_word(std::string_view& text, std::string_view word) {
  if (!same_but_case(text.substr(0, word.size()), word)) return false;
  text = trimmed(text.substr(word.size()));
  return true;
}

// ISO 8601 allows a leap second, and 24:00 for the end of a day.
std::optional<nanoseconds> checked_time(const date::hh_mm_ss<nanoseconds>& time) {
  if (time.minutes() >= 60min || time.seconds() > 60s || time.to_duration() >= 24h + 1s) return std::nullopt;
  return time.to_duration();
}

std::optional<nanoseconds> take_time(std::string_view& text) {
  std::optional<Parsed> parsed = take_format(text, "%H:%M:%S");
  if (!parsed) parsed = take_format(text, "%H:%M");
  const std::optional<nanoseconds> time = parsed ? checked_time(parsed->fields.tod) : std::nullopt;
  if (!time) return std::nullopt;
  text = trimmed(text);
  const bool afternoon = take_word(text, "pm") || take_word(text, "p.m.");
  if (!afternoon && !take_word(text, "am") && !take_word(text, "a.m.")) return time;
  if (*time < 1h || *time >= 13h) return std::nullopt;
  return *time % 12h + (afternoon ? 12h : 0h);
}

std::optional<minutes> take_offset(std::string_view& text) {
  const bool universal = take_word(text, "utc") || take_word(text, "gmt") || take_word(text, "z");
  if (!text.starts_with('+') && !text.starts_with('-')) return universal ? std::optional(0min) : std::nullopt;
  const bool compact = text.size() >= 5 && only_digits(text.substr(1, 4));
  const std::optional<Parsed> parsed = take_format(text, compact ? "%z" : "%Ez");
  return parsed && std::chrono::abs(parsed->offset) <= 14h ? std::optional(parsed->offset) : std::nullopt;
}

// False if the text is no zone. A name after an offset, as in `+01:00[Europe/Paris]`, adds nothing.
bool read_zone(std::string_view text, Instant& instant) {
  const auto is_name = [](std::string_view name) {
    return name.size() >= 2 && name.size() <= 5 && !is_among(name, "AM PM") &&
           std::ranges::all_of(name, [](unsigned char letter) { return std::isupper(letter) != 0; });
  };
  std::string_view rest = text;
  if (const std::optional<minutes> offset = take_offset(rest)) {
    instant.offset = offset;
    rest = trimmed(rest);
    return rest.empty() || is_name(rest) || (rest.starts_with('[') && rest.ends_with(']')) ||
           (rest.starts_with('(') && rest.ends_with(')'));
  }
  instant.zone = text;
  return is_name(text);
}

std::optional<Instant> read_in_format(std::string_view text, const char* format) {
  const std::optional<Parsed> parsed = take_format(text, format);
  if (!parsed) return std::nullopt;
  const date::year_month_day& day = parsed->fields.ymd;
  const date::year_month month = day.year() / day.month();
  // `%Y` takes fewer than four digits too.
  if (!month.ok() || day.year() < date::year(1000)) return std::nullopt;
  if (day.day() == date::day(0) && std::string_view(format).find("%d") == std::string::npos && text.empty()) {
    const date::sys_days first(month / 1);
    return Instant{first.time_since_epoch(), {}, date::sys_days((month + date::months(1)) / 1) - first};
  }
  if (!day.ok()) return std::nullopt;
  Instant instant{date::sys_days(day).time_since_epoch(), {}, 24h};
  if (!parsed->fields.has_tod && text.empty()) return instant;

  std::optional<nanoseconds> time = checked_time(parsed->fields.tod);
  if (!parsed->fields.has_tod) {
    const std::size_t start = text.find_first_not_of(" ,:_Tta");
    if (start == 0 || start == std::string::npos) return std::nullopt;
    text.remove_prefix(start);
    time = take_time(text);
  }
  if (!time) return std::nullopt;
  instant = {instant.local + std::chrono::floor<std::chrono::seconds>(*time), *time % 1s};
  if (parsed->offset != minutes::min()) instant.offset = parsed->offset;
  const std::string_view zone = trimmed(text).empty() && !instant.offset ? parsed->zone : trimmed(text);
  return zone.empty() || read_zone(zone, instant) ? std::optional(instant) : std::nullopt;
}

}  // namespace

std::vector<DateReading> read_instants(std::string_view text, const std::string& format) {
  constexpr std::size_t longest = 100;
  std::vector<DateReading> readings;
  if (text.size() > longest || !has_digit(text)) return readings;
  // ISO 8601 allows a comma before the fraction of a second.
  std::string copy(text);
  if (const std::size_t comma = copy.rfind(','); comma != std::string::npos && comma >= 6 && copy[comma - 3] == ':' &&
                                                 copy[comma - 6] == ':' && has_digit(copy.substr(comma + 1, 1)) &&
                                                 format.find("%S,") == std::string::npos) {
    copy[comma] = '.';
  }
  text = copy;
  const auto add = [&](const char* pattern, DateOrder order) {
    if (std::optional<Instant> instant = read_in_format(text, pattern))
      readings.push_back({std::move(*instant), order, format.empty() ? pattern : ""});
    return !readings.empty() && order == DateOrder::evident;
  };
  if (!format.empty()) {
    if (add(format.c_str(), DateOrder::evident)) return readings;
    // Spreadsheets leave out midnight, and seconds that are zero.
    const std::size_t time = std::min({format.find("%H"), format.find("%I"), format.find("%T"), format.find("%R")});
    if (time == std::string::npos || time == 0) return readings;
    const std::string day = format.substr(0, format.find_last_not_of(" ,:_T", time - 1) + 1);
    if (std::optional<Instant> instant = read_in_format(text, day.c_str()))
      readings.push_back({std::move(*instant), DateOrder::evident, {}});
    return readings;
  }
  if (text.size() > 8 && text[8] == 'T' && add("%Y%m%dT%H%M%S", DateOrder::evident)) return readings;
  if (!has_digit(text.substr(0, 1)) && take_format(text, "%a")) take_word(text, ",");
  text = trimmed(text);
  const auto separator = std::ranges::find_if(text, [](unsigned char byte) { return std::isalnum(byte) == 0; });
  if (separator == text.end() || text.size() < 6) return readings;
  for (const DateFormat& known : date_formats) {
    if (known.separator == *separator && add(known.text, known.order)) break;
  }
  return readings;
}

bool is_date_format(const std::string& format) {
  const date::sys_seconds sample = date::sys_days(date::year(2001) / 11 / 1);
  std::ostringstream text;
  date::to_stream(text, format.c_str(), sample);
  const std::optional<Instant> read = read_in_format(text.str(), format.c_str());
  return read && read->local == sample.time_since_epoch();
}

std::optional<nanoseconds> read_time_of_day(std::string_view text) {
  if (text.substr(0, 3).find(':') == std::string::npos) return std::nullopt;
  const std::optional<nanoseconds> time = take_time(text);
  return text.empty() ? time : std::nullopt;
}

std::optional<minutes> read_offset(std::string_view text) {
  const std::optional<minutes> offset = take_offset(text);
  return text.empty() ? offset : std::nullopt;
}

Instant day_of(Instant instant, std::optional<minutes> zone) {
  if (instant.length > 0s) return instant;
  if (zone && instant.offset) instant.local += *zone - *instant.offset;
  return {std::chrono::floor<date::days>(instant.local), {}, 24h};
}

std::string in_utc(const Instant& instant) {
  std::string text = date::format("%FT%T", date::sys_seconds(instant.local - *instant.offset));
  if (instant.fraction > 0s) text += date::format("%S", instant.fraction).substr(2);
  return text + 'Z';
}

Orders possible_orders(Instant a, Instant b, std::optional<minutes> zone) {
  const auto place = [&](Instant& one, const Instant& other) {
    if (one.offset || !one.zone.empty()) return;
    one.offset = zone;
    // A bare date is a day of the other's calendar.
    if (one.length > 0s && (!zone || !other.zone.empty()))
      std::tie(one.offset, one.zone) = std::tie(other.offset, other.zone);
  };
  place(a, b);
  place(b, a);
  const auto moment = [](const Instant& instant) {
    return std::pair(instant.local - instant.offset.value_or(0min), instant.fraction);
  };
  const std::chrono::seconds gap = std::chrono::abs(moment(a).first - moment(b).first);
  // Zones reach from -12:00 to +14:00.
  const bool one_clock = a.offset ? b.offset.has_value() : !b.offset && a.zone == b.zone;
  if (!one_clock && gap <= (a.offset || b.offset ? 14h : 26h)) return any_order;
  if (moment(a) == moment(b)) return is_equal;
  const bool earlier = moment(a) < moment(b);
  return (earlier ? is_less : is_greater) | (gap < (earlier ? a : b).length ? is_equal : 0);
}

}  // namespace warrant::contracts
