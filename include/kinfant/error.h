#pragma once

#include <stdexcept>

#include "kinfant/export.h"

namespace kinfant {

/// Something that the user can fix. The message says where, what was found and what to do. It names
/// an option by its field, in backticks, as in `fps`.
class KINFANT_API InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A stop was requested through `Control::stop`. No file is left half written.
class KINFANT_API Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("Interrupted.") {}
};

}  // namespace kinfant
