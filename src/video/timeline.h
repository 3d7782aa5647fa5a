#pragma once

#include <cstdint>
#include <deque>
#include <optional>
#include <vector>

#include "kinfant/finding.h"

namespace kinfant::video {

/// Packets, by their place in decoding order.
struct PacketRange {
  std::int64_t first = 0;
  std::int64_t last = 0;
};

/// What the file and the decoder say of a frame.
struct FrameStamp {
  double clock_s = 0;     // The file's timestamp; NaN if it has none.
  double duration_s = 0;  // 0 if not stated.
  std::int64_t packet = 0;
  bool key = false;                   // Whether it is decoded without other frames.
  std::optional<PacketRange> damage;  // Found since the previous frame came out.
};

/// Gives frames strictly increasing times from 0, and records which are not to be trusted.
class Timeline {
 public:
  /// `clock_may_jump` is for containers in which a long step forward is a new clock, not a pause.
  explicit Timeline(bool clock_may_jump) : clock_may_jump_(clock_may_jump) {}

  /// The time of the next frame in display order, or nothing if it has no believable one and is
  /// to be left out. `next_clock_s` is the timestamp of the frame after it, or NaN.
  [[nodiscard]] std::optional<double> place(const FrameStamp& stamp, double next_clock_s);

  /// Distrusts what was decoded from these packets on, up to the next sound key frame.
  void distrust(const PacketRange& packets);

  /// Records that the file ended early. `claimed_s` is its header's duration, or 0.
  void cut_short(double claimed_s) { claimed_s_ = claimed_s; }

  [[nodiscard]] std::vector<Finding> findings() const;

 private:
  struct Placed {
    double time_s = 0;
    std::int64_t packet = 0;
  };
  struct Damage {
    double start_s = 0;
    std::int64_t last_packet = 0;
  };

  [[nodiscard]] std::optional<double> time_of(const FrameStamp& stamp, double next_clock_s);
  [[nodiscard]] double end_s() const;

  bool clock_may_jump_;
  double origin_s_ = 0;  // The clock's reading at time 0.
  double step_s_ = 0;    // Between the last two frames.
  std::deque<Placed> recent_;
  int left_out_count_ = 0;
  int backward_run_ = 0;
  std::optional<Damage> open_damage_;
  std::vector<Stretch> damaged_;
  std::vector<Stretch> joins_;
  std::optional<double> claimed_s_;
};

}  // namespace kinfant::video
