#include "formats/encoding.h"

#include <unicode/bytestream.h>
#include <unicode/normalizer2.h>
#include <unicode/ucnv.h>

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <memory>

#include "core/error.h"
#include "formats/text.h"

namespace kinfant::formats {

std::string decode_text(std::string_view bytes, const std::string& encoding,
                        std::string_view name) {
  const char* start = bytes.data();
  const auto size = static_cast<std::int32_t>(bytes.size());
  UErrorCode status = U_ZERO_ERROR;
  const char* marked = ucnv_detectUnicodeSignature(start, size, nullptr, &status);
  const std::string given = encoding.empty() ? "UTF-8" : encoding;
  const std::string used = marked != nullptr ? marked : given;

  status = U_ZERO_ERROR;
  const std::unique_ptr<UConverter, decltype(&ucnv_close)> converter(
      ucnv_open(used.c_str(), &status), ucnv_close);
  if (!converter) {
    throw input_error(
        "`encoding` is '{}', which is not known. Give a name such as windows-1252, macintosh, "
        "shift_jis or utf-16le.",
        excerpt(encoding));
  }
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  // Without room, the call only counts, up to the first bytes that it cannot read.
  std::u16string text(ucnv_toUChars(converter.get(), nullptr, 0, start, size, &status), 0);
  status = U_ZERO_ERROR;
  ucnv_toUChars(converter.get(), text.data(), static_cast<std::int32_t>(text.size()), start, size,
                &status);

  const auto end = std::ranges::find(text, u'\0');  // No text holds one.
  if (U_FAILURE(status) != 0 || end != text.end()) {
    throw input_error(
        "{}:{}: the text is not {}{}. Save the file again as UTF-8 (in Excel, as \"CSV UTF-8\"), "
        "or "
        "name its encoding, as in `encoding` windows-1252.",
        name, std::count(text.begin(), end, u'\n') + 1, excerpt(used),
        end != text.end() ? ", or holds a zero byte" : "");
  }
  return boost::locale::conv::utf_to_utf<char>(text);
}

std::string to_usual_width(std::string_view text) {
  constexpr char32_t kFirst = U'！';
  constexpr char32_t kLast = U'～';
  std::u32string wide = boost::locale::conv::utf_to_utf<char32_t>(text.begin(), text.end());
  for (char32_t& c : wide) {
    c = c >= kFirst && c <= kLast ? c - kFirst + U'!' : c;
  }
  return boost::locale::conv::utf_to_utf<char>(wide);
}

std::string to_nfkc(std::string_view text) {
  UErrorCode status = U_ZERO_ERROR;
  std::string normal;
  icu::StringByteSink<std::string> sink(&normal);
  if (const icu::Normalizer2* form = icu::Normalizer2::getNFKCInstance(status)) {
    form->normalizeUTF8(0, text, sink, nullptr, status);
  }
  return U_FAILURE(status) != 0 ? std::string(text) : normal;
}

}  // namespace kinfant::formats
