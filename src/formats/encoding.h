#pragma once

#include <string>
#include <string_view>

namespace kinfant::formats {

/// A file's bytes as UTF-8. A byte-order mark decides the encoding, else `encoding` does, and an
/// empty one means UTF-8. Nothing is guessed. The mark stays, as UTF-8's.
///
/// Throws InputError, which names the file by `name` and the option `encoding`, for an unknown
/// encoding and for bytes that are no text in it. `bytes` must be shorter than 2 GiB.
[[nodiscard]] std::string decode_text(std::string_view bytes, const std::string& encoding,
                                      std::string_view name);

/// UTF-8 in Unicode's normalization form KC.
[[nodiscard]] std::string to_nfkc(std::string_view text);

/// With ASCII for its full-width forms. Unlike `to_nfkc`, it makes no 102 of 10 squared. The text
/// must be UTF-8.
[[nodiscard]] std::string to_usual_width(std::string_view text);

}  // namespace kinfant::formats
