#include "formats/poses/pickle.h"

#include <boost/locale/encoding_utf.hpp>
#include <charconv>
#include <map>
#include <variant>

#include "core/error.h"

namespace kinfant::formats {
namespace {

// Back-references repeat values at two bytes apiece, so these bound what a small pickle unfolds to.
constexpr std::size_t kMaxStringBytes = 1000;
constexpr std::size_t kMaxTupleSize = 8;
constexpr std::size_t kMaxValues = 200'000;

struct Mark {};
struct List {};                          // There is only one, and its tuples are kept apart.
using Tuple = std::vector<std::size_t>;  // Indices of strings.
using Value = std::variant<Mark, List, std::size_t, Tuple>;

class Unpickler {
 public:
  Unpickler(std::string_view pickle, std::string_view where) : rest_(pickle), where_(where) {}

  std::vector<std::vector<std::string>> run() {
    require(rest_.starts_with("(l"));
    rest_.remove_prefix(2);
    stack_.emplace_back(List());
    for (std::size_t count = 0; !rest_.starts_with('.'); ++count) {
      require(!rest_.empty() && count < kMaxValues);
      const char opcode = rest_.front();
      rest_.remove_prefix(1);
      execute(opcode);
    }
    require(stack_.size() == 1);
    return std::move(tuples_);
  }

 private:
  void execute(char opcode) {
    switch (opcode) {
      case '(':
        stack_.emplace_back(Mark());
        break;
      case 'V':
        push_string(from_raw_unicode(line()));
        break;
      case 'S':
        push_string(from_quoted_bytes(line()));
        break;
      case 'p':
        memo_[line()] = stack_.back();
        break;
      case 'g': {
        const auto found = memo_.find(line());
        require(found != memo_.end());
        stack_.push_back(found->second);
        break;
      }
      case 't':
        close_tuple();
        break;
      case 'a':
        append_tuple();
        break;
      default:
        require(false);
    }
  }

  void push_string(std::string text) {
    stack_.emplace_back(strings_.size());
    strings_.push_back(std::move(text));
  }

  void close_tuple() {
    Tuple tuple;
    for (; std::holds_alternative<std::size_t>(stack_.back()); stack_.pop_back()) {
      require(tuple.size() < kMaxTupleSize);
      tuple.insert(tuple.begin(), std::get<std::size_t>(stack_.back()));
    }
    require(std::holds_alternative<Mark>(stack_.back()));
    stack_.back() = std::move(tuple);
  }

  void append_tuple() {
    constexpr std::size_t kMaxTuples = 16'384;
    require(stack_.size() == 2 && std::holds_alternative<Tuple>(stack_.back()) &&
            tuples_.size() < kMaxTuples);
    tuples_.emplace_back();
    for (const std::size_t index : std::get<Tuple>(stack_.back())) {
      tuples_.back().push_back(strings_[index]);
    }
    stack_.pop_back();
  }

  std::string_view line() {
    const std::size_t end = rest_.find('\n');
    require(end <= kMaxStringBytes);
    const std::string_view text = rest_.substr(0, end);
    rest_.remove_prefix(end + 1);
    return text;
  }

  [[nodiscard]] char32_t hexadecimal(std::string_view digits, std::size_t count) const {
    unsigned value = 0;
    require(digits.size() >= count &&
            std::from_chars(digits.begin(), digits.begin() + count, value, 16).ptr ==
                digits.begin() + count);
    return value;
  }

  /// Latin-1, with \uXXXX or \UXXXXXXXX for every other character.
  [[nodiscard]] std::string from_raw_unicode(std::string_view text) const {
    std::u32string characters;
    while (!text.empty()) {
      const std::size_t digits = text.starts_with("\\u") ? 4 : text.starts_with("\\U") ? 8 : 0;
      characters += digits > 0 ? hexadecimal(text.substr(2), digits)
                               : static_cast<unsigned char>(text.front());
      text.remove_prefix(digits > 0 ? 2 + digits : 1);
    }
    return boost::locale::conv::utf_to_utf<char>(characters);
  }

  /// Python 2's str, in quotes and with \xXX for every byte outside ASCII.
  [[nodiscard]] std::string from_quoted_bytes(std::string_view text) const {
    require(text.size() >= 2 && text.front() == text.back());
    text = text.substr(1, text.size() - 2);
    std::string bytes;
    while (!text.empty()) {
      const bool coded = text.starts_with("\\x");
      const std::size_t size = coded ? 4 : text.starts_with('\\') && text.size() > 1 ? 2 : 1;
      bytes += coded ? static_cast<char>(hexadecimal(text.substr(2), 2)) : text[size - 1];
      text.remove_prefix(size);
    }
    return boost::locale::conv::utf_to_utf<char>(bytes);
  }

  void require(bool condition) const {
    if (!condition) {
      throw input_error(
          "{}: the column names are not stored as a plain list of text. Export the poses as CSV.",
          where_);
    }
  }

  std::string_view rest_;
  std::string_view where_;
  std::vector<Value> stack_;  // Never empty: the list stays at the bottom.
  std::map<std::string_view, Value> memo_;
  std::vector<std::string> strings_;
  std::vector<std::vector<std::string>> tuples_;
};

}  // namespace

std::vector<std::vector<std::string>> unpickle_string_tuples(std::string_view pickle,
                                                             std::string_view where) {
  return Unpickler(pickle, where).run();
}

}  // namespace kinfant::formats
