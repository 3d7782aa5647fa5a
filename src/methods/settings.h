#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace kinfant::methods {

/// One thing that a setting, "name=value", can change in a method.
struct SettingSpec {
  enum class Kind { kInteger, kNumber, kChoice };

  std::string name;  // In snake_case, with its unit.
  std::string help;  // A phrase, with no full stop.
  Kind kind = Kind::kNumber;
  std::string default_value;
  double low = 0;  // For integers and numbers; both ends are allowed.
  double high = 0;
  std::vector<std::string> choices;
  std::vector<std::string> classifiers;  // If any, it has an effect only with one of these.

  /// In words, such as "1 to 500" or "on, off".
  [[nodiscard]] std::string allowed() const;
};

[[nodiscard]] SettingSpec integer_setting(std::string name, int default_value, int low, int high,
                                          std::string help);
[[nodiscard]] SettingSpec number_setting(std::string name, double default_value, double low,
                                         double high, std::string help);

/// The first choice is the default.
[[nodiscard]] SettingSpec choice_setting(std::string name, std::vector<std::string> choices,
                                         std::string help);

/// A choice of "on" and "off".
[[nodiscard]] SettingSpec switch_setting(std::string name, bool default_value, std::string help);

using SettingValues = std::map<std::string, std::string, std::less<>>;

/// A valid value for every setting of a method.
class Settings {
 public:
  /// What is not `given` takes its default. Throws InputError for an unknown name or a bad value.
  Settings(const std::vector<SettingSpec>& specs, const SettingValues& given);

  // These throw std::out_of_range for a name that the specs did not have.
  [[nodiscard]] int integer(const std::string& name) const;
  [[nodiscard]] double number(const std::string& name) const;
  [[nodiscard]] const std::string& choice(const std::string& name) const;
  [[nodiscard]] bool is_on(const std::string& name) const;

  /// Defaults too, but not those of other classifiers than the chosen one.
  [[nodiscard]] const SettingValues& in_effect() const { return in_effect_; }

 private:
  SettingValues values_;
  SettingValues in_effect_;
};

}  // namespace kinfant::methods
