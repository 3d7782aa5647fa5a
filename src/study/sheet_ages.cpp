#include "study/sheet_ages.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <cmath>

#include "core/age.h"
#include "core/error.h"
#include "formats/text.h"
#include "study/date_orders.h"
#include "study/label.h"
#include "study/six_digit_dates.h"

namespace kinfant {
namespace {

using Effect = Problem::Effect;

constexpr int kTermDays = 280;
constexpr int kMinGestationWeeks = 20;
constexpr int kMaxGestationWeeks = 45;
constexpr int kMinAgeDays = kMinAgeWeeks * kDaysPerWeek;
constexpr int kMaxAgeDays = (kMaxAgeWeeks + 1) * kDaysPerWeek - 1;
constexpr int kLastFidgetyDay = 21 * kDaysPerWeek - 1;

/// The columns that together give an age.
constexpr std::array<std::string_view, 3> kAgeRoles = {"birth_date", "gestation", "recording_date"};

/// pandas writes the whole number 12 as 12.0 in a column that has an empty cell.
std::string_view without_zero_fraction(std::string_view text) {
  return text.ends_with(".0") || text.ends_with(",0") ? text.substr(0, text.size() - 2) : text;
}

/// Reads one row's age, and gathers all that is wrong with it.
class AgeReader {
 public:
  AgeReader(const SheetRow& row, const SheetColumns& columns) : row_(row), columns_(columns) {}

  /// Dates without an order are not read.
  RowAge read(const SheetDateOrders& orders) && {
    const std::optional<int> stated = stated_age();
    const std::optional<int> computed = computed_age(orders, stated.has_value());
    // An age in whole weeks stands for any of that week's days.
    const int slack = label_number(columns_.cell(row_, "age")) ? kDaysPerWeek - 1 : 0;
    if (stated && computed && (*computed < *stated || *computed > *stated + slack)) {
      add(Effect::kFailsRow, stated_role(),
          fmt::format("the age is {}, but the dates and gestation give {}. Correct one of them, "
                      "and count the age from the due date.",
                      format_age(*stated), format_age(*computed)));
    }
    if (std::ranges::count(age_.problems, Effect::kFailsRow, &Problem::effect) == 0) {
      age_.days = computed ? computed : stated;
    }
    if (age_.days && *age_.days > kLastFidgetyDay) {
      add(Effect::kWarning, computed ? "recording_date" : stated_role(),
          fmt::format("the age of {} after term is outside the assessment periods, which end at 20 "
                      "weeks.",
                      format_age(*age_.days)));
    }
    return std::move(age_);
  }

 private:
  [[nodiscard]] std::string_view stated_role() const {
    return columns_.cell(row_, "age").empty() ? "age_days" : "age";
  }

  std::optional<int> stated_age() {
    if (stated_role() == "age") {
      return parsed("age", [](auto cell) { return parse_age_days(without_zero_fraction(cell)); });
    }
    return parsed("age_days", [](std::string_view cell) {
      const double days = label_number(cell).value_or(NAN);
      if (!(days >= kMinAgeDays && days <= kMaxAgeDays) || days != std::floor(days)) {
        throw InputError("write a whole number of days after term, from {} to {}.", kMinAgeDays,
                         kMaxAgeDays);
      }
      return static_cast<int>(days);
    });
  }

  std::optional<int> computed_age(const SheetDateOrders& orders, bool stated) {
    const std::optional<int> born = day_in("birth_date", orders.birth);
    const std::optional<int> filmed = day_in("recording_date", orders.recording);
    if (stated && !(born && filmed)) {
      return std::nullopt;  // The gestation is then one more column, in any form.
    }
    const std::optional<int> gestation = parsed("gestation", parse_gestation_days);
    if (born && filmed && !stated && may_lack_first_zeros(*filmed - *born)) {
      add(Effect::kFailsRow, "recording_date",
          "the dates are ambiguous: they could be a spreadsheet's serial numbers, or six-digit "
          "dates that lost their first zero. Write year-month-day.");
    } else if (born && filmed && *filmed < *born) {
      add(Effect::kFailsRow, "recording_date",
          "the recording is dated before the birth. Correct one of the two dates.");
    } else if (born && filmed && gestation) {
      const int days = *filmed - *born + *gestation - kTermDays;
      if (days <= kMaxAgeDays) {
        return days;
      }
      add(Effect::kFailsRow, "recording_date",
          "the dates give an age of more than two years. Check the year of both.");
    } else if (!stated) {
      warn_of_empty_cells();
    }
    return std::nullopt;
  }

  /// 030126 and 030526, once saved as numbers, are also the serial numbers of two days in the
  /// 1980s.
  [[nodiscard]] bool may_lack_first_zeros(int serial_span_days) const {
    const std::vector<int> spans = six_digit_spans_days(columns_.cell(row_, "birth_date"),
                                                        columns_.cell(row_, "recording_date"));
    return std::ranges::any_of(spans, [&](int days) {
      return days != serial_span_days && days >= 0 && days <= kMaxAgeDays;
    });
  }

  void warn_of_empty_cells() {
    for (const std::string_view role : kAgeRoles) {
      if (columns_.find(role) && columns_.cell(row_, role).empty()) {
        add(Effect::kWarning, role, "is empty, so the age is unknown.");
      }
    }
  }

  /// Days since 1970.
  std::optional<int> day_in(std::string_view role, std::optional<DateOrder> order) {
    if (!order) {
      return std::nullopt;
    }
    return parsed(role, [&](std::string_view cell) {
      const std::optional<Date> date = parse_date(cell, *order);
      if (!date) {
        throw InputError("is not a date, or is a day that does not exist. Write year-month-day.");
      }
      if (*date > std::chrono::system_clock::now() + std::chrono::days(1)) {
        add(Effect::kWarning, role, "lies in the future, by this computer's clock.");
      }
      return static_cast<int>(date->time_since_epoch().count());
    });
  }

  template <typename Parser>
  std::optional<int> parsed(std::string_view role, const Parser& parse) {
    const std::string_view cell = columns_.cell(row_, role);
    try {
      return cell.empty() ? std::nullopt : std::optional<int>(parse(cell));
    } catch (const InputError& error) {
      add(Effect::kFailsRow, role, error.what());
      return std::nullopt;
    }
  }

  void add(Effect effect, std::string_view role, std::string message) {
    age_.problems.push_back(
        {effect, row_.number, columns_.header_of(role), std::move(message), /*of_age=*/true});
  }

  const SheetRow& row_;
  const SheetColumns& columns_;
  RowAge age_;
};

std::optional<Problem> missing_columns_problem(const SheetColumns& columns) {
  std::vector<std::string_view> missing;
  for (const std::string_view role : kAgeRoles) {
    if (!columns.find(role)) {
      missing.push_back(role);
    }
  }
  if (columns.find("age") || columns.find("age_days") || missing.empty()) {
    return std::nullopt;
  }
  return Problem{.effect = Effect::kWarning,
                 .message = fmt::format("The sheet gives no ages: it has no column age, and lacks "
                                        "{}. Name a column of your own with --column {}=HEADER.",
                                        fmt::join(missing, ", "), missing.front())};
}

}  // namespace

int parse_gestation_days(std::string_view text) {
  static const boost::regex pattern(
      R"((\d\d) ?(?:(?:w|wks?|weeks?)(?:[ +,]*(\d) ?(?:d|days?)?)?|\+ ?(\d)(?:/7| ?d)?| (\d)/7)?)");
  const std::string cell = lower_case(excerpt(without_zero_fraction(trim(text))));
  boost::smatch part;
  if (!regex_match(cell, part, pattern)) {
    const bool decimal = label_number(cell) && cell.find_first_of(".,") != std::string::npos;
    throw InputError("the gestation '{}' {}. Write weeks+days, such as 28+3.", cell,
                     decimal ? "is ambiguous: what follows the weeks could be days or tenths"
                             : "cannot be read");
  }
  const int weeks = std::stoi(part[1]);
  const int days = std::stoi("0" + part.str(2) + part.str(3) + part.str(4));
  if (weeks < kMinGestationWeeks || weeks > kMaxGestationWeeks || days >= kDaysPerWeek) {
    throw InputError("the gestation '{}' is impossible. Write {} to {} weeks and 0 to 6 days.",
                     cell, kMinGestationWeeks, kMaxGestationWeeks);
  }
  return weeks * kDaysPerWeek + days;
}

SheetAges ages_of(const Sheet& sheet, const SheetColumns& columns, std::optional<DateOrder> order) {
  const SheetDateOrders orders =
      order ? SheetDateOrders{order, order} : infer_date_orders(sheet, columns);
  SheetAges ages{.problems = orders.problems};
  if (const std::optional<Problem> problem = missing_columns_problem(columns)) {
    ages.problems.push_back(*problem);
  }
  for (const SheetRow& row : sheet.rows) {
    ages.rows.push_back(row.overflows ? RowAge() : AgeReader(row, columns).read(orders));
  }
  return ages;
}

}  // namespace kinfant
