// Any bytes are a table or an InputError, and every cell survives being written and read again.

#include <cstdint>
#include <cstdlib>

#include "core/error.h"
#include "formats/corrections_file.h"
#include "formats/csv_writer.h"
#include "formats/encoding.h"
#include "formats/table.h"
#include "formats/text.h"

namespace kinfant {
namespace {

void check_round_trip(const std::string& text) {
  formats::CsvWriter csv;
  for (const std::string& cell : {std::string("text"), text}) {
    csv.add_text("id");
    csv.add_text(cell);
    csv.end_row();
  }
  const std::string content = std::move(csv).finish();
  formats::TableReader table(content, "written");
  if (!table.next_row() || table.text(1) != text) {
    std::abort();
  }
}

/// Decoding gives UTF-8, and leaves alone what is that already.
void check_decoding(std::string_view bytes) {
  try {
    const std::string text = formats::decode_text(bytes, "", "fuzz");
    if (formats::valid_utf8(text) != text || (bytes.starts_with("x") && text != bytes)) {
      std::abort();
    }
  } catch (const InputError&) {
    return;
  }
}

/// Corrections that are read can be written, and read again as the same.
void check_corrections_of(std::string_view bytes) {
  std::string written;
  try {
    written = formats::to_corrections_csv(formats::parse_corrections(bytes, "fuzz"));
  } catch (const InputError&) {
    return;
  }
  if (formats::to_corrections_csv(formats::parse_corrections(written, "written")) != written) {
    std::abort();
  }
}

std::vector<std::string> read_cells(std::string_view content) {
  std::vector<std::string> cells;
  try {
    formats::TableReader table(content, "fuzz");
    while (table.next_row()) {
      for (int column = 0; column < table.cell_count(); ++column) {
        cells.push_back(table.text(column));
      }
      static_cast<void>(table.number(table.find_column("x").value_or(0)));
    }
  } catch (const InputError&) {
    return cells;
  }
  return cells;
}

}  // namespace
}  // namespace kinfant

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  kinfant::check_decoding(bytes);
  kinfant::check_corrections_of(bytes);
  for (const std::string& cell : kinfant::read_cells(bytes)) {
    kinfant::check_round_trip(cell);
  }
  return 0;
}
