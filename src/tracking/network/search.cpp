#include "tracking/network/search.h"

#include <algorithm>
#include <functional>
#include <span>

#include "numeric/statistics.h"
#include "tracking/pose.h"

namespace kinfant::tracking {
namespace {

struct Cluster {
  Point weighted_sum{0, 0};
  double weight = 0;
  double score_sum = 0;
};

Cluster cluster_at(Point centre, std::span<const Pose> estimates, int joint, double radius_px) {
  Cluster cluster;
  for (const Pose& estimate : estimates) {
    const Keypoint& keypoint = estimate[joint];
    const double radii = distance(keypoint.position(), centre) / radius_px;
    if (std::isfinite(radii)) {
      const double score = keypoint.confidence * std::exp(-0.5 * radii * radii);
      const double weight = score * keypoint.confidence;
      cluster.weighted_sum = cluster.weighted_sum + weight * keypoint.position();
      cluster.weight += weight;
      cluster.score_sum += score;
    }
  }
  return cluster;
}

/// Joins several estimates of one body. Each joint goes where most of the score agrees to within
/// about `radius_px`, so that a stray estimate does not pull it aside as it would pull a mean.
/// Its score is the mean over all estimates, in which one that disagrees counts as 0.
Pose consensus(std::span<const Pose> estimates, double radius_px) {
  Pose pose;
  for (int joint = 0; joint < kJointCount; ++joint) {
    Cluster best;
    for (const Pose& estimate : estimates) {
      const Cluster cluster = cluster_at(estimate[joint].position(), estimates, joint, radius_px);
      if (cluster.weight > best.weight) {
        best = cluster;
      }
    }
    if (best.weight > 0) {
      pose[joint] = keypoint_at(best.weighted_sum / best.weight, best.score_sum / estimates.size());
    }
  }
  return pose;
}

// Bedding, cables and noise score up to about 0.2.
constexpr double kMinLeadScore = 0.18;
constexpr int kMaxLeads = 1;
constexpr int kMaxLeadsInTiles = 6;
constexpr int kMaxRecentrings = 3;
constexpr int kVariants = 8;
constexpr int kVariantsJoined = 5;
constexpr double kAgreementPerCropHeight = 0.04;

Sighting sighting_of(const Pose& pose, const Crop& crop) {
  return {pose, crop, spine_of(pose).present() ? body_score(pose) : 0};
}

std::vector<Sighting> best_first(std::vector<Sighting> sightings) {
  std::ranges::stable_sort(sightings, std::greater(), &Sighting::score);
  return sightings;
}

/// Centres of overlapping tiles of side `side` along an edge of `length` pixels.
std::vector<double> tile_centres(int length, double side) {
  constexpr double kMaxStepSides = 0.6;
  const int count =
      std::max(1, 1 + static_cast<int>(std::ceil((length - side) / (kMaxStepSides * side))));
  std::vector<double> centres(count);
  for (int i = 0; i < count; ++i) {
    const double along = count == 1 ? 0 : static_cast<double>(i) / (count - 1) - 0.5;
    centres[i] = 0.5 * (length - 1) + along * (length - side);
  }
  return centres;
}

std::vector<Crop> first_crops(cv::Size picture, const SearchOptions& options) {
  constexpr double kQuarter = std::numbers::pi / 2;
  constexpr double kTileSides = 0.7;
  constexpr double kCropHeightTiles = 1.15;
  const std::vector<double> angles_rad = options.angle_rad
                                             ? std::vector{*options.angle_rad}
                                             : std::vector{0.0, kQuarter, 2 * kQuarter, -kQuarter};
  // A very long picture gets tiles that are higher than it, and no more of them.
  const double side = std::max<double>(std::min(picture.width, picture.height),
                                       0.4 * std::max(picture.width, picture.height));
  std::vector<Crop> crops = options.hints;
  for (const double angle_rad : angles_rad) {
    crops.push_back(crop_of_all(picture, angle_rad));
    if (options.near) {
      crops.push_back({*options.near, side, angle_rad});
      crops.push_back({*options.near, 0.5 * side, angle_rad});
    }
    if (options.tiles) {
      const double tile = kTileSides * side;
      for (const double y : tile_centres(picture.height, tile)) {
        for (const double x : tile_centres(picture.width, tile)) {
          crops.push_back({{x, y}, kCropHeightTiles * tile, angle_rad});
        }
      }
    }
  }
  return crops;
}

class Search {
 public:
  Search(const video::Picture& picture, const Estimator& estimator, system::WorkerPool& pool,
         std::optional<double> angle_rad)
      : picture_(picture), estimator_(estimator), pool_(pool), angle_rad_(angle_rad) {}

  /// The best first.
  [[nodiscard]] std::vector<Sighting> look(const std::vector<Crop>& crops) const {
    return best_first(
        pool_.map(static_cast<int>(crops.size()), [&](int i) { return look(crops[i]); }));
  }

  /// Moves the crop onto the body for as long as that makes the network surer.
  [[nodiscard]] Sighting recentre(Sighting best) const {
    constexpr double kClearGain = 0.05;
    for (int i = 0; i < kMaxRecentrings; ++i) {
      const Sighting next = look(around(best.pose));
      const double gain = next.score - best.score;
      if (gain > 0) {
        best = next;
      }
      if (gain < kClearGain) {
        break;
      }
    }
    return best;
  }

  /// Joins the best of several looks at one body.
  [[nodiscard]] Sighting confirm(const Sighting& lead) const {
    const Crop crop = around(lead.pose);
    std::vector<Crop> crops;
    for (int variant = 1; variant < kVariants; ++variant) {
      crops.push_back(vary(crop, variant));
    }
    std::vector<Sighting> looks = look(crops);
    looks.push_back(lead);
    looks = best_first(std::move(looks));
    std::vector<Pose> poses(kVariantsJoined);
    std::transform(looks.begin(), looks.begin() + kVariantsJoined, poses.begin(),
                   std::mem_fn(&Sighting::pose));
    return sighting_of(consensus(poses, kAgreementPerCropHeight * crop.height), looks.front().crop);
  }

 private:
  [[nodiscard]] Sighting look(const Crop& crop) const {
    return sighting_of(estimator_.estimate(picture_, crop), crop);
  }

  [[nodiscard]] Crop around(const Pose& pose) const {
    Crop crop = crop_around(pose);
    crop.angle_rad = angle_rad_.value_or(crop.angle_rad);
    return crop;
  }

  const video::Picture& picture_;
  const Estimator& estimator_;
  system::WorkerPool& pool_;
  std::optional<double> angle_rad_;
};

}  // namespace

bool same_body(const Pose& a, const Pose& b) {
  constexpr double kNearTrunks = 0.4;
  // Each of one's joints then lies near some joint of the other, be it the wrong one.
  const auto lies_on = [](const Pose& pose, const Pose& other) {
    std::vector<double> gaps;
    for (const Joint joint : kLimbJoints) {
      double gap = std::numeric_limits<double>::infinity();
      for (const Keypoint& keypoint : other) {
        gap = std::fmin(gap, distance(pose[joint].position(), keypoint.position()));
      }
      gaps.push_back(gap);
    }
    return numeric::median(gaps) <
           kNearTrunks * std::min(spine_of(pose).length(), spine_of(other).length());
  };
  return lies_on(a, b) || lies_on(b, a);
}

std::vector<Sighting> find_bodies(const video::Picture& picture, const Estimator& estimator,
                                  const SearchOptions& options, system::WorkerPool& pool) {
  const Search search(picture, estimator, pool, options.angle_rad);
  std::vector<Sighting> bodies;
  // A body that was seen this well needs no second lead.
  constexpr double kSureScore = 0.55;
  const auto known = [&](const Sighting& lead, double min_score) {
    const auto is_lead = [&](const Pose& pose) { return same_body(pose, lead.pose); };
    return std::ranges::any_of(options.ignored, is_lead) ||
           std::ranges::any_of(bodies, [&](const Sighting& body) {
             return body.score >= min_score && is_lead(body.pose);
           });
  };

  int leads_left = options.tiles || options.near ? kMaxLeadsInTiles : kMaxLeads;
  for (const Sighting& first : search.look(first_crops(picture.size(), options))) {
    if (first.score < kMinLeadScore || leads_left-- == 0) {
      break;
    }
    if (known(first, kSureScore)) {
      leads_left += options.tiles ? 1 : 0;
      continue;
    }
    const Sighting lead = search.recentre(first);
    if (known(lead, lead.score)) {
      continue;
    }
    const Sighting body = search.confirm(lead);
    if (body.score >= kMinLeadScore && !known(body, body.score)) {
      std::erase_if(bodies, [&](const Sighting& old) { return same_body(old.pose, body.pose); });
      bodies.push_back(body);
    }
  }
  return best_first(std::move(bodies));
}

std::vector<Sighting> Estimator::search(const video::Picture& picture, const SearchOptions& options,
                                        system::WorkerPool& pool) const {
  return find_bodies(picture, *this, options, pool);
}

}  // namespace kinfant::tracking
