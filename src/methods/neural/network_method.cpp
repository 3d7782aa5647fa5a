#include "methods/neural/network_method.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "core/interrupt.h"
#include "core/version.h"
#include "methods/balance.h"
#include "methods/neural/network_predictor.h"
#include "methods/neural/sufficiency.h"
#include "system/sha256.h"

namespace kinfant::methods {
namespace {

constexpr std::string_view kCurveName = "training_curve";
constexpr std::string_view kContrastsName = "input.contrasts";

std::vector<float> read_weights(const NamedArrays& arrays,
                                const deep_learning::Architecture& architecture) {
  std::vector<float> weights;
  for (const deep_learning::WeightSpec& spec : deep_learning::weight_specs(architecture)) {
    const std::span values = arrays.get<float>(spec.name, spec.shape);
    if (spec.name.ends_with(".variance") && std::ranges::min(values) < 0) {
      throw input_error("the array '{}' has a negative variance", spec.name);
    }
    weights.insert(weights.end(), values.begin(), values.end());
  }
  return weights;
}

std::vector<TrainingEpoch> read_curve(const NamedArrays& arrays, int epochs) {
  const std::span values = arrays.get<double>(kCurveName, {epochs, 2});
  std::vector<TrainingEpoch> curve(epochs);
  for (int epoch = 0; epoch < epochs; ++epoch) {
    curve[epoch] = {values[2 * epoch], values[2 * epoch + 1]};
  }
  return curve;
}

/// Of what `values_of` makes of the examples' rows, each recording counting the same.
PeriodicMoments moments_over(std::span<const Example> examples, int period, const auto& values_of) {
  constexpr int kEnoughRows = 100;
  PeriodicMoments moments(period);
  for (const Example& example : examples) {
    throw_if_interrupted();
    const numeric::Matrix<float>& rows = example.features->values;
    const int count = std::min(rows.rows(), kEnoughRows);
    for (int i = 0; i < count; ++i) {
      moments.add(values_of(rows.row(i * rows.rows() / count)), 1.0 / count);
    }
  }
  return moments;
}

}  // namespace

Features NetworkMethod::extract(const AssessedRecording& recording) const {
  std::string why = why_too_slow(recording);
  return why.empty() ? rows_of(recording) : Features{.why_empty = std::move(why)};
}

NamedArrays NetworkMethod::fit(std::span<const Example> examples, const FitOptions& options) const {
  deep_learning::TrainingSet set{.weights = balanced_weights(examples, options.class_count)};
  const double mean_weight = std::reduce(set.weights.begin(), set.weights.end()) / examples.size();
  for (std::size_t i = 0; i < examples.size(); ++i) {
    set.labels.push_back(examples[i].label);
    set.weights[i] /= mean_weight;
  }
  const InputScaling scaling = fit_scaling(examples);
  set.draw = [&](int recording, deep_learning::RandomDraws& random) {
    return scaling.apply(input_of(draw_row(*examples[recording].features, random)));
  };
  const deep_learning::Architecture network = architecture(options.class_count);
  deep_learning::TrainedNetwork trained =
      deep_learning::train_network(network, schedule(), set,
                                   {.seed = options.seed,
                                    .threads = options.threads,
                                    .on_cuda = options.network.device == Device::kCuda,
                                    .checkpoint = checkpoint_of(examples, options),
                                    .progress = options.progress});

  NamedArrays arrays = weight_arrays(deep_learning::weight_specs(network), trained.weights);
  arrays.add(std::string(kCurveName), {{schedule().epochs, 2}, std::move(trained.curve)});
  add_scaling(scaling, arrays);
  arrays.add(std::string(kContrastsName), {{options.class_count, summary_size(contrast(), network)},
                                           contrasts_of(examples, options.class_count)});
  return arrays;
}

std::unique_ptr<Predictor> NetworkMethod::load(const NamedArrays& arrays, int class_count) const {
  LearnedNetwork network{.architecture = architecture(class_count)};
  const std::vector<float> weights = read_weights(arrays, network.architecture);
  network.scaling = read_scaling(arrays, network.architecture.input_size());
  const int period = summary_size(contrast(), network.architecture);
  const std::span contrasts = arrays.get<float>(kContrastsName, {class_count, period});
  network.contrasts = {period, {contrasts.begin(), contrasts.end()}};
  network.curve = read_curve(arrays, schedule().epochs);
  return make_network_predictor(*this, std::move(network), weights);
}

double NetworkMethod::fit_bytes() const {
  constexpr double kWeightCopies = 16;  // Adam's moments, gradients, and a checkpoint on its way.
  constexpr double kActivationBytes = 100e6;
  double bytes = kActivationBytes;
  for (const deep_learning::WeightSpec& spec : deep_learning::weight_specs(architecture(2))) {
    bytes += kWeightCopies * spec.size() * sizeof(float);
  }
  return bytes;
}

PeriodicMoments NetworkMethod::moments_of(std::span<const Example> examples, int period) const {
  return moments_over(examples, period,
                      [this](std::span<const float> row) { return input_of(row); });
}

InputScaling NetworkMethod::scaling_by_joint(std::span<const Example> examples) const {
  const PeriodicMoments moments = moments_of(examples, 2 * graph_.size());
  return {moments.means(), as_scales(moments.deviations())};
}

std::vector<float> NetworkMethod::contrasts_of(std::span<const Example> examples,
                                               int class_count) const {
  const int size = summary_size(contrast(), architecture(class_count));
  const auto summary = [&](std::span<const float> row) {
    return summary_of(contrast(), input_of(row), size);
  };
  numeric::Matrix<float> contrasts;
  for (int label = 0; label < class_count; ++label) {
    std::vector<Example> others;
    std::ranges::copy_if(examples, std::back_inserter(others),
                         [label](const Example& example) { return example.label != label; });
    contrasts.append(moments_over(others, size, summary).means());
  }
  return std::move(contrasts.values);
}

std::filesystem::path NetworkMethod::checkpoint_of(std::span<const Example> examples,
                                                   const FitOptions& options) const {
  if (options.network.checkpoints.empty()) {
    return {};
  }
  std::string all = fmt::format("{} {} {} {} {}", version(), settings_.in_effect(), options.seed,
                                options.class_count, static_cast<int>(options.network.device));
  all += deep_learning::bytes_of(graph_.joints);
  all += deep_learning::bytes_of(bands());  // The candidates of a search have the same settings.
  for (const Example& example : examples) {
    all += fmt::format("{} {} {} {}\n", example.label, example.infant,
                       system::sha256(deep_learning::bytes_of(example.features->values.values)),
                       system::sha256(deep_learning::bytes_of(example.features->windows)));
  }
  return options.network.checkpoints / (system::sha256(all) + ".checkpoint");
}

NamedArrays weight_arrays(std::span<const deep_learning::WeightSpec> specs,
                          std::span<const float> weights) {
  NamedArrays arrays;
  for (const deep_learning::WeightSpec& spec : specs) {
    const std::span own = weights.first(spec.size());
    arrays.add(spec.name, {spec.shape, std::vector(own.begin(), own.end())});
    weights = weights.subspan(own.size());
  }
  return arrays;
}

std::vector<SettingSpec> schedule_settings(const deep_learning::TrainingSchedule& defaults) {
  const double least_rate = std::min(defaults.learning_rate, 1e-6);
  return {
      integer_setting("epochs", defaults.epochs, 1, 5000, "Passes over the recordings"),
      integer_setting("batch_size", defaults.batch_size, 1, 256, "Most inputs in a step"),
      number_setting("learning_rate", defaults.learning_rate, least_rate, 1000,
                     "Rate at the start"),
      number_setting("dropout", defaults.dropout, 0, 0.9, "Share of values dropped in training")};
}

deep_learning::TrainingSchedule read_schedule(const Settings& settings,
                                              deep_learning::TrainingSchedule defaults) {
  defaults.epochs = settings.integer("epochs");
  defaults.batch_size = settings.integer("batch_size");
  defaults.learning_rate = settings.number("learning_rate");
  defaults.dropout = settings.number("dropout");
  return defaults;
}

}  // namespace kinfant::methods
