#include "cli/flag_names.h"

#include <algorithm>
#include <map>

namespace kinfant::cli {

std::string flag_of(std::string_view field) {
  static const std::map<std::string_view, std::string_view> named_otherwise = {
      {"end_s", "--end"},
      {"joint_names", "--joint"},
      {"kind", "--tracker"},
      {"list_tasks", "--list-parts"},
      {"min_usable_s", "--min-usable"},
      {"network.family", "--pose-family"},
      {"network.model", "--pose-model"},
      {"output", "-o"},
      {"predictors", "--predictor"},
      {"rotate_deg", "--rotate"},
      {"seed_points", "--marks"},
      {"settings", "--set"},
      {"start_s", "--start"},
      {"task", "--part"}};
  if (const auto found = named_otherwise.find(field); found != named_otherwise.end()) {
    return std::string(found->second);
  }
  std::string flag = "--" + std::string(field);
  std::ranges::replace(flag, '_', '-');
  return flag;
}

}  // namespace kinfant::cli
