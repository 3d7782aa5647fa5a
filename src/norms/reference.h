#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "kinfant/reference.h"
#include "norms/centile_chart.h"

namespace kinfant::norms {

/// With fewer, the 10th centile would rest on one or two infants.
inline constexpr int kLeastReferenceInfants = 30;

/// What decides whether two recordings' measures can be compared.
struct MeasureOrigin {
  TrackerIdentity tracker;
  bool simulated = false;

  /// An unknown tracker goes only with another unknown one.
  [[nodiscard]] bool goes_with(const MeasureOrigin& other) const;
  [[nodiscard]] std::string describe() const;
};

/// What a reference needs of one assessable recording.
struct MeasuredVisit {
  std::optional<int> age_days;
  double usable_s = 0;
  std::vector<double> measures;  // In the catalogue's order; NaN where there is none.
  bool low_frame_rate = false;
};

/// Whether the findings say that the whole recording has too few frames for quick movement.
[[nodiscard]] bool has_low_frame_rate(std::span<const Finding> findings);

[[nodiscard]] double noise_speed_in(std::span<const double> measures);

struct MeasureChart {
  std::optional<CentileChart> chart;
  std::string why_none;
};

/// Among a reference's own infants, each held out.
struct OverallShapes {
  ResidualShape deviation;  // Of the logarithm of `Deviation::rms_z`.
  ResidualShape outside;    // Of the share of the measures outside the 5th to 95th centiles.
};

}  // namespace kinfant::norms

struct kinfant::Reference {
  std::string file_name;  // Both are of the file that it was read from.
  std::string sha256;

  int analysis_revision = 0;
  norms::MeasureOrigin origin;
  bool from_video = false;  // Whether the hands and feet were measured by optical flow.
  int infants = 0;
  int recordings = 0;
  double usable_s = 0;                      // The median.
  std::array<double, 2> noise_speed{};      // Its 2nd and 98th centiles.
  std::vector<std::string> chosen_by;       // The columns alone, since a value may name an infant.
  std::vector<norms::MeasureChart> charts;  // In the catalogue's order.
  std::optional<norms::OverallShapes> overall;  // Unless too few of its infants have a deviation.
  std::string salt;
  std::set<std::string> held;  // The `fingerprint_of` every file of its infants.

  /// Tells nothing to anyone who lacks the file, and differs from one reference to another.
  [[nodiscard]] std::string fingerprint_of(const std::string& file_sha256) const;

  [[nodiscard]] bool holds_any(std::span<const std::string> file_sha256s) const;

  [[nodiscard]] bool covers(int age_days) const;  // With any chart.

  /// The ages that any chart covers, such as "1+4 to 2+3 and 13+4 to 14+3".
  [[nodiscard]] std::string describe_ages() const;
};

namespace kinfant::norms {

/// Whether measures, in the catalogue's order and NaN where there is none, come from a video.
[[nodiscard]] bool are_from_video(std::span<const double> measures);

/// Why a measure of such a recording cannot be set beside those of others, or nothing.
[[nodiscard]] std::string why_other_source(const MeasureInfo& measure, bool from_video,
                                           bool others_from_video);

/// The z-score of each measure, or NaN.
[[nodiscard]] std::vector<double> z_scores(const Reference& reference,
                                           std::span<const double> measures, int age_days);

/// Of z-scores. Only `rms_z`, `measures` and `outside` are filled in. Nothing if too few of the
/// reference's charts gave one for the rest to stand for them.
[[nodiscard]] std::optional<Deviation> raw_deviation(const Reference& reference,
                                                     std::span<const double> zs);

[[nodiscard]] std::optional<Deviation> deviation_of(const Reference& reference,
                                                    std::span<const double> zs);

struct PlacedRecording {
  std::span<const Measure> measures;  // The whole catalogue.
  std::optional<int> age_days;
  double usable_s = 0;
  std::span<const Finding> findings;
  bool assessable = false;
  MeasureOrigin origin;
  std::vector<std::string> file_sha256s;  // Of this recording, and of the infant's others.
};

/// Why a recording of the reference's own tracker gets no centile, or nothing.
[[nodiscard]] std::string why_not_comparable(const Reference& reference,
                                             const MeasuredVisit& visit);

[[nodiscard]] ChartPlacement place(std::shared_ptr<const Reference> reference,
                                   const PlacedRecording& recording);

}  // namespace kinfant::norms
