#include "core/tracker_name.h"

#include <fmt/format.h>

namespace kinfant {
namespace {

constexpr std::string_view kPartsPrefix = "parts:";
constexpr std::string_view kFlowSuffix = "+flow";
constexpr std::string_view kNoAdaptSuffix = "+no-adapt";

}  // namespace

TrackerName TrackerName::parse(std::string_view text) {
  const bool part_model = text.starts_with(kPartsPrefix);
  text.remove_prefix(part_model ? kPartsPrefix.size() : 0);
  const bool no_adapt = text.ends_with(kNoAdaptSuffix);
  text.remove_suffix(no_adapt ? kNoAdaptSuffix.size() : 0);
  const bool with_flow = text.ends_with(kFlowSuffix);
  text.remove_suffix(with_flow ? kFlowSuffix.size() : 0);
  return {std::string(text), part_model, with_flow, no_adapt};
}

std::string TrackerName::text() const {
  return fmt::format("{}{}{}{}", part_model ? kPartsPrefix : "", model,
                     with_flow ? kFlowSuffix : "", no_adapt ? kNoAdaptSuffix : "");
}

}  // namespace kinfant
