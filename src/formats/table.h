#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace kinfant::formats {

inline constexpr int kMaxTableColumns = 16'384;  // As many as a spreadsheet has.

/// How many rows decide a table's separator, and how far down its header may stand.
inline constexpr int kTopRows = 30;

/// Lower case, without padding, and with one underscore for each run of spaces, hyphens and
/// underscores, so that "Birth Date" and "birth_date" are one name.
[[nodiscard]] std::string column_key(std::string_view name);

/// Reads CSV or TSV, as people and spreadsheets save it, one row at a time.
///
/// It takes RFC 4180 quoting, a byte-order mark, any line ending, commas, semicolons or tabs, a
/// `sep=` line, titles above the header, a row of the usual units below it, a Markdown code fence,
/// empty rows, padded cells and decimal commas. Every failure is an InputError that names the line.
///
/// The splitting is our own because Boost's tokenizer knows neither doubled quotes nor line breaks
/// in a cell, and copies every cell.
class TableReader {
 public:
  /// Judges a row, given the `column_key` of each of its cells.
  using HeaderTest = std::function<bool(const std::vector<std::string>& keys)>;

  /// `content` must outlive the reader. `name` stands for the file in messages. The header is the
  /// first of the top rows that passes `is_header`, or else the first that is about as full as any.
  TableReader(std::string_view content, std::string name, const HeaderTest& is_header = {});

  [[nodiscard]] const std::vector<std::string>& header() const { return header_; }

  /// The column with the same `column_key` as `name`. Throws if there are two.
  [[nodiscard]] std::optional<int> find_column(std::string_view name) const;

  /// Moves to the next row that is not empty; false at the end. Throws if the row has a value to
  /// the right of the header's last cell.
  bool next_row();

  /// How many rows of separators alone `next_row` passed on its way to this one. Blank lines do not
  /// count.
  [[nodiscard]] int empty_rows_above() const { return empty_rows_above_; }

  /// Lets `next_row` pass such a row, for a caller that asks `row_overflows`.
  void tolerate_overflow() { tolerate_overflow_ = true; }
  [[nodiscard]] bool row_overflows() const;

  [[nodiscard]] char separator() const { return separator_; }

  /// The number of cells in this row, empty ones too. Columns past them read as empty.
  [[nodiscard]] int cell_count() const { return static_cast<int>(cells_.size()); }

  /// Whether the file ends in this row without a line break, as one that was cut short does.
  [[nodiscard]] bool row_is_unterminated() const;

  /// The cell without its quotes, its padding or `CsvWriter`'s guard. Throws unless it is UTF-8.
  [[nodiscard]] std::string text(int column) const;

  /// A finite number, or NaN for an empty cell, NaN, NA and the like; throws for anything else.
  /// The decimal mark is a point or a comma, but the same in the whole file, which rules out
  /// reading a thousands separator as one. It takes full-width digits, a typeset or trailing minus,
  /// brackets for a minus, and the column's own unit.
  [[nodiscard]] double number(int column);

  /// The line on which this row starts, from 1.
  [[nodiscard]] int line() const { return line_; }

  /// "name:line", to start a message.
  [[nodiscard]] std::string where() const;

 private:
  struct Cell {
    std::string_view raw;
    bool quoted = false;
  };

  void read_separator_line();
  void choose_separator();
  void move_to_header(const HeaderTest& is_header);
  void skip_units_row();
  bool split_row();
  Cell split_cell();
  [[nodiscard]] int filled_count() const;
  [[nodiscard]] std::string_view title_of(int column) const;
  [[noreturn]] void fail_in(int column, std::string_view problem) const;

  std::string name_;
  std::string_view rest_;
  char separator_ = 0;
  char decimal_mark_ = 0;
  int line_ = 0;
  int next_line_ = 1;
  int empty_rows_above_ = 0;
  bool terminated_ = true;
  bool unclosed_quote_ = false;
  bool tolerate_overflow_ = false;
  std::vector<Cell> cells_;
  std::vector<std::string> header_;
};

}  // namespace kinfant::formats
