#include "tracking/tune/tune_network.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "core/version.h"
#include "deep_learning/onnx_model.h"
#include "kinfant/error.h"
#include "system/checksummed_file.h"
#include "system/sha256.h"
#include "tracking/adapt/adapt_network.h"
#include "tracking/adapt/augment.h"
#include "tracking/adapt/train_network.h"
#include "tracking/tune/examine.h"

namespace kinfant::tracking {
namespace {

constexpr std::uint64_t kTuningSeed = 3;
constexpr int kStepsPerCheckpoint = 50;
constexpr const char* kTuningTask = "Tuning the network";

/// Each runs from tuning on the tracker's own labels to tuning on a person's.
constexpr std::pair kLearningRates = {5e-5, 8e-5};
constexpr std::pair kSharesKept = {0.45, 1.0};  // See `part_way`.

/// Draws the looks to learn from. A group counts by the square root of its size, since its pictures
/// are much alike. Within one, the frames that a person corrected are up to half of the draws.
class Lottery {
 public:
  explicit Lottery(const std::vector<TuningGroup>& groups) {
    constexpr double kMostEmphasis = 10;
    constexpr double kWideWeight = 0.35;
    for (const TuningGroup& group : groups) {
      const auto corrected = std::ranges::count_if(group.looks, &LabelledLook::by_person);
      const double emphasis = std::clamp(
          1.0 * std::ssize(group.looks) / std::max<double>(corrected, 1) - 1, 1.0, kMostEmphasis);
      for (const LabelledLook& look : group.looks) {
        const double weight = (look.wide ? kWideWeight : 1) * (look.by_person ? emphasis : 1);
        ends_.push_back((ends_.empty() ? 0 : ends_.back()) +
                        weight / std::sqrt(group.looks.size()));
        looks_.push_back(&look);
        by_person_ += look.by_person ? weight / std::sqrt(group.looks.size()) : 0;
      }
    }
  }

  [[nodiscard]] const LabelledLook& draw(deep_learning::RandomDraws& random) const {
    const double drawn = ends_.back() / 2 + random.within(ends_.back() / 2);
    return *looks_[std::lower_bound(ends_.begin(), ends_.end() - 1, drawn) - ends_.begin()];
  }

  /// The share of the draws that have a person's labels.
  [[nodiscard]] double share_by_person() const { return by_person_ / ends_.back(); }

 private:
  std::vector<const LabelledLook*> looks_;
  std::vector<double> ends_;
  double by_person_ = 0;
};

std::vector<LabelledLook> tuning_batch(const Lottery& lottery, int step) {
  constexpr double kStrength = 1.3;
  constexpr int kBlurredInTen = 3;
  constexpr int kCoveredInTen = 3;
  std::vector<LabelledLook> batch;
  for (int i = 0; i < kTrainingBatch; ++i) {
    deep_learning::RandomDraws random(kTuningSeed, step, i);
    LabelledLook look = varied(lottery.draw(random), kStrength, random);
    look = random.below(10) < kBlurredInTen ? face_blurred(look, random) : look;
    batch.push_back(random.below(10) < kCoveredInTen ? partly_hidden(look, random) : look);
  }
  return batch;
}

/// Of all that decides the training.
std::string work_key(std::string_view model, const std::vector<TuningGroup>& groups, int steps) {
  std::string text = fmt::format("{} {} {}", version(), system::sha256(model), steps);
  for (const TuningGroup& group : groups) {
    for (const LabelledLook& look : group.looks) {
      text += system::sha256({look.rgb.ptr<char>(), look.rgb.total() * look.rgb.elemSize()});
      for (const JointLabel& label : look.joints) {
        text += fmt::format(" {} {} {} {}", label.position.x, label.position.y, label.weight,
                            label.hidden);
      }
    }
    text += '\n';
  }
  return system::sha256(text);
}

/// Holds the key of the work, and then the trainer's state, which starts with its count of steps.
class Checkpoint {
 public:
  Checkpoint(std::filesystem::path path, std::string key)
      : path_(std::move(path)), key_(std::move(key)) {}

  void save(const deep_learning::GraphTrainer& trainer) const {
    const std::vector<float> state = trainer.state();
    std::string bytes = key_;
    bytes.resize(key_.size() + state.size() * sizeof(float));
    std::memcpy(&bytes[key_.size()], state.data(), state.size() * sizeof(float));
    system::write_checksummed_file(path_, bytes);
  }

  /// Gives the number of steps that are done.
  int restore(deep_learning::GraphTrainer& trainer) const {
    const std::string bytes = system::read_checksummed_file(path_).value_or("");
    if (!bytes.starts_with(key_)) {
      return 0;
    }
    std::vector<float> state((bytes.size() - key_.size()) / sizeof(float));
    std::memcpy(state.data(), &bytes[key_.size()], state.size() * sizeof(float));
    trainer.restore(state);
    return static_cast<int>(state.front());
  }

 private:
  std::filesystem::path path_;
  std::string key_;
};

/// Part of the way from the starting weights to the learned ones (Wortsman et al. 2022). It keeps
/// most of the gain, and most of what the network knew of other infants and rooms.
deep_learning::GraphArrays part_way(deep_learning::GraphArrays learned, std::string_view model,
                                    double share) {
  const deep_learning::GraphArrays first = deep_learning::read_graph(model).arrays;
  for (auto& [name, array] : learned) {
    std::ranges::transform(first.at(name).reals, array.reals, array.reals.begin(),
                           [share](float from, float to) { return std::lerp(from, to, share); });
  }
  return learned;
}

deep_learning::GraphArrays trained(std::string_view model, const PoseNetwork& start,
                                   const std::vector<TuningGroup>& groups, int steps,
                                   const TuningOptions& options, const Progress& progress) {
  const Lottery lottery(groups);
  const auto by_labels = [&](std::pair<double, double> range) {
    return std::lerp(range.first, range.second, lottery.share_by_person());
  };
  NetworkTrainer trainer(model, start, groups.front().looks.front().rgb, options.threads);
  const Checkpoint checkpoint(options.checkpoint, work_key(model, groups, steps));
  int step = checkpoint.restore(trainer.graph());
  if (step > 0 && options.on_resume) {
    options.on_resume(step, steps);
  }
  const auto save = [&] {
    options.before_saving();
    checkpoint.save(trainer.graph());
  };
  try {
    while (step < steps) {
      report_progress(progress, kTuningTask, step, steps);
      trainer.learn(tuning_batch(lottery, step), by_labels(kLearningRates), step, steps);
      ++step;
      if (step % kStepsPerCheckpoint == 0 || step == steps) {
        save();
      }
    }
  } catch (const Interrupted&) {
    save();
    throw;
  }
  return part_way(trainer.graph().learned(), model, by_labels(kSharesKept));
}

std::vector<LabelledLook> close_looks_of(const std::vector<TuningGroup>& groups) {
  std::vector<LabelledLook> looks;
  for (const TuningGroup& group : groups) {
    std::ranges::remove_copy_if(group.looks, std::back_inserter(looks), &LabelledLook::wide);
  }
  return looks;
}

int default_steps(std::size_t groups) {
  return static_cast<int>(std::clamp(200 * std::cbrt(groups), 400.0, 1500.0));
}

}  // namespace

TunedNetwork tune_network(std::string_view model, const PoseNetwork& start,
                          const TuningSplit& split, TuningCard card, const TuningOptions& options,
                          const Progress& progress) {
  card.version = version();
  card.steps = options.steps > 0 ? options.steps : default_steps(split.training.size());
  const deep_learning::GraphArrays learned =
      trained(model, start, split.training, card.steps, options, progress);

  report_progress(progress, "Checking the network", 0, 0);
  const std::string raw = deep_learning::rewritten(model, learned, ScoreCalibration().properties());
  card.bias_px = bias_of(PoseNetwork(start, raw), close_looks_of(split.training), options.threads);
  const std::vector<LabelledLook> held_out = close_looks_of(split.held_out);
  const auto examine = [&](const PoseNetwork& network, int least) {
    return examine_held_out(network, held_out, least, options.threads);
  };
  const PoseNetwork tuned(start, raw, card.bias_px);
  // The threshold for a covered joint is a high centile, which a few dozen covers leave to chance.
  const ScoreCalibration calibration = strict_calibration_for(examine(tuned, kMostExamined));
  std::vector<Answer> answers = examine(tuned, kLeastExamined);
  for (Answer& answer : answers) {
    answer.score = calibration.apply(answer.score);
  }
  card.scores = held_out_scores(examine(start, kLeastExamined), answers);
  card.covered_reported = tells_hidden(calibration) ? covered_share_reported(answers) : 1;
  if (std::string why_not = why_refused(card); !why_not.empty()) {
    return {.card = std::move(card), .why_not = std::move(why_not)};
  }
  card.reliability = reliability_of(answers);
  std::map<std::string, std::string> properties = card.properties();
  properties.merge(calibration.properties());
  return {.card = std::move(card), .model = deep_learning::rewritten(raw, {}, properties)};
}

}  // namespace kinfant::tracking
