#include "analysis/requirements.h"

#include <fmt/ranges.h>

#include "core/body_segments.h"
#include "core/error.h"
#include "formats/recording_facts.h"

namespace kinfant::analysis {

void check_min_usable(double min_usable_s) {
  if (!std::isfinite(min_usable_s) || min_usable_s < 0) {
    throw input_error("`min_usable_s` is {}. Give a number of seconds, such as 15.", min_usable_s);
  }
}

void require_limb_joints(const Skeleton& skeleton, std::string_view input) {
  const std::vector<std::string_view> missing = formats::missing_limb_joints(skeleton);
  if (!missing.empty() && !has_segments_only(skeleton)) {
    throw input_error(
        "{}: the analysis needs both shoulders, elbows, wrists, hips, knees and ankles, and the "
        "file lacks {}. If it has them under other names, say so with `joint_names` {}=NAME, or "
        "with "
        "`skeleton` if its points are numbered.",
        input, fmt::join(missing, ", "), missing.front());
  }
}

}  // namespace kinfant::analysis
