#include "evaluation/site_control.h"

#include <cmath>
#include <map>
#include <numeric>

#include "evaluation/controls.h"
#include "methods/balance.h"

namespace kinfant::evaluation {
namespace {

constexpr const char* kWeights = "weights";  // A row for each site, a column for each class.

std::size_t site_in(const methods::Features& features) {
  return static_cast<std::size_t>(features.values.values[0]);
}

class SitePredictor : public methods::Predictor {
 public:
  SitePredictor(std::span<const double> weights, int class_count)
      : weights_(weights), class_count_(class_count) {}

  [[nodiscard]] methods::Prediction predict(
      const methods::Features& features,
      const methods::PredictOptions& /*options*/) const override {
    constexpr double kSteps = 1e9;  // Else rounding errors would rank equal shares.
    const std::span<const double> own =
        weights_.subspan(site_in(features) * class_count_, class_count_);
    const double total = std::reduce(own.begin(), own.end());
    methods::Prediction prediction;
    for (const double weight : own) {
      prediction.class_scores.push_back(std::round(kSteps * weight / total) / kSteps);
    }
    return prediction;
  }

 private:
  std::span<const double> weights_;
  int class_count_;
};

class SiteControl : public methods::Learner {
 public:
  explicit SiteControl(int site_count) : site_count_(site_count) {}

  [[nodiscard]] std::vector<methods::FeatureInfo> feature_infos() const override {
    return {{"site_number"}};
  }

  [[nodiscard]] methods::Features extract(
      const methods::AssessedRecording& /*recording*/) const override {
    return {.why_empty = "Only a study's sheet gives the site."};
  }

  [[nodiscard]] NamedArrays fit(std::span<const methods::Example> examples,
                                const methods::FitOptions& options) const override {
    constexpr double kPrior = 0.5;  // Jeffreys', in infants of each class.
    std::vector<double> sums(static_cast<std::size_t>(site_count_) * options.class_count, kPrior);
    const std::vector<double> weights = methods::balanced_weights(examples, options.class_count);
    for (std::size_t i = 0; i < examples.size(); ++i) {
      sums[site_in(*examples[i].features) * options.class_count + examples[i].label] += weights[i];
    }
    NamedArrays arrays;
    arrays.add(kWeights, Array{{site_count_, options.class_count}, std::move(sums)});
    return arrays;
  }

  [[nodiscard]] std::unique_ptr<methods::Predictor> load(const NamedArrays& arrays,
                                                         int class_count) const override {
    return std::make_unique<SitePredictor>(arrays.get<double>(kWeights, {site_count_, class_count}),
                                           class_count);
  }

 private:
  int site_count_;
};

}  // namespace

methods::ExampleSet with_site_control(methods::ExampleSet examples) {
  static const methods::MethodInfo info{.name = std::string(kSiteControl.name),
                                        .summary = "The classes' shares at the recording's site"};
  std::map<std::string, int> numbers;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    numbers[recording.site] = 0;
  }
  if (numbers.size() == numbers.count("")) {
    return examples;
  }
  for (int next = 0; auto& [site, number] : numbers) {
    number = next++;
  }
  for (methods::LabelledRecording& recording : examples.recordings) {
    recording.features.push_back({.values = {1, {static_cast<float>(numbers.at(recording.site))}}});
  }
  examples.methods.push_back(
      {.choice = {.info = &info, .settings = methods::Settings({}, {}), .required = false},
       .method = std::make_shared<SiteControl>(static_cast<int>(numbers.size()))});
  return examples;
}

}  // namespace kinfant::evaluation
