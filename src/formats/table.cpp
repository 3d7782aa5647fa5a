#include "formats/table.h"

#include <boost/algorithm/string/replace.hpp>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>

#include "core/error.h"
#include "formats/csv_writer.h"
#include "formats/encoding.h"
#include "formats/error_values.h"
#include "formats/text.h"
#include "kinfant/point.h"

namespace kinfant::formats {
namespace {

constexpr std::string_view kSeparators = "\t;,";

constexpr std::array<std::string_view, 7> kWordsForMissing = {"nan",  "na",   "n/a", "#n/a",
                                                              "null", "none", "<na>"};

bool is_line_break(char c) { return c == '\n' || c == '\r'; }

/// Whether an unquoted cell ends inside what another separator would make a quoted one.
bool ends_inside_quotes(std::string_view raw) {
  const std::size_t quote = raw.find('"');
  return quote != std::string_view::npos && quote > 0 &&
         kSeparators.find(raw[quote - 1]) != std::string_view::npos &&
         std::ranges::count(raw, '"') % 2 == 1;
}

/// Whether it is a unit that numbers are taken to have anyway, or a dash for none. Any other unit
/// might change what they mean.
bool is_usual_unit(std::string_view cell) {
  constexpr std::array<std::string_view, 4> kUnits = {"-", "s", "px", "pixels"};
  if (cell.size() > 2 && (cell.starts_with('(') || cell.starts_with('['))) {
    cell = cell.substr(1, cell.size() - 2);
  }
  return std::ranges::count(kUnits, cell) > 0;
}

/// A number as `std::from_chars` wants it, but for its decimal mark: in ASCII digits, with any
/// minus in front, and without "px" or the unit that its column's title ends in.
std::string respelled(std::string_view cell, std::string_view title) {
  std::string text = to_usual_width(cell);
  boost::replace_all(text, "\u2212", "-");
  if (const std::size_t end = text.find_last_of("0123456789") + 1; end > 0) {
    const std::string unit(trim(std::string_view(text).substr(end)));
    if (unit == "px" || (!unit.empty() && column_key(title).ends_with("_" + unit))) {
      text.resize(end);
    } else if (unit == "-") {
      text = "-" + text.substr(0, end);
    } else if (unit == ")" && text.starts_with('(')) {
      text = "-" + text.substr(1, end - 1);
    }
  }
  return text;
}

struct Decimal {
  double value = 0;
  char mark = 0;  // Its point or comma, if that could also be a thousands separator.
};

std::optional<Decimal> parse_decimal(std::string_view digits) {
  std::string with_point;
  Decimal number{.mark = digits.find('.') != std::string_view::npos ? '.' : '\0'};
  if (number.mark == 0 && digits.find(',') != std::string_view::npos) {
    number.mark = ',';
    with_point = digits;
    std::ranges::replace(with_point, ',', '.');
    digits = with_point;
  }
  digits.remove_prefix(digits.starts_with('+') ? 1 : 0);
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number.value);
  if (error != std::errc() || end != digits.end() || std::isinf(number.value)) {
    return std::nullopt;
  }
  if (std::ranges::any_of(digits, [](char c) { return c == 'e' || c == 'E'; })) {
    number.mark = 0;
  }
  return number;
}

}  // namespace

std::string column_key(std::string_view name) {
  std::string key;
  for (const char c : lower_case(trim(name))) {
    if (c != ' ' && c != '-' && c != '_') {
      key += c;
    } else if (!key.ends_with('_')) {
      key += '_';
    }
  }
  return key;
}

TableReader::TableReader(std::string_view content, std::string name, const HeaderTest& is_header)
    : name_(std::move(name)), rest_(without_byte_order_mark(content, name_)) {
  read_separator_line();
  if (separator_ == 0) {
    choose_separator();
  }
  move_to_header(is_header);
  for (int column = 0; column < cell_count(); ++column) {
    header_.push_back(text(column));
  }
  skip_units_row();
}

void TableReader::skip_units_row() {
  TableReader below = *this;
  if (below.split_row() && below.cell_count() > 1 && below.filled_count() > 0 &&
      std::ranges::all_of(below.cells_, [](const Cell& cell) {
        return cell.raw.empty() || is_usual_unit(cell.raw);
      })) {
    rest_ = below.rest_;
    next_line_ = below.next_line_;
  }
}

void TableReader::read_separator_line() {
  constexpr std::string_view kStart = "sep=";
  const std::size_t end = kStart.size() + 1;
  if (rest_.size() > end && lower_case(rest_.substr(0, kStart.size())) == kStart &&
      is_line_break(rest_[end]) && !is_line_break(rest_[end - 1])) {
    separator_ = rest_[end - 1];
    split_row();
  }
}

// The right separator cuts the most rows into the same number of cells. A comma loses a tie,
// because it also turns up in numbers and sentences.
void TableReader::choose_separator() {
  separator_ = ',';
  int best = 0;
  for (const char candidate : kSeparators) {
    TableReader trial = *this;
    trial.separator_ = candidate;
    std::map<int, int> rows_of_width;
    for (int row = 0; row < kTopRows && trial.split_row();) {
      if (std::ranges::any_of(trial.cells_, [](const Cell& cell) {
            return !cell.quoted && ends_inside_quotes(cell.raw);
          })) {
        break;  // What follows is one cell's text, and says nothing of the table.
      }
      const int filled = trial.filled_count();
      row += filled > 0 ? 1 : 0;
      if (filled > 1 && ++rows_of_width[trial.cell_count()] > best) {
        best = rows_of_width[trial.cell_count()];
        separator_ = candidate;
      }
    }
  }
}

void TableReader::move_to_header(const HeaderTest& is_header) {
  std::vector<TableReader> rows;
  int most_filled = 0;
  for (TableReader trial = *this; std::ssize(rows) < kTopRows && trial.next_row();) {
    std::vector<std::string> keys;
    keys.reserve(trial.cells_.size());
    for (const Cell& cell : trial.cells_) {
      keys.push_back(column_key(cell.raw));
    }
    if (is_header && is_header(keys)) {
      *this = trial;
      return;
    }
    most_filled = std::max(most_filled, trial.filled_count());
    rows.push_back(trial);
  }
  if (rows.empty()) {
    throw input_error("{}: the table is empty.", name_);
  }
  *this = *std::ranges::find_if(
      rows, [&](const TableReader& row) { return 2 * row.filled_count() > most_filled; });
}

std::optional<int> TableReader::find_column(std::string_view name) const {
  const std::string key = column_key(name);
  std::optional<int> found;
  for (int column = 0; column < std::ssize(header_); ++column) {
    if (column_key(header_[column]) != key) {
      continue;
    }
    if (found) {
      throw input_error("{}: columns {} and {} are both named '{}'. Rename or remove one.", name_,
                        *found + 1, column + 1, excerpt(name));
    }
    found = column;
  }
  return found;
}

bool TableReader::next_row() {
  empty_rows_above_ = 0;
  const auto is_code_fence = [&] { return cell_count() == 1 && cells_[0].raw.starts_with("```"); };
  while (split_row() && (filled_count() == 0 || is_code_fence())) {
    empty_rows_above_ += cell_count() > 1 ? 1 : 0;
  }
  if (cells_.empty()) {
    return false;
  }
  if (unclosed_quote_) {
    throw input_error("{}: a quotation mark opens a cell and none closes it.", where());
  }
  if (cell_count() > kMaxTableColumns) {
    throw input_error("{}: the row has more than {} cells, which is the limit.", where(),
                      kMaxTableColumns);
  }
  if (!tolerate_overflow_ && row_overflows()) {
    throw input_error(
        "{}: the row has {} cells and the header has {}. Put quotation marks around any value "
        "that holds the separator.",
        where(), cells_.size(), header_.size());
  }
  return true;
}

bool TableReader::row_overflows() const {
  return !header_.empty() && cells_.size() > header_.size() &&
         std::any_of(cells_.begin() + std::ssize(header_), cells_.end(),
                     [](const Cell& cell) { return !cell.raw.empty(); });
}

bool TableReader::split_row() {
  cells_.clear();
  if (rest_.empty()) {
    return false;
  }
  line_ = next_line_++;
  while (true) {
    const Cell cell = split_cell();
    if (cell_count() <= kMaxTableColumns) {
      cells_.push_back(cell);
    }
    if (!rest_.starts_with(separator_)) {
      break;
    }
    rest_.remove_prefix(1);
  }
  terminated_ = !rest_.empty();
  if (terminated_) {
    rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
  }
  return true;
}

TableReader::Cell TableReader::split_cell() {
  const auto end_from = [this](std::size_t at) {
    while (at < rest_.size() && rest_[at] != separator_ && !is_line_break(rest_[at])) {
      ++at;
    }
    return at;
  };
  std::size_t end = end_from(0);
  Cell cell = {.raw = trim(rest_.substr(0, end))};
  if (cell.raw.starts_with('"')) {
    const std::size_t open = rest_.find('"');
    std::size_t close = rest_.find('"', open + 1);
    while (close != std::string_view::npos && rest_.substr(close).starts_with("\"\"")) {
      close = rest_.find('"', close + 2);
    }
    if (close == std::string_view::npos) {
      unclosed_quote_ = true;
    } else if (const std::size_t stop = end_from(close + 1);
               trim(rest_.substr(close + 1, stop - close - 1)).empty()) {
      // Had text followed the closing mark, the marks would be part of a plain cell.
      const std::string_view inner = rest_.substr(open + 1, close - open - 1);
      next_line_ += static_cast<int>(std::ranges::count(inner, '\n'));
      cell = {.raw = trim(inner), .quoted = true};
      end = stop;
    }
  }
  rest_.remove_prefix(end);
  return cell;
}

int TableReader::filled_count() const {
  return static_cast<int>(
      std::ranges::count_if(cells_, [](const Cell& cell) { return !cell.raw.empty(); }));
}

bool TableReader::row_is_unterminated() const { return !terminated_; }

std::string TableReader::text(int column) const {
  if (column >= cell_count()) {
    return {};
  }
  const Cell& cell = cells_[column];
  require_utf8(cell.raw, where());
  std::string result;
  for (std::size_t i = 0; i < cell.raw.size(); ++i) {
    result += cell.raw[i];
    i += cell.quoted && cell.raw[i] == '"' ? 1 : 0;
  }
  if (result.starts_with(kFormulaGuard) && needs_formula_guard(result)) {
    return std::string(trim(std::string_view(result).substr(1)));
  }
  return result;
}

double TableReader::number(int column) {
  const std::string_view cell = column < cell_count() ? cells_[column].raw : std::string_view();
  if (cell.empty()) {
    return kMissing;
  }
  std::optional<Decimal> number = parse_decimal(cell);
  if (!number &&
      (is_error_value(cell) || std::ranges::count(kWordsForMissing, lower_case(cell)) > 0)) {
    return kMissing;
  }
  number = number ? number : parse_decimal(respelled(text(column), title_of(column)));
  if (!number) {
    fail_in(column, "is not a number. Write plain digits, or leave the cell empty");
  }
  if (number->mark != 0 && number->mark != decimal_mark_) {
    if (decimal_mark_ != 0) {
      fail_in(column, fmt::format("has a '{}' where earlier numbers have a '{}'. Use one decimal "
                                  "mark and no thousands separator",
                                  number->mark, decimal_mark_));
    }
    decimal_mark_ = number->mark;
  }
  return number->value;
}

std::string_view TableReader::title_of(int column) const {
  return column < std::ssize(header_) ? header_[column] : std::string_view();
}

std::string TableReader::where() const { return fmt::format("{}:{}", name_, line_); }

void TableReader::fail_in(int column, std::string_view problem) const {
  throw input_error("{}: '{}' in column {} ({}) {}.", where(), excerpt(text(column)), column + 1,
                    excerpt(title_of(column)), problem);
}

}  // namespace kinfant::formats
