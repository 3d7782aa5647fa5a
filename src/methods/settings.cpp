#include "methods/settings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <ranges>

#include "core/error.h"
#include "core/parse_number.h"
#include "kinfant/point.h"

namespace kinfant::methods {
namespace {

bool accepts(const SettingSpec& spec, std::string_view text) {
  if (spec.kind == SettingSpec::Kind::kChoice) {
    return std::ranges::find(spec.choices, text) != spec.choices.end();
  }
  const double value = parse_number(text).value_or(kMissing);
  return value >= spec.low && value <= spec.high &&
         (spec.kind == SettingSpec::Kind::kNumber || value == std::floor(value));
}

}  // namespace

std::string SettingSpec::allowed() const {
  if (kind == Kind::kChoice) {
    return fmt::format("{}", fmt::join(choices, ", "));
  }
  return fmt::format("{}{} to {}", kind == Kind::kInteger ? "a whole number, " : "", low, high);
}

SettingSpec integer_setting(std::string name, int default_value, int low, int high,
                            std::string help) {
  SettingSpec spec = number_setting(std::move(name), default_value, low, high, std::move(help));
  spec.kind = SettingSpec::Kind::kInteger;
  return spec;
}

SettingSpec number_setting(std::string name, double default_value, double low, double high,
                           std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .kind = SettingSpec::Kind::kNumber,
          .default_value = fmt::format("{}", default_value),
          .low = low,
          .high = high};
}

SettingSpec choice_setting(std::string name, std::vector<std::string> choices, std::string help) {
  return {.name = std::move(name),
          .help = std::move(help),
          .kind = SettingSpec::Kind::kChoice,
          .default_value = choices.at(0),
          .choices = std::move(choices)};
}

SettingSpec switch_setting(std::string name, bool default_value, std::string help) {
  SettingSpec spec = choice_setting(std::move(name), {"on", "off"}, std::move(help));
  spec.default_value = default_value ? "on" : "off";
  return spec;
}

Settings::Settings(const std::vector<SettingSpec>& specs, const SettingValues& given) {
  for (const SettingSpec& spec : specs) {
    values_[spec.name] = spec.default_value;
  }
  for (const auto& [name, value] : given) {
    const auto spec = std::ranges::find(specs, name, &SettingSpec::name);
    if (spec == specs.end()) {
      throw input_error("There is no setting {:?}. The settings are: {}.", name,
                        fmt::join(specs | std::views::transform(&SettingSpec::name), ", "));
    }
    if (!accepts(*spec, value)) {
      throw input_error("The setting {} cannot be {:?}. It takes {}.", name, value,
                        spec->allowed());
    }
    values_[name] = value;
  }
  for (const SettingSpec& spec : specs) {
    if (spec.classifiers.empty() ||
        std::ranges::count(spec.classifiers, choice("classifier")) > 0) {
      in_effect_[spec.name] = values_[spec.name];
    }
  }
}

int Settings::integer(const std::string& name) const { return static_cast<int>(number(name)); }

double Settings::number(const std::string& name) const {
  return parse_number(values_.at(name)).value_or(kMissing);
}

const std::string& Settings::choice(const std::string& name) const { return values_.at(name); }

bool Settings::is_on(const std::string& name) const { return values_.at(name) == "on"; }

}  // namespace kinfant::methods
