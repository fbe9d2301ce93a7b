#include "analysis/monitor/chronology.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/monitor/comparison.hpp"
#include "analysis/monitor/names.hpp"

namespace warrant::contracts {
namespace {

constexpr long double hour_seconds = 3600;
constexpr const char* plain_number = "#";
constexpr const char* time_of_day = ":";
constexpr const char* elapsed = "s";
constexpr const char* known_offset = "+";

constexpr std::string_view time_words =
    "t ts time timestamp stamp datetime date day when at epoch logged created occurred recorded updated modified "
    "zeit zeitpunkt zeitstempel uhrzeit datum fecha hora heure horodatage tijd";
constexpr std::string_view neutral_words = "event action log record row message on of and utc local unix iso ms ns";
constexpr std::string_view arrival_words = "logged recorded ingested inserted imported exported synced";
constexpr std::string_view other_dates =
    "due deadline birth birthday birthdate born dob expiry expires expire expiration valid until planned scheduled "
    "promised expected estimated eta target limit sla renewal last first next previous since joined hired";

// A column that numbers the rows is no clock, and so excuses none, but its order is checked too.
bool is_counter(std::string_view subject) {
  return is_among(subject, "seq seqno seqnr seqnum seqid sequence sequenceno sequencenumber sequenceid");
}

long double in_seconds(std::chrono::nanoseconds time) {
  return std::chrono::duration<long double>(time).count();
}

}  // namespace

const Chronology::Reversal* Chronology::Clock::reversal(bool any) const {
  const Reversal* found = nullptr;
  for (std::size_t order = 0; order < orders; ++order) {
    // Nearly every date with a year of two digits could also start with it, and few do.
    const bool unusual = order == static_cast<std::size_t>(DateOrder::year_first) && !(ruled_out[0] && ruled_out[1]);
    if (ruled_out.at(order) || (any && unusual)) continue;
    if (!reversals.at(order) && !any) return nullptr;
    if (found == nullptr && reversals.at(order)) found = &*reversals.at(order);
  }
  return found;
}

std::optional<Chronology::Reversal> Chronology::Clock::doubt() const {
  if (const Reversal* certain = reversal()) return *certain;
  const Reversal* possible = reversal(true);
  if (possible == nullptr) return std::nullopt;
  return Reversal{
      possible->line,
      {possible->complaint.part, "in one of the ways to read its time, " + possible->complaint.message, format_hint}};
}

bool Chronology::Clock::in_order() const {
  return reversal(true) == nullptr && std::ranges::count(ruled_out, false) > 0;
}

bool Chronology::Clock::may_have_overlooked() const {
  for (std::size_t order = 0; order < orders; ++order) {
    if (overlooked.at(order) && !ruled_out.at(order)) return true;
  }
  return false;
}

Chronology::Clock Chronology::new_clock(const Row& row, std::string_view name, std::size_t place) const {
  if (mapping_.clock) return {std::string(name), Clock::Trust::named, mapping_.date_format(row, *mapping_.clock)};
  Clock clock{std::string(name), Clock::Trust::guessed, mapping_.date_format(row, name, place)};
  for (Slot slot = 0; slot < mapping_.columns.size(); ++slot)
    clock.measured = clock.measured || (mapping_.columns[slot].ranked && mapping_.refers_to(slot, row, name, place));
  std::vector<std::string> words = words_of(name);
  std::erase_if(words, [](const std::string& word) { return is_among(word, neutral_words); });
  const auto has = [&](std::string_view list) {
    return std::ranges::any_of(words, [&](const std::string& word) { return is_among(word, list); });
  };
  for (const std::string& word : words) clock.subject += is_among(word, time_words) ? "" : word;
  if (is_counter(clock.subject) && has(time_words)) clock.subject += " time";
  clock.dated = has("date datetime timestamp datum fecha");
  clock.timed = clock.dated || (!words.empty() && is_among(words.back(), "time ts at"));
  clock.timed =
      clock.timed || has("unixtime") || (has("time ts epoch") && has("sec seconds millis micros usec nano nanos"));
  clock.of_arrival = has(arrival_words);
  if (is_counter(clock.subject) || (has(other_dates) && !(clock.subject == "last" && has("modified updated")))) {
    clock.trust = Clock::Trust::none;
  } else if (!words.empty() && clock.subject.empty()) {
    clock.trust = Clock::Trust::named;
  }
  return clock;
}

std::optional<std::size_t> Chronology::clock_of(const Row& row, std::string_view name, std::size_t place) {
  constexpr std::size_t max_clocks = 1000;
  const auto is_free = [&](std::size_t index) { return clocks_[index].row != rows_; };
  if (place < by_place_.size() && clocks_[by_place_[place]].name == name && is_free(by_place_[place]))
    return by_place_[place];
  const auto [first, last] = by_name_.equal_range(name);
  auto found = std::find_if(first, last, [&](const auto& entry) { return is_free(entry.second); });
  if (found == last) {
    if (by_name_.size() >= max_clocks) return std::nullopt;
    // JSON may change the case of a name from line to line.
    const auto namesake = std::ranges::find_if(clocks_, [&](const Clock& clock) {
      return same_but_case(clock.name, name) && std::ranges::count(row.fields, clock.name, &Field::name) == 0 &&
             clock.row != rows_;
    });
    found = by_name_.emplace(name, static_cast<std::size_t>(namesake - clocks_.begin()));
    if (namesake == clocks_.end()) clocks_.push_back(new_clock(row, name, place));
  }
  by_place_.resize(std::max(by_place_.size(), place + 1));
  return by_place_[place] = found->second;
}

// Rounding keeps the order of numbers, so it never makes a reversal.
bool Chronology::read(Clock& clock, Stamp& stamp, const Notation& notation) const {
  const std::vector<DateReading> readings = read_instants(stamp.text, clock.format);
  for (const auto& [instant, order, format] : readings) {
    const auto offset = instant.offset || !instant.zone.empty() ? instant.offset : mapping_.zone;
    const std::chrono::seconds moment = instant.local - offset.value_or(std::chrono::minutes(0));
    const long double at = static_cast<long double>(moment.count()) + in_seconds(instant.fraction);
    if (order == DateOrder::evident) {
      stamp.at.fill(at);
    } else {
      stamp.at.at(static_cast<std::size_t>(order)) = at;
    }
    stamp.length = static_cast<long double>(instant.length.count());
    stamp.zone = offset ? known_offset : instant.zone;
  }
  if (readings.size() > 1 && clock.format_hint.empty())
    clock.format_hint = format_hint(spelt_column(clock.name), readings);
  if (!readings.empty()) {
    clock.precise = clock.precise || clock.trust == Clock::Trust::named || (stamp.length == 0 && !clock.measured);
    return true;
  }
  const bool named = clock.trust == Clock::Trust::named || is_counter(clock.subject);
  if ((!named && !clock.timed) || clock.measured || !clock.format.empty()) return false;
  if (const std::optional<std::chrono::nanoseconds> time = read_time_of_day(stamp.text)) {
    stamp.at.fill(in_seconds(*time));
    stamp.zone = time_of_day;
    clock.precise = clock.precise || named;
    return true;
  }
  const CellValue value = read_value(stamp.text, notation);
  if (value.kind != CellValue::Kind::number && (value.kind != CellValue::Kind::duration || !mapping_.clock))
    return false;
  // Under a name such as `response_time`, only seconds since 1970 are a time. A spreadsheet counts days since 1900.
  if (!named && value.number <= (clock.dated ? 20'000 : 1'000'000'000)) return false;
  stamp.at.fill(value.number.convert_to<long double>());
  if (value.mark == CellValue::Mark::doubtful) {
    stamp.at.fill(read_value(stamp.text, {'.'}).number.convert_to<long double>());
    stamp.at[1] = read_value(stamp.text, {','}).number.convert_to<long double>();
    clock.format_hint = "say how to read its numbers, with the rule `decimal point` or `decimal comma`";
  } else if (value.mark == CellValue::Mark::comma) {
    stamp.at[0] = stamp.at[2] = nowhere;
  } else if (stamp.text.find('.') != std::string::npos) {
    stamp.at[1] = nowhere;
  }
  stamp.zone = value.kind == CellValue::Kind::number ? plain_number : elapsed;
  // A number under `t`, `day` or `created` is often something else.
  clock.precise = clock.precise || mapping_.clock || value.number > 1'000'000'000 ||
                  !is_among(lowered(clock.name), "t day created updated modified logged recorded");
  return true;
}

// Spreadsheets often keep the day and the time of day in two columns.
void Chronology::join_date_and_time(std::vector<Stamp>& stamps) {
  for (auto time = stamps.begin(); time != stamps.end();) {
    if (time->zone != time_of_day) {
      ++time;
      continue;
    }
    const Clock& clock = clocks_[time->clock];
    const bool named = clock.trust == Clock::Trust::named;
    auto day = std::ranges::find_if(stamps, [&](const Stamp& stamp) {
      const Clock& other = clocks_[stamp.clock];
      return stamp.length > 0 && other.trust == clock.trust && other.subject == clock.subject;
    });
    if (day == stamps.end() && named) {
      day = std::ranges::find_if(stamps,
                                 [&](const Stamp& stamp) { return stamp.length > 0 && clocks_[stamp.clock].dated; });
    }
    if (day != stamps.end()) {
      for (long double& at : day->at) at += at == nowhere ? 0 : time->at.front();
      day->length = 0;
      day->text += ' ' + time->text;
      clocks_[day->clock].precise = true;
    }
    // By itself, the `0:05` of `Wait Time` is no time of day.
    time = day == stamps.end() && named ? std::next(time) : stamps.erase(time);
  }
}

void Chronology::follow(const LogLine& line, const Stamp& before, const Stamp& stamp) {
  const auto is_duration = [](const Stamp& one) {
    return one.zone == time_of_day || one.zone == elapsed ||
           (one.zone == plain_number && std::ranges::max(one.at) == 0);
  };
  const auto is_instant = [&](const Stamp& one) { return one.zone != plain_number && !is_duration(one); };
  const bool one_scale = before.zone == stamp.zone || (is_duration(before) && is_duration(stamp));
  Clock& clock = clocks_[stamp.clock];
  if (!one_scale && (!is_instant(before) || !is_instant(stamp))) {
    if (!matters_ || clock.trust != Clock::Trust::named) return;
    const Complaint complaint{
        stamp.text, fmt::format("the column {} has times of two kinds, whose order is not checked", clock.name),
        "write them all as instants, as durations or as numbers"};
    return mapping_.clock ? file_.object(line, complaint) : file_.warn(line, complaint);
  }
  // As far as two zones can be apart.
  const long double slack = one_scale ? 0 : 26 * hour_seconds;
  for (std::size_t order = 0; order < orders; ++order) {
    if (before.at.at(order) == nowhere || stamp.at.at(order) == nowhere) continue;
    const long double back = before.at.at(order) - stamp.at.at(order);
    const bool past_midnight = before.zone == time_of_day && stamp.zone == time_of_day && back > 12 * hour_seconds;
    clock.advances = clock.advances || back < 0;
    if (matters_ && back > stamp.length && back <= slack && clock.trust == Clock::Trust::named) {
      file_.warn(line, {stamp.text,
                        fmt::format("whether the column {} is in order here depends on a time zone that is not known",
                                    clock.name),
                        R"(state the zone of times that have none, as in `zone "UTC"`)"});
    }
    if (back <= slack || back < slack + stamp.length || past_midnight || clock.reversals.at(order)) continue;
    clock.reversals.at(order) =
        Reversal{line,
                 {stamp.text,
                  fmt::format("this row runs backwards in time: in the column {}, `{}` follows the `{}` of line {}",
                              clock.name, stamp.text, before.text, before.line),
                  mapping_.clock
                      ? "steps are taken in the order of the log, so sort it"
                      : "steps are taken in the order of the log, so sort it. If this column is not the time of a row, "
                        "say `ordered by COLUMN` or `ordered as written`"}};
  }
}

void Chronology::add(const LogLine& line, const Row& row, const std::string& instance) {
  constexpr std::size_t max_misses = 100;
  if (mapping_.ordered_as_written) return;
  ++rows_;
  std::vector<Field> stated;
  if (mapping_.clock) {
    const Cell& cell = row.cells[*mapping_.clock];
    stated.push_back({mapping_.columns[*mapping_.clock].name, cell.text, cell.type});
  }
  std::vector<Stamp> stamps;
  for (std::size_t place = 0; const Field& field : mapping_.clock ? stated : row.fields) {
    const std::optional<std::size_t> index = clock_of(row, field.name, place++);
    if (!index) continue;
    Clock& clock = clocks_[*index];
    clock.row = rows_;
    const bool ignored = clock.trust == Clock::Trust::none && !is_counter(clock.subject);
    if (field.text.empty() || ignored || (!clock.seen && clock.misses > max_misses)) continue;
    if (Stamp stamp{*index, line.number, std::string(field.text)};
        read(clock, stamp, mapping_.notation(row, field.type, clock.format))) {
      stamps.push_back(std::move(stamp));
    } else if (mapping_.clock) {
      file_.fail(
          line,
          {stamp.text,
           fmt::format("`{}` in the column {} is neither a time nor a number", shortened(stamp.text, 80), clock.name),
           fmt::format("name the format of a date with `date {} format \"%d.%m.%y\"`", spelt_column(clock.name))});
    } else {
      ++clock.misses;
      if (clock.unreadable.empty() && has_digit(stamp.text)) clock.unreadable = shortened(stamp.text, 80);
    }
  }
  join_date_and_time(stamps);
  if (stamps.empty()) return;

  std::vector<Stamp>& latest = latest_.at(instance, [&](const std::vector<Stamp>& lost) {
    for (const Stamp& stamp : lost) {
      std::array<long double, orders>& forgotten = clocks_[stamp.clock].forgotten;
      std::ranges::transform(forgotten, stamp.at, forgotten.begin(), std::ranges::max);
    }
  });
  for (Stamp& stamp : stamps) advance(line, latest, std::move(stamp));
}

void Chronology::advance(const LogLine& line, std::vector<Stamp>& latest, Stamp stamp) {
  Clock& clock = clocks_[stamp.clock];
  clock.seen = true;
  clock.finer_than_days = clock.finer_than_days || stamp.length == 0;
  const auto before = std::ranges::find(latest, stamp.clock, &Stamp::clock);
  for (std::size_t order = 0; order < orders; ++order) {
    if (stamp.at.at(order) == nowhere) clock.ruled_out.at(order) = true;
    if (before == latest.end() && stamp.at.at(order) < clock.forgotten.at(order)) clock.overlooked.at(order) = true;
  }
  if (before == latest.end()) return latest.push_back(std::move(stamp));
  follow(line, *before, stamp);
  // A bare date must not hide the time of day that was already reached.
  const auto covers = [&](long double start, long double at) {
    return at == start || (at > start && at < start + stamp.length);
  };
  const bool vaguer =
      stamp.length > before->length && stamp.zone == before->zone && std::ranges::equal(stamp.at, before->at, covers);
  if (!vaguer) *before = std::move(stamp);
  // No later row can excuse it.
  const Reversal* reversal = clock.reversal();
  if (matters_ && reversal != nullptr && clock.precise && clock.trust == Clock::Trust::named &&
      most_trusted().size() == 1)
    file_.fail(reversal->line, reversal->complaint);
}

std::vector<const Chronology::Clock*> Chronology::most_trusted() const {
  std::vector<const Clock*> best;
  for (const Clock::Trust trust : {Clock::Trust::named, Clock::Trust::guessed}) {
    for (const Clock& clock : clocks_) {
      if (clock.seen && clock.trust == trust) best.push_back(&clock);
    }
    if (std::ranges::any_of(best, [](const Clock* clock) { return clock->precise && clock->advances; })) break;
    if (std::ranges::any_of(best, [](const Clock* clock) { return clock->reversal(true) != nullptr; })) break;
  }
  return best;
}

void Chronology::finish() {
  if (!matters_) return;
  const std::vector<const Clock*> clocks = most_trusted();
  const bool checked = std::ranges::any_of(
      clocks, [](const Clock* clock) { return clock->finer_than_days && clock->unreadable.empty(); });
  for (const Clock& clock : clocks_) {
    if (const Reversal* reversal = is_counter(clock.subject) ? clock.reversal() : nullptr)
      file_.warn(reversal->line, reversal->complaint);
    const bool expected = clock.trust == Clock::Trust::named ? !checked : clock.dated && clocks.empty();
    if (!expected || clock.measured || clock.unreadable.empty()) continue;
    file_.warn({{},
                fmt::format("the order of time was not checked, since `{}` in the column {} is no known form of a time",
                            clock.unreadable, clock.name),
                fmt::format("name its format, as in `date {} format \"%d.%m.%y\"`, or say `ordered as written`",
                            spelt_column(clock.name))});
  }
  const bool sorted = std::ranges::any_of(clocks, [](const Clock* clock) {
    return clock->precise && clock->advances && !clock->of_arrival && clock->in_order();
  });
  const bool some_in_order = std::ranges::any_of(clocks, [](const Clock* clock) {
    return (clock->advances || clock->trust == Clock::Trust::named) && clock->in_order();
  });
  for (const Clock* clock : clocks) {
    const bool named = clock->trust == Clock::Trust::named;
    if (sorted && !named) continue;
    // Bare dates are the time of a row if nothing else is.
    const bool binding = clock->precise ? !sorted : !named && !clock->measured && !some_in_order;
    if (const std::optional<Reversal> reversal = clock->doubt()) {
      if (binding) file_.fail(reversal->line, reversal->complaint);
      if (!clock->measured) file_.warn(reversal->line, reversal->complaint);
    } else if (!clock->in_order()) {
      const Diagnostic unknown{
          {},
          fmt::format("no one way reads all the times in the column {}, so their order is not known", clock->name),
          "write them with one order of day and month, and one decimal mark"};
      if (binding) {
        file_.object(unknown);
      } else if (!clock->measured) {
        file_.warn(unknown);
      }
    } else if (clock->precise && clock->may_have_overlooked()) {
      file_.warn(
          {{},
           fmt::format("the order of time in the column {} was checked only among rows less than {} instances apart",
                       clock->name, remembered),
           "sort the whole log by time, or say `ordered as written`"});
    }
  }
}

}  // namespace warrant::contracts
