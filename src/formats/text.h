#pragma once

#include <span>
#include <string>
#include <string_view>

namespace kinfant::formats {

/// Without the spaces, tabs, line breaks and no-break spaces at either end.
[[nodiscard]] std::string_view trim(std::string_view text);

/// Changes only the letters A to Z.
[[nodiscard]] std::string lower_case(std::string_view text);

[[nodiscard]] bool has_digit(std::string_view text);

/// Leaves out all that is not UTF-8.
[[nodiscard]] std::string valid_utf8(std::string_view text);

/// A file's text made fit for a message: short, and without control characters.
[[nodiscard]] std::string excerpt(std::string_view text);

/// For a message: the first eight between commas, and "and more" if there are others.
[[nodiscard]] std::string first_few(std::span<const std::string> texts);

/// Throws InputError, starting with `where`, unless `text` is UTF-8.
void require_utf8(std::string_view text, std::string_view where);

[[nodiscard]] bool has_utf16_byte_order_mark(std::string_view content);

/// Drops UTF-8's mark. Throws InputError for UTF-16's, which says that the text is not UTF-8.
[[nodiscard]] std::string_view without_byte_order_mark(std::string_view content,
                                                       std::string_view where);

/// "1:30" as "90", and any other text as it is. That includes hours, since a spreadsheet makes
/// 01:30:00 of a typed 1:30.
[[nodiscard]] std::string clock_as_seconds(const std::string& time);

}  // namespace kinfant::formats
