#pragma once

#include <CLI/CLI.hpp>
#include <string>

namespace kinfant::cli {

/// For every command that reads a table which a spreadsheet may have saved.
inline CLI::Option* add_encoding_option(CLI::App& command, std::string& encoding) {
  return command
      .add_option("--encoding", encoding,
                  "Of a table that is not UTF-8 and has no byte-order mark, such as windows-1252")
      ->type_name("NAME");
}

}  // namespace kinfant::cli
