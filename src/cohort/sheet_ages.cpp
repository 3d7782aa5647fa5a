#include "cohort/sheet_ages.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <cmath>

#include "cohort/date_orders.h"
#include "cohort/label.h"
#include "cohort/six_digit_dates.h"
#include "core/age.h"
#include "core/error.h"
#include "formats/text.h"

namespace kinfant::cohort {
namespace {

using Effect = Problem::Effect;

constexpr int kTermDays = 280;
constexpr int kMinGestationWeeks = 20;
constexpr int kMaxGestationWeeks = 45;
constexpr int kMinGestationDays = kMinGestationWeeks * kDaysPerWeek;
constexpr int kMaxGestationDays = (kMaxGestationWeeks + 1) * kDaysPerWeek - 1;
constexpr int kMinAgeDays = kMinAgeWeeks * kDaysPerWeek;
constexpr int kMaxAgeDays = (kMaxAgeWeeks + 1) * kDaysPerWeek - 1;
constexpr int kLastFidgetyDay = 21 * kDaysPerWeek - 1;

/// The columns that together give an age.
constexpr std::array<std::string_view, 3> kAgeRoles = {"birth_date", "gestation", "recording_date"};

/// The highest number that a spreadsheet makes of an age before term: -1+6.
constexpr int kHighestSum = 5;

/// Spells a number of weeks as weeks+days where it can mean only that. pandas writes 12 as 12.0 in
/// a column that has an empty cell, and Excel stores 28 3/7 as 28.428571. Other text is unchanged.
std::string from_decimal_weeks(std::string_view text) {
  constexpr int kMostDecimals = 6;
  const std::size_t mark = text.find_first_of(".,");
  const double weeks = label_number(text).value_or(NAN);
  if (mark == std::string_view::npos || !(std::abs(weeks) <= kMaxAgeDays) ||
      text.find_first_of("eE") != std::string_view::npos) {
    return std::string(text);
  }
  if (weeks == std::floor(weeks)) {
    return std::string(text.substr(0, mark));
  }
  // One decimal may be a count of days, and -3 2/7 may have been meant as -3+2.
  const int decimals = std::min(static_cast<int>(text.size() - mark) - 1, kMostDecimals);
  const double days = std::round(weeks * kDaysPerWeek);
  const bool sevenths = std::abs(weeks - days / kDaysPerWeek) <= std::pow(10, -decimals) / 2;
  return decimals > 1 && weeks > 0 && sevenths ? format_age(static_cast<int>(days))
                                               : std::string(text);
}

/// Saving as CSV, Excel leaves 12+3 alone and writes -3+2 as -1. So where some ages have a plus or
/// are before term, and none has both, a low plain number may be such a sum.
bool may_hold_sums(const formats::Sheet& sheet, const SheetColumns& columns) {
  bool found = false;
  for (const formats::SheetRow& row : sheet.rows) {
    const std::string_view cell = columns.cell(row, "age");
    const bool has_plus = cell.find('+') != std::string_view::npos;
    if (has_plus && cell.starts_with('-')) {
      return false;
    }
    found |= has_plus || cell.starts_with('-');
  }
  return found;
}

/// A time that a sheet may give in weeks, in days, or in weeks with the odd days beside them.
struct WeeksAndDays {
  std::string_view weeks_role;
  std::string_view days_role;
  int (*parse_weeks)(std::string_view);
  int min_days;
  int max_days;
};

constexpr WeeksAndDays kAge = {
    "age", "age_days",
    [](std::string_view cell) { return parse_age_days(from_decimal_weeks(cell)); }, kMinAgeDays,
    kMaxAgeDays};
constexpr WeeksAndDays kGestation = {"gestation", "gestation_days", parse_gestation_days,
                                     kMinGestationDays, kMaxGestationDays};

/// Reads one row's age, and gathers all that is wrong with it.
class AgeReader {
 public:
  AgeReader(const formats::SheetRow& row, const SheetColumns& columns)
      : row_(row), columns_(columns) {}

  /// Dates without an order are not read.
  RowAge read(const SheetDateOrders& orders, bool beware_of_sums) && {
    const std::optional<int> stated = days_of(kAge);
    const std::optional<int> computed = computed_age(orders, stated.has_value());
    // An age in whole weeks stands for any of that week's days.
    const int slack = lacks_days(kAge) ? kDaysPerWeek - 1 : 0;
    if (beware_of_sums && stated && !computed && slack > 0 &&
        label_number(columns_.cell(row_, "age")).value_or(NAN) <= kHighestSum) {
      add(Effect::kFailsRow, "age",
          "the age is ambiguous: it could be whole weeks, or the sum that Excel makes of an age "
          "such as -3+2. Write it in days, such as -19, in a column age_days.");
    }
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

  [[nodiscard]] bool lacks_days(const WeeksAndDays& time) const {
    return is_whole_weeks(columns_.cell(row_, time.weeks_role)) &&
           columns_.cell(row_, time.days_role).empty();
  }

  std::optional<int> days_of(const WeeksAndDays& time) {
    const std::string_view weeks_cell = columns_.cell(row_, time.weeks_role);
    const std::optional<int> weeks = parsed(time.weeks_role, time.parse_weeks);
    if (!weeks_cell.empty() && (!weeks || columns_.cell(row_, time.days_role).empty())) {
      return weeks;
    }
    return parsed(time.days_role, [&](std::string_view cell) {
      const double number = label_number(cell.substr(cell.starts_with('+') ? 1 : 0)).value_or(NAN);
      if (!(number >= (weeks ? std::min(time.min_days, 0) : time.min_days) &&
            number <= time.max_days) ||
          number != std::floor(number)) {
        throw input_error(
            "write a whole number of days, from {} to {}, or 0 to 6 beside the weeks.",
            time.min_days, time.max_days);
      }
      const int days = static_cast<int>(number);
      return weeks ? combined(*weeks, is_whole_weeks(weeks_cell), days, time) : days;
    });
  }

  /// `days` is the whole time again, or what is left over after the weeks.
  [[nodiscard]] int combined(int in_weeks, bool whole, int days, const WeeksAndDays& time) const {
    const int odd_days = (in_weeks % kDaysPerWeek + kDaysPerWeek) % kDaysPerWeek;
    const int total = days >= 0 && days < kDaysPerWeek ? in_weeks - odd_days + days : days;
    if (total < in_weeks || total > in_weeks + (whole ? kDaysPerWeek - 1 : 0)) {
      throw input_error(
          "{} days do not fit the {} of column {}. Correct one of them, or give --column {}= if "
          "this column means something else.",
          days, format_age(in_weeks), columns_.header_of(time.weeks_role), time.days_role);
    }
    return total;
  }

  std::optional<int> computed_age(const SheetDateOrders& orders, bool stated) {
    const std::optional<int> born = day_in("birth_date", orders.birth);
    const std::optional<int> filmed = day_in("recording_date", orders.recording);
    if (stated && !(born && filmed)) {
      return std::nullopt;  // The gestation is then one more column, in any form.
    }
    const std::optional<int> gestation = days_of(kGestation);
    if (born && filmed && !stated && may_lack_first_zeros(*filmed - *born)) {
      add(Effect::kFailsRow, "recording_date",
          "the dates are ambiguous: they could be a spreadsheet's serial numbers, or six-digit "
          "dates that lost their first zero. Write year-month-day.");
    } else if (born && filmed && *filmed < *born) {
      add(Effect::kFailsRow, "recording_date",
          "the recording is dated before the birth. Correct one of the two dates.");
    } else if (born && filmed && gestation) {
      const int days = *filmed - *born + *gestation - kTermDays;
      if (columns_.find("gestation_days") && lacks_days(kGestation)) {
        add(Effect::kWarning, "gestation_days",
            "is empty, so the age may be up to 6 days too low.");
      }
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
  std::optional<int> day_in(std::string_view role, std::optional<formats::DateOrder> order) {
    if (!order) {
      return std::nullopt;
    }
    return parsed(role, [&](std::string_view cell) {
      const std::optional<formats::Date> date = formats::parse_date(cell, *order);
      if (!date) {
        throw input_error("is not a date, or is a day that does not exist. Write year-month-day.");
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

  const formats::SheetRow& row_;
  const SheetColumns& columns_;
  RowAge age_;
};

std::optional<Problem> missing_columns_problem(const SheetColumns& columns) {
  std::vector<std::string_view> missing;
  for (const std::string_view role : kAgeRoles) {
    if (!columns.find(role) && !(role == "gestation" && columns.find("gestation_days"))) {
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

bool is_whole_weeks(std::string_view cell) {
  static const boost::regex one_number(R"(\D*\d+\D*)");
  return regex_match(from_decimal_weeks(formats::excerpt(cell)), one_number);
}

int parse_gestation_days(std::string_view text) {
  static const boost::regex pattern(
      R"((\d\d) ?(?:(?:w|wks?|weeks?)(?:[ +,]*(\d) ?(?:d|days?)?)?|\+ ?(\d)(?:/7| ?d)?| (\d)/7)?)");
  const std::string cell =
      formats::lower_case(formats::excerpt(from_decimal_weeks(formats::trim(text))));
  boost::smatch part;
  if (!regex_match(cell, part, pattern)) {
    const bool decimal = label_number(cell) && cell.find_first_of(".,") != std::string::npos;
    throw input_error("the gestation '{}' {}. Write weeks+days, such as 28+3.", cell,
                      decimal ? "is ambiguous: what follows the weeks could be days or tenths"
                              : "cannot be read");
  }
  const int weeks = std::stoi(part[1]);
  const int days = std::stoi("0" + part.str(2) + part.str(3) + part.str(4));
  if (weeks < kMinGestationWeeks || weeks > kMaxGestationWeeks || days >= kDaysPerWeek) {
    throw input_error("the gestation '{}' is impossible. Write {} to {} weeks and 0 to 6 days.",
                      cell, kMinGestationWeeks, kMaxGestationWeeks);
  }
  return weeks * kDaysPerWeek + days;
}

SheetAges ages_of(const formats::Sheet& sheet, const SheetColumns& columns,
                  std::optional<formats::DateOrder> order, bool lost_formulas) {
  const SheetDateOrders orders = infer_date_orders(sheet, columns, order);
  const bool beware_of_sums = lost_formulas && may_hold_sums(sheet, columns);
  SheetAges ages{.problems = orders.problems};
  if (const std::optional<Problem> problem = missing_columns_problem(columns)) {
    ages.problems.push_back(*problem);
  }
  for (const formats::SheetRow& row : sheet.rows) {
    ages.rows.push_back(row.overflows ? RowAge()
                                      : AgeReader(row, columns).read(orders, beware_of_sums));
  }
  return ages;
}

}  // namespace kinfant::cohort
