#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "kinfant/export.h"

namespace kinfant {

/// A screening method, such as `{"histograms", {{"classifier", "svm"}}}`. docs/reference/methods
/// lists the names and the settings, which `train` and `evaluate` check.
struct Method {
  std::string name;
  std::map<std::string, std::string, std::less<>> settings;  // The rest keep their defaults.
};

/// Each with the defaults of its settings, and of those of its own classifier.
[[nodiscard]] KINFANT_API std::vector<Method> builtin_methods();

}  // namespace kinfant
