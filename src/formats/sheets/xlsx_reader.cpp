#include "formats/sheets/xlsx_reader.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <pugixml.hpp>
#include <utility>

#include "core/error.h"
#include "formats/sheets/xlsx_values.h"
#include "formats/sheets/zip_archive.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

using Node = pugi::xml_node;

constexpr int kLetters = 26;

/// Some writers put a prefix on every name, as in x:row.
bool is_named(std::string_view name, std::string_view local) {
  return name.substr(name.find(':') + 1) == local;
}

Node child(Node parent, std::string_view name) {
  return parent.find_child([name](Node node) { return is_named(node.name(), name); });
}

std::string attribute(Node node, std::string_view name) {
  return node.find_attribute([name](auto found) { return is_named(found.name(), name); }).value();
}

/// Plain text, or its runs of one style each, without the phonetic readings.
std::string string_item(Node item) {
  std::string text = child(item, "t").child_value();
  for (const Node run : item) {
    text += is_named(run.name(), "r") ? child(run, "t").child_value() : "";
  }
  return decode_xlsx_text(text);
}

struct CellAddress {
  int row = 0;      // From 1.
  int column = -1;  // From 0.
};

/// From a reference such as AB12.
CellAddress address_of(std::string_view reference) {
  CellAddress place;
  while (!reference.empty() && reference[0] >= 'A' && reference[0] <= 'Z' &&
         place.column < kMaxTableColumns) {
    place.column = (place.column + 1) * kLetters + (reference[0] - 'A');
    reference.remove_prefix(1);
  }
  std::from_chars(reference.begin(), reference.end(), place.row);
  return place;
}

struct Worksheet {
  std::string title;
  std::string part;
};

/// The filled rows of a worksheet, each as long as its last filled cell.
using Rows = std::vector<SheetRow>;

/// The `typed_sum` of each cell that has one, by its row's number and its column.
using TypedSums = std::map<std::pair<int, int>, std::string>;

struct WorksheetCells {
  Rows rows;
  TypedSums sums;
};

class Workbook {
 public:
  Workbook(std::string_view content, const std::string& name)
      : name_(name), archive_(content, name, kMaxSheetBytes) {
    const pugi::xml_document book = load("xl/workbook.xml");
    if (!book.document_element()) {
      throw input_error("{}: is not an .xlsx workbook. Save it as .xlsx or as CSV UTF-8.", name_);
    }
    from_1904_ = child(book.document_element(), "workbookPr").attribute("date1904").as_bool();
    const std::map<std::string, std::string> parts = read_parts();
    for (const Node sheet : child(book.document_element(), "sheets")) {
      const auto part = parts.find(attribute(sheet, "id"));
      if (part != parts.end() && !attribute(sheet, "state").ends_with("idden")) {
        worksheets_.push_back({decode_xlsx_text(attribute(sheet, "name")), part->second});
      }
    }
  }

  [[nodiscard]] const std::vector<Worksheet>& worksheets() const { return worksheets_; }

  WorksheetCells read(const Worksheet& worksheet) {
    const pugi::xml_document document = load(worksheet.part);
    Rows rows;
    int number = 0;
    for (const Node node : child(document.document_element(), "sheetData")) {
      number = std::clamp(node.attribute("r").as_int(number + 1), 1, kMaxRowNumber);
      if (SheetRow row = read_row(node, number); !row.cells.empty()) {
        rows.push_back(std::move(row));
      }
    }
    std::ranges::stable_sort(rows, {}, &SheetRow::number);
    for (const Node merged : child(document.document_element(), "mergeCells")) {
      rows = fill_down(std::move(rows), attribute(merged, "ref"));
    }
    shared_sums_.clear();
    return {std::move(rows), std::exchange(sums_, {})};
  }

 private:
  static constexpr int kMaxRowNumber = 1 << 20;

  /// Empty if there is no such part.
  pugi::xml_document load(const std::string& part) {
    constexpr std::ptrdiff_t kMaxTags = 2 * kMaxSheetCells;  // Each takes 64 bytes once parsed.
    pugi::xml_document document;
    const std::optional<std::string> text = archive_.read(part);
    if (text && std::ranges::count(*text, '<') > kMaxTags) {
      fail_too_large();
    }
    if (text && !document.load_buffer(text->data(), text->size(),
                                      pugi::parse_default | pugi::parse_ws_pcdata_single)) {
      fail_damaged();
    }
    return document;
  }

  /// Reads the strings and styles, and returns the other parts by their id.
  std::map<std::string, std::string> read_parts() {
    std::map<std::string, std::string> parts;
    const pugi::xml_document links = load("xl/_rels/workbook.xml.rels");
    for (const Node link : links.document_element()) {
      const std::string target = attribute(link, "Target");
      const std::string part = target.starts_with('/') ? target.substr(1) : "xl/" + target;
      if (const std::string type = attribute(link, "Type"); type.ends_with("/sharedStrings")) {
        read_strings(load(part).document_element());
      } else if (type.ends_with("/styles")) {
        read_formats(load(part).document_element());
      } else {
        parts[attribute(link, "Id")] = part;
      }
    }
    return parts;
  }

  void read_strings(Node table) {
    for (const Node item : table) {
      strings_.push_back(string_item(item));
    }
  }

  void read_formats(Node styles) {
    std::map<int, NumberFormat> custom;
    for (const Node format : child(styles, "numFmts")) {
      const int id = format.attribute("numFmtId").as_int();
      custom[id] = number_format(id, attribute(format, "formatCode"));
    }
    for (const Node style : child(styles, "cellXfs")) {
      const int id = style.attribute("numFmtId").as_int();
      formats_.push_back(custom.contains(id) ? custom[id] : number_format(id, ""));
    }
  }

  SheetRow read_row(Node node, int number) {
    SheetRow row{.number = number};
    int column = -1;
    for (const Node cell : node) {
      const std::string reference = attribute(cell, "r");
      column = reference.empty() ? column + 1 : address_of(reference).column;
      if (column < 0 || column >= kMaxTableColumns) {
        fail_damaged();
      }
      const std::string text = cell_text(cell);
      require_utf8(text, name_);
      if (const std::string_view filled = trim(text); !filled.empty()) {
        row.cells = with_cell(std::move(row.cells), column, filled);
      }
      if (std::string sum = sum_in(child(cell, "f")); !sum.empty()) {
        sums_[{number, column}] = std::move(sum);
      }
    }
    return row;
  }

  /// Of the cells that a formula was filled into, only the first holds its text.
  std::string sum_in(Node formula) {
    const std::string_view text = formula.child_value();
    if (attribute(formula, "t") != "shared") {
      return typed_sum(text);
    }
    return shared_sums_.try_emplace(attribute(formula, "si"), typed_sum(text)).first->second;
  }

  std::string cell_text(Node cell) {
    const std::string type = attribute(cell, "t");
    const pugi::xml_text value = child(cell, "v").text();
    const bool empty = trim(value.get()).empty();
    if (type == "inlineStr") {
      return string_item(child(cell, "is"));
    }
    if (empty && type != "str" && !child(cell, "f").empty()) {
      throw input_error(
          "{}: cell {} has a formula with no stored result. Open the workbook in a spreadsheet "
          "program and save it again.",
          name_, excerpt(attribute(cell, "r")));
    }
    if (type == "e") {
      return "";
    }
    if (empty || type == "str" || type == "d") {
      return decode_xlsx_text(value.get());
    }
    if (type == "b") {
      return value.as_bool() ? "TRUE" : "FALSE";
    }
    if (type == "s") {
      if (value.as_uint() >= strings_.size()) {
        fail_damaged();
      }
      count_text(strings_[value.as_uint()].size());
      return strings_[value.as_uint()];
    }
    const unsigned style = cell.attribute("s").as_uint();
    return number_text(value.as_double(),
                       style < formats_.size() ? formats_[style] : NumberFormat(), from_1904_);
  }

  Rows fill_down(Rows rows, std::string_view range) {
    const CellAddress first = address_of(range);
    const CellAddress last = address_of(range.substr(range.find(':') + 1));
    const auto top = std::ranges::lower_bound(rows, first.row, {}, &SheetRow::number);
    if (top != rows.end() && top->number == first.row && first.column >= 0 &&
        first.column < std::ssize(top->cells)) {
      const std::string& text = top->cells[first.column];
      const auto sum = sums_.find({first.row, first.column});
      for (auto row = top + 1; row != rows.end() && row->number <= last.row; ++row) {
        count_text(text.size() + 1);
        row->cells = with_cell(std::move(row->cells), first.column, text);
        if (sum != sums_.end()) {
          sums_[{row->number, first.column}] = sum->second;
        }
      }
    }
    return rows;
  }

  std::vector<std::string> with_cell(std::vector<std::string> cells, std::size_t column,
                                     std::string_view text) {
    if (column >= cells.size()) {
      cell_count_ += column + 1 - cells.size();
      if (cell_count_ > kMaxSheetCells) {
        fail_too_large();
      }
      cells.resize(column + 1);
    }
    cells[column] = text;
    return cells;
  }

  /// A small file can repeat one long text in many cells.
  void count_text(std::size_t bytes) {
    repeated_bytes_ += bytes;
    if (repeated_bytes_ > kMaxSheetBytes) {
      fail_too_large();
    }
  }

  [[noreturn]] void fail_damaged() const {
    throw input_error("{}: is a damaged workbook. Save it again, as .xlsx or as CSV UTF-8.", name_);
  }

  [[noreturn]] void fail_too_large() const {
    throw input_error("{}: holds more cells or text than the limit. Save the table alone, as CSV.",
                      name_);
  }

  std::string name_;
  ZipReader archive_;
  bool from_1904_ = false;
  std::vector<Worksheet> worksheets_;
  std::vector<std::string> strings_;
  std::vector<NumberFormat> formats_;  // By the index of a cell's style.
  TypedSums sums_;                     // Of the worksheet that is being read.
  std::map<std::string, std::string> shared_sums_;
  std::size_t cell_count_ = 0;
  std::size_t repeated_bytes_ = 0;
};

std::optional<std::size_t> find_header(const Rows& rows, const TableReader::HeaderTest& is_header) {
  for (std::size_t i = 0; is_header && i < std::min<std::size_t>(rows.size(), kTopRows); ++i) {
    std::vector<std::string> keys(rows[i].cells.size());
    std::ranges::transform(rows[i].cells, keys.begin(), column_key);
    if (is_header(keys)) {
      return i;
    }
  }
  return std::nullopt;
}

/// The first row with several cells, which a title is not.
std::size_t likely_header(const Rows& rows) {
  const auto wide =
      std::ranges::find_if(rows, [](const auto& row) { return row.cells.size() > 1; });
  return wide == rows.end() ? 0 : wide - rows.begin();
}

Sheet sheet_below(Rows rows, std::size_t header, const std::string& name) {
  rows.erase(rows.begin(), rows.begin() + static_cast<std::ptrdiff_t>(header));
  std::size_t width = 0;
  for (const SheetRow& row : rows) {
    width = std::max(width, row.cells.size());
  }
  require_sheet_size(rows.size() - 1, width, name);
  for (SheetRow& row : rows) {
    row.cells.resize(width);
  }
  Sheet sheet{.header = std::move(rows.front().cells)};
  sheet.rows.assign(std::make_move_iterator(rows.begin() + 1), std::make_move_iterator(rows.end()));
  return sheet;
}

Sheet with_typed_sums(Sheet sheet, const TypedSums& sums, const std::vector<std::string>& keys) {
  for (int column = 0; column < std::ssize(sheet.header); ++column) {
    if (std::ranges::count(keys, column_key(sheet.header[column])) == 0) {
      continue;
    }
    for (SheetRow& row : sheet.rows) {
      if (const auto sum = sums.find({row.number, column}); sum != sums.end()) {
        row.cells[column] = sum->second;
      }
    }
  }
  return sheet;
}

}  // namespace

Sheet parse_xlsx(std::string_view content, const std::string& name,
                 const SheetReadOptions& options) {
  Workbook workbook(content, name);
  WorksheetCells chosen;  // The worksheet with the header, or else the first that is not empty.
  std::optional<std::size_t> header;
  std::vector<std::string> titles;
  std::vector<std::string> with_header;
  for (const Worksheet& worksheet : workbook.worksheets()) {
    titles.push_back(excerpt(worksheet.title));
    if (!options.worksheet.empty() &&
        column_key(worksheet.title) != column_key(options.worksheet)) {
      continue;
    }
    WorksheetCells cells = workbook.read(worksheet);
    if (const std::optional<std::size_t> found = find_header(cells.rows, options.is_header)) {
      with_header.push_back(titles.back());
      header = found;
      chosen = std::move(cells);
    } else if (chosen.rows.empty()) {
      chosen = std::move(cells);
    }
  }
  if (with_header.size() > 1) {
    throw input_error("{}: several worksheets could be meant: {}. Choose with {}.", name,
                      fmt::join(with_header, ", "), with_option_names(options.worksheet_option));
  }
  if (chosen.rows.empty()) {
    throw input_error("{}: has no filled worksheet{}{}. Its worksheets are: {}.", name,
                      options.worksheet.empty() ? "" : " named ", excerpt(options.worksheet),
                      fmt::join(titles, ", "));
  }
  const std::size_t header_row = header.value_or(likely_header(chosen.rows));
  return with_typed_sums(sheet_below(std::move(chosen.rows), header_row, name), chosen.sums,
                         options.literal_columns);
}

}  // namespace kinfant::formats
