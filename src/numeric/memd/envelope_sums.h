#pragma once

#include <array>
#include <span>
#include <vector>

#include "numeric/memd/extrema.h"
#include "numeric/memd/spline.h"

namespace kinfant::numeric {

/// Per sample, averaged over pairs of an upper and a lower envelope.
struct Envelopes {
  std::vector<MemdSample> mean;   // Halfway between the two.
  std::vector<double> amplitude;  // Half the distance between them. It may end early.
};

/// Averages pairs of cubic envelopes without evaluating any of them channel by channel, which
/// would take most of a decomposition's time.
///
/// A sum of cubic splines is known from its cubic at one time and the jumps of its third derivative
/// after that, so each knot costs one addition. Between knots the squared distance of two cubics
/// is one polynomial of degree six, however many channels they have.
class EnvelopeSums {
 public:
  /// The factors of the powers 0 to 3.
  using Cubic = std::array<MemdSample, 4>;

  /// The sum is taken anew after this many samples, since rounding errors grow with the cube of
  /// the distance. They stay near 1e-11 of the signal.
  static constexpr int kBlock = 64;

  explicit EnvelopeSums(int sample_count);

  /// Forgets what was added. The amplitude is to be found for the first `amplitude_count` samples.
  void restart(int amplitude_count);

  /// Adds the splines through the signal's samples at the maxima and at the minima. The knots must
  /// reach both ends of the signal.
  void add(const EnvelopeKnots& knots, std::span<const MemdSample> signal);

  /// Null if nothing was added. The result is valid until the next call.
  [[nodiscard]] const Envelopes* average();

 private:
  SplineSolver upper_;
  SplineSolver lower_;
  int pair_count_ = 0;
  std::vector<Cubic> block_starts_;
  std::vector<MemdSample> jumps_;  // Of the factor of the third power.
  std::vector<double> distances_;
  std::vector<double> squares_;  // The latest pair's squared distances.
  Envelopes average_;
};

}  // namespace kinfant::numeric
