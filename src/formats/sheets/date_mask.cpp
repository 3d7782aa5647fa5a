#include "formats/sheets/date_mask.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <boost/regex.hpp>

#include "formats/text.h"

namespace kinfant::formats {
namespace {

/// In a form, <Y> is a year of four digits and <y> one of two; <N> is a day or a month, and <d> and
/// <m> are those with two digits; <M> is a month's name and <E> an English one; <#> is what may
/// stand between them, and <|> the edge of a word, also in camelCase.
boost::regex any_of(std::vector<std::string> forms) {
  constexpr std::string_view kEnglishMonth =
      "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|"
      "sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
  // English, and the starts of the names in the other large languages of western Europe.
  constexpr std::string_view kMonth =
      "(?:jan|feb|fev|fév|mar|mär|mrz|mrt|apr|avr|abr|may|mai|mei|mag|maj|jun|juin|giu|jul|juil|"
      "lug|aug|ago|aoû|aou|sep|set|oct|okt|ott|out|nov|dec|dez|déc|dic|des|ene|gen)[a-z]{0,7}";
  for (std::string& form : forms) {
    for (const auto& [symbol, meaning] :
         {std::pair<std::string_view, std::string_view>{"<Y>", R"((?:19|20)\d\d)"},
          {"<y>", R"(\d\d)"},
          {"<N>", R"((?:[12]\d|3[01]|0?[1-9]))"},
          {"<d>", R"((?:[12]\d|3[01]|0[1-9]))"},
          {"<m>", "(?:1[0-2]|0[1-9])"},
          {"<M>", kMonth},
          {"<E>", kEnglishMonth},
          {"<|>", "(?:(?<![a-z])|(?![a-z])|(?-i:(?<=[a-z])(?=[A-Z])))"},
          {"<#>", R"((?:(?:[-/\\._, ]|–|年|月| de | of ){1,3}))"}}) {
      boost::replace_all(form, symbol, meaning);
    }
  }
  return boost::regex(fmt::format(R"((?<!\d)(?:{})(?!\d))", fmt::join(forms, "|")),
                      boost::regex::icase);
}

const boost::regex& pattern_of(DateContext context) {
  static const std::array patterns = {
      any_of({"<Y><#><N><#><N>", "<N><#><N><#><Y>", "<N>(?:st|nd|rd|th|er)?<#>?<M><#>?<Y>",
              "<N>(?:st|nd|rd|th)?<#>?<E><#>?<y>", "<Y><#>?<E><#>?<N>",
              "(?<![a-z])<E><#>?<N>(?:st|nd|rd|th)?<#><Y>"}),
      any_of({R"(<Y><m><d>(?:\d{4}|\d{6}|\d{9})?)", "(?:<d><m>|<m><d>)<Y>",
              R"(<N>([-/.])<N>\g{-1}<y>)", R"(<y>([-/])<m>\g{-1}<d>)",
              "<N>[-/. ]{1,2}<M>[-/. ]{1,2}<y>", "<N>(?:st|nd|rd|th)?<#>?<E><|>",
              // MAR1 and dec_2 are codes as often as not, and so are left to file names.
              "<|><E><#>?<N>(?:st|nd|rd|th)", "<|><E> <N>", "<|>(?=[a-z]{4})<E><#>?<N>",
              "(?:(?<=born )|(?<=born on )|(?<=dob ))<N>[./]<N>"}),
      // Six digits after a date are the time of day.
      any_of({R"((?<!DATE[-_ t])(?:[1-4]\d<m><d>|<d><m><y>|<m><d><y>)(?:\d{4}|\d{6})?)",
              "(?<!DATE[-_ t])<N>[_ ]<N>[_ ]<y>", R"([12]\d{9}(?:\d{3})?)", "<|><E><#>?<N>"})};
  return patterns.at(static_cast<std::size_t>(context));
}

/// The longest first, so that no part of a date is left.
std::vector<std::string> spellings_of(Date date) {
  const std::string iso = format_date(date);
  const std::string month = iso.substr(5, 2);
  const std::string day = iso.substr(8, 2);
  std::vector<std::string> spellings;
  for (const std::string& year : {iso.substr(0, 4), iso.substr(2, 2)}) {
    for (const std::string_view gap : {"-", "_", ".", "/", " ", ""}) {
      for (const auto& parts : {std::array{year, month, day}, std::array{day, month, year},
                                std::array{month, day, year}}) {
        spellings.push_back(fmt::to_string(fmt::join(parts, gap)));
      }
    }
  }
  return spellings;
}

bool is_decimal_number(std::string_view text) {
  static const boost::regex decimal(R"(-?\d{1,5}[.,]\d+(?:[eE][-+]?\d+)?)");
  return regex_match(text.begin(), text.end(), decimal);
}

std::ptrdiff_t digit_count(std::string_view text) {
  return std::ranges::count_if(text, [](char c) { return c >= '0' && c <= '9'; });
}

}  // namespace

DateMask::DateMask(std::span<const Date> known) : known_(known.begin(), known.end()) {}

std::string DateMask::operator()(std::string_view text, DateContext context) const {
  constexpr std::size_t kShortestDate = 4;  // "1Jan".
  std::string masked(text);
  if (text.size() < kShortestDate || !has_digit(text) || is_decimal_number(text)) {
    return masked;
  }
  for (const DateContext level : {DateContext::kId, DateContext::kText, DateContext::kFileName}) {
    if (level <= context) {
      masked = regex_replace(masked, pattern_of(level), std::string(kDateMask));
    }
  }
  return without_known(std::move(masked));
}

std::string DateMask::without_known(std::string text) const {
  constexpr int kFewestDigits = 6;
  for (std::size_t i = 0; i < known_.size() && digit_count(text) >= kFewestDigits; ++i) {
    for (const std::string& spelling : spellings_of(known_[i])) {
      boost::replace_all(text, spelling, kDateMask);
    }
  }
  return text;
}

}  // namespace kinfant::formats
