#include "formats/text.h"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <boost/locale/encoding_utf.hpp>
#include <boost/regex.hpp>

#include <algorithm>

#include "core/error.h"

namespace kinfant::formats {
namespace {

constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

bool is_space(char c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r'; }

[[noreturn]] void fail_encoding(std::string_view where) {
  throw input_error(
      "{}: the text is not UTF-8. Save the file again as UTF-8 (in Excel, as \"CSV UTF-8\").",
      where);
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && (is_space(text.front()) || text.starts_with(kNoBreakSpace))) {
    text.remove_prefix(is_space(text.front()) ? 1 : kNoBreakSpace.size());
  }
  while (!text.empty() && (is_space(text.back()) || text.ends_with(kNoBreakSpace))) {
    text.remove_suffix(is_space(text.back()) ? 1 : kNoBreakSpace.size());
  }
  return text;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) {
    c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  return result;
}

bool has_digit(std::string_view text) {
  return text.find_first_of("0123456789") != std::string_view::npos;
}

std::string valid_utf8(std::string_view text) {
  return boost::locale::conv::utf_to_utf<char>(text.begin(), text.end());
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t kLongest = 60;
  std::string result = valid_utf8(text.substr(0, kLongest));
  std::ranges::replace_if(result, [](unsigned char c) { return c < ' '; }, ' ');
  return text.size() > kLongest ? result + "..." : result;
}

std::string first_few(std::span<const std::string> texts) {
  constexpr std::size_t kShown = 8;
  return fmt::format("{}{}", fmt::join(texts.first(std::min(texts.size(), kShown)), ", "),
                     texts.size() > kShown ? " and more" : "");
}

void require_utf8(std::string_view text, std::string_view where) {
  if (valid_utf8(text) != text) {
    fail_encoding(where);
  }
}

bool has_utf16_byte_order_mark(std::string_view content) {
  return content.starts_with("\xFF\xFE") || content.starts_with("\xFE\xFF");
}

std::string_view without_byte_order_mark(std::string_view content, std::string_view where) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (has_utf16_byte_order_mark(content)) {
    fail_encoding(where);
  }
  return content.substr(content.starts_with(kMark) ? kMark.size() : 0);
}

std::string clock_as_seconds(const std::string& time) {
  constexpr int kSecondsPerMinute = 60;
  static const boost::regex clock(R"((\d{1,3}):([0-5]\d)(\.\d+)?)");
  if (boost::smatch part; regex_match(time, part, clock)) {
    return fmt::format("{}{}", std::stoi(part[1]) * kSecondsPerMinute + std::stoi(part[2]),
                       part.str(3));
  }
  return time;
}

}  // namespace kinfant::formats
