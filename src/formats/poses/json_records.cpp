#include "formats/poses/json_records.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

using nlohmann::json;

/// Builds each record from the parser's events, hands it over and forgets it.
class RecordBuilder : public json::json_sax_t {
 public:
  RecordBuilder(const std::string& name, const RecordVisitor& visit) : name_(name), visit_(visit) {}

  bool null() override { return add(nullptr); }
  bool boolean(bool value) override { return add(value); }
  bool number_integer(number_integer_t value) override { return add(value); }
  bool number_unsigned(number_unsigned_t value) override { return add(value); }
  bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
  bool string(string_t& value) override { return add(std::move(value)); }
  bool binary(binary_t& /*value*/) override { return false; }
  bool start_object(std::size_t /*size*/) override { return open(json::object()); }
  bool start_array(std::size_t /*size*/) override { return open(json::array()); }
  bool end_object() override { return close(); }
  bool end_array() override { return close(); }

  bool key(string_t& text) override {
    (open_.empty() ? record_key_ : open_.back().key) = std::move(text);
    return true;
  }

  bool parse_error(std::size_t position, const std::string& /*token*/,
                   const json::exception& /*error*/) override {
    throw input_error("{}: the JSON is broken or cut short at byte {}. Export or copy it again.",
                      name_, position);
  }

 private:
  struct Container {
    json value;
    std::string key;  // Of the member that comes next.
  };

  bool open(json container) {
    require_json_depth(++depth_, name_);
    const bool holds_records =
        depth_ == 1 || (depth_ == 2 && container.is_array() && record_key_ == "instance_info");
    if (!holds_records) {
      open_.push_back({.value = std::move(container)});
    }
    return true;
  }

  bool close() {
    --depth_;
    if (open_.empty()) {
      return true;
    }
    json value = std::move(open_.back().value);
    open_.pop_back();
    return add(std::move(value));
  }

  bool add(json value) {
    if (open_.empty()) {
      value_count_ = 0;
      return visit_(record_key_, value);
    }
    if (++value_count_ > kMaxJsonRecordValues) {
      throw input_error("{}: one entry of the JSON holds more than {} values, which is the limit.",
                        name_, kMaxJsonRecordValues);
    }
    Container& parent = open_.back();
    if (parent.value.is_array()) {
      parent.value.push_back(std::move(value));
    } else {
      parent.value[parent.key] = std::move(value);
    }
    return true;
  }

  const std::string& name_;
  const RecordVisitor& visit_;
  std::vector<Container> open_;
  std::string record_key_;
  int depth_ = 0;
  int value_count_ = 0;
};

/// Python writes these, which are not JSON.
constexpr std::array<std::string_view, 3> kNonNumbers = {"NaN", "-Infinity", "Infinity"};

/// An empty string takes the place of each, at the same length so that positions in messages hold.
std::string without_nan(std::string_view content) {
  std::string text(content);
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (in_string && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    }
    for (const std::string_view word : kNonNumbers) {
      if (!in_string && text[i] == word.front() && content.substr(i).starts_with(word)) {
        text.replace(i, word.size(), fmt::format("{:{}}", "\"\"", word.size()));
        i += word.size() - 1;
      }
    }
  }
  return text;
}

}  // namespace

void require_json_depth(int depth, std::string_view name) {
  constexpr int kMaxDepth = 16;
  if (depth > kMaxDepth) {
    throw input_error("{}: the JSON is nested more than {} deep, which is the limit.", name,
                      kMaxDepth);
  }
}

void for_each_record(std::string_view content, const std::string& name,
                     const RecordVisitor& visit) {
  content = without_byte_order_mark(content, name);
  std::string repaired;
  if (std::ranges::any_of(
          kNonNumbers, [&](auto word) { return content.find(word) != std::string_view::npos; })) {
    repaired = without_nan(content);
    content = repaired;
  }
  RecordBuilder builder(name, visit);
  try {
    json::sax_parse(content, &builder);
  } catch (const json::exception& error) {
    const std::string_view reason = error.what();  // Starts with an id in brackets.
    throw input_error("{}: an entry is not as its tool writes it ({}). Export the poses again.",
                      name, excerpt(reason.substr(reason.find(' ') + 1)));
  }
}

bool starts_with_record(std::string_view content, const std::string& name,
                        const RecordVisitor& test) {
  constexpr int kRecordsToTry = 16;
  int left = kRecordsToTry;
  bool found = false;
  for_each_record(content, name, [&](const std::string& key, const json& value) {
    found = test(key, value);
    return !found && --left > 0;
  });
  return found;
}

double number_or_missing(const json& value) {
  if (value.is_string()) {
    const std::string_view text = value.get_ref<const std::string&>();
    double number = kMissing;
    if (std::from_chars(text.begin(), text.end(), number).ptr == text.end()) {
      return number;
    }
  }
  return value.is_null() ? kMissing : value.get<double>();
}

std::vector<Keypoint> pose_from_triplets(const json& list, const std::string& name) {
  if (!list.is_array() || list.size() % 3 != 0) {
    throw input_error("{}: a pose is not a list of x, y and confidence for each point.", name);
  }
  std::vector<Keypoint> pose;
  for (std::size_t i = 0; i < list.size(); i += 3) {
    pose.push_back({number_or_missing(list[i]), number_or_missing(list[i + 1]),
                    number_or_missing(list[i + 2])});
  }
  return pose;
}

std::string track_id(const json& person, const char* key, int lowest) {
  if (!person.contains(key)) {
    return {};
  }
  const json* id = &person[key];
  while (id->is_array() && id->size() == 1) {
    id = &id->front();
  }
  return id->is_number() && id->get<double>() >= lowest ? fmt::to_string(id->get<double>()) : "";
}

}  // namespace kinfant::formats
