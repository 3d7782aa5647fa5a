#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace kinfant::formats {

/// Reads a list of tuples of strings from a Python pickle of protocol 0, which is how pandas keeps
/// the column names of a table in HDF5. The strings come back as UTF-8.
///
/// It knows only the opcodes for such data, so nothing is ever imported or called. Throws
/// InputError, starting with `where`, for any other pickle.
[[nodiscard]] std::vector<std::vector<std::string>> unpickle_string_tuples(std::string_view pickle,
                                                                           std::string_view where);

}  // namespace kinfant::formats
