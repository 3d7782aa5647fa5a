#pragma once

#include <string>
#include <string_view>

namespace kinfant {

/// The name of the tracker that follows six body parts, whatever placed its marks.
inline constexpr std::string_view kFlowTrackerName = "flow";

/// How the name of a network that `tracker tune` made starts.
inline constexpr std::string_view kTunedPrefix = "tuned:";

/// The code of the finding that a recording's video went into the network that tracked it.
inline constexpr const char* kTunedOnCode = "tuned_on_this_video";

/// What the name in a `TrackerIdentity` says, as in "rtmpose-s", "parts:demo+flow" or
/// "rtmpose-s+flow+no-adapt".
struct TrackerName {
  std::string model;        // The stem of the weights' file, or the name of another tool.
  bool part_model = false;  // Else a network, or another tool.
  bool with_flow = false;   // Whether optical flow carried the joints between keyframes.
  bool no_adapt = false;    // Whether --no-adapt kept the network from adapting to the video.

  /// Any text will do, and `text` gives it back.
  [[nodiscard]] static TrackerName parse(std::string_view text);

  [[nodiscard]] std::string text() const;

  [[nodiscard]] bool is_flow_tracker() const {
    return model == kFlowTrackerName && !part_model && !with_flow;
  }
};

}  // namespace kinfant
