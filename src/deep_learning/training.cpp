#include "deep_learning/training.h"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstring>
#include <numbers>

#include "core/error.h"
#include "core/interrupt.h"
#include "deep_learning/module.h"
#include "numeric/shuffle.h"
#include "system/checksummed_file.h"

// A file holds the step count, the curve and the state, then the SHA-256 of those.

namespace kinfant::deep_learning {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kCheckpointPeriod = std::chrono::seconds(60);

/// An epoch's loss may be this many times that of guessing. A sound one starts near 1 and falls.
constexpr double kMaxLossOverChance = 20;

// Independent uses of the one seed. Dropout has the streams from 1 on, with parts of its own.
constexpr std::uint64_t kWeightStream = 0;
constexpr std::uint64_t kInputPart = 1U << 31;

InputError divergence(int epoch, const TrainingSchedule& schedule) {
  return input_error(
      "The network's training diverged in epoch {} of {}: its loss grew out of bounds. Try "
      "`settings` "
      "learning_rate={:.2g}.",
      epoch + 1, schedule.epochs, std::min(schedule.learning_rate / 10, 1e-3));
}

/// A training whose every step is decided by the seed and the step's number.
class Training {
 public:
  Training(const Architecture& architecture, const TrainingSchedule& schedule,
           const TrainingSet& set, const TrainingOptions& options)
      : schedule_(schedule),
        set_(set),
        options_(options),
        class_count_(architecture.class_count),
        specs_(weight_specs(architecture)),
        epoch_size_(static_cast<int>(set.labels.size()) * schedule.draws),
        epoch_steps_((epoch_size_ + schedule.batch_size - 1) / schedule.batch_size),
        curve_(2 * schedule.epochs) {
    std::vector<float> state = initial_weights(specs_, options.seed);
    weight_count_ = state.size();
    if (auto saved = read_checkpoint(options.checkpoint, curve_.size(), 3 * weight_count_);
        saved && saved->steps_done > 0 && saved->steps_done <= step_count()) {
      steps_done_ = saved->steps_done;
      curve_ = std::move(saved->curve);
      state = std::move(saved->state);
    }
    network_ = torch_engine().make(architecture, specs_, state, options.on_cuda);
  }

  TrainedNetwork run() {
    try {
      for (Clock::time_point saved = Clock::now(); steps_done_ < step_count(); ++steps_done_) {
        report_progress(options_.progress, "Training the network", steps_done_, step_count());
        if (Clock::now() - saved > kCheckpointPeriod) {
          save();
          saved = Clock::now();
        }
        take_step();
      }
    } catch (const Interrupted&) {
      save();
      throw;
    }
    save();
    measure_norms();
    std::vector<float> weights = network_->state();
    weights.resize(weight_count_);
    if (!std::ranges::all_of(weights, [](float weight) { return std::isfinite(weight); })) {
      throw divergence(schedule_.epochs - 1, schedule_);
    }
    return {std::move(weights), curve_};
  }

 private:
  [[nodiscard]] int step_count() const { return schedule_.epochs * epoch_steps_; }

  [[nodiscard]] TrainingBatch batch_of(int step) const {
    const std::vector<int> order =
        numeric::shuffled_indices(epoch_size_, options_.seed, step / epoch_steps_);
    const std::int64_t place = step % epoch_steps_;
    RandomDraws random(options_.seed, step, kInputPart);
    TrainingBatch batch;
    for (auto i = place * epoch_size_ / epoch_steps_; i < (place + 1) * epoch_size_ / epoch_steps_;
         ++i) {
      const int recording = order[i] / schedule_.draws;
      std::ranges::copy(set_.draw(recording, random), std::back_inserter(batch.inputs));
      batch.labels.push_back(set_.labels[recording]);
      batch.weights.push_back(static_cast<float>(set_.weights[recording]));
    }
    return batch;
  }

  void take_step() {
    const int epoch = steps_done_ / epoch_steps_;
    const TrainingBatch batch = batch_of(steps_done_);
    const StepOutcome outcome = network_->step(batch, {.number = steps_done_ + 1,
                                                       .learning_rate = schedule_.rate_in(epoch),
                                                       .weight_decay = schedule_.weight_decay,
                                                       .decoupled_decay = schedule_.decoupled_decay,
                                                       .dropout = schedule_.dropout,
                                                       .seed = options_.seed,
                                                       .threads = options_.threads});
    double& loss = curve_[2 * epoch];
    double& accuracy = curve_[2 * epoch + 1];
    for (std::size_t i = 0; i < batch.labels.size(); ++i) {
      const auto logits = std::span(outcome.logits).subspan(i * class_count_, class_count_);
      const bool right = std::ranges::max_element(logits) - logits.begin() == batch.labels[i];
      loss += outcome.loss / epoch_size_;
      accuracy = std::min(accuracy + (right ? batch.weights[i] / epoch_size_ : 0), 1.0);
    }
    if (!(loss < kMaxLossOverChance * std::log(class_count_))) {
      throw divergence(epoch, schedule_);
    }
  }

  /// A running mean kept while training would lag behind the weights, hold the noise of dropout
  /// and lean to the last few infants. So the finished network sees further batches instead.
  void measure_norms() {
    constexpr int kLeastBatches = 8;
    if (std::ranges::all_of(specs_, &WeightSpec::learned)) {
      return;
    }
    const int epochs = (kLeastBatches + epoch_steps_ - 1) / epoch_steps_;
    for (int i = 0; i < epochs * epoch_steps_; ++i) {
      throw_if_interrupted();
      network_->measure_norms(batch_of(step_count() + i).inputs, 1.0 / (i + 1));
    }
  }

  void save() const {
    if (!options_.checkpoint.empty() && steps_done_ > 0) {
      write_checkpoint(options_.checkpoint, {steps_done_, curve_, network_->state()});
    }
  }

  const TrainingSchedule& schedule_;
  const TrainingSet& set_;
  const TrainingOptions& options_;
  int class_count_;
  std::vector<WeightSpec> specs_;
  int epoch_size_;
  int epoch_steps_;
  std::vector<double> curve_;
  std::size_t weight_count_ = 0;
  int steps_done_ = 0;
  std::unique_ptr<TorchNetwork> network_;
};

}  // namespace

void write_checkpoint(const std::filesystem::path& path, const Checkpoint& checkpoint) {
  std::string bytes(bytes_of(std::vector{checkpoint.steps_done}));
  bytes += bytes_of(checkpoint.curve);
  bytes += bytes_of(checkpoint.state);
  system::write_checksummed_file(path, bytes);
}

std::optional<Checkpoint> read_checkpoint(const std::filesystem::path& path, std::size_t curve_size,
                                          std::size_t state_size) {
  const std::size_t curve_bytes = curve_size * sizeof(double);
  const std::size_t state_bytes = state_size * sizeof(float);
  const std::optional<std::string> bytes = system::read_checksummed_file(path);
  if (!bytes || bytes->size() != sizeof(int) + curve_bytes + state_bytes) {
    return std::nullopt;
  }
  Checkpoint checkpoint{.curve = std::vector<double>(curve_size),
                        .state = std::vector<float>(state_size)};
  std::memcpy(&checkpoint.steps_done, bytes->data(), sizeof(int));
  std::memcpy(checkpoint.curve.data(), bytes->data() + sizeof(int), curve_bytes);
  std::memcpy(checkpoint.state.data(), bytes->data() + sizeof(int) + curve_bytes, state_bytes);
  return checkpoint;
}

double TrainingSchedule::rate_in(int epoch) const {
  if (decay_epochs == 0) {
    return learning_rate * (1 + std::cos(std::numbers::pi * epoch / epochs)) / 2;
  }
  const int decays = epoch / decay_epochs;
  return learning_rate * std::pow(0.1, decays);
}

std::vector<float> initial_weights(std::span<const WeightSpec> specs, std::uint64_t seed) {
  RandomDraws random(seed, kWeightStream);
  std::vector<float> weights;
  for (const WeightSpec& spec : specs) {
    std::generate_n(std::back_inserter(weights), spec.size(),
                    [&] { return static_cast<float>(spec.centre + random.within(spec.spread)); });
  }
  return weights;
}

TrainedNetwork train_network(const Architecture& architecture, const TrainingSchedule& schedule,
                             const TrainingSet& set, const TrainingOptions& options) {
  if (options.on_cuda) {
    require_cuda();
  }
  return Training(architecture, schedule, set, options).run();
}

}  // namespace kinfant::deep_learning
