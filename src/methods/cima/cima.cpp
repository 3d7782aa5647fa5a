#include <algorithm>

#include "methods/cima/period_features.h"
#include "methods/cima/selection.h"
#include "methods/classified/classified_method.h"
#include "methods/method_table.h"
#include "numeric/classifiers/classifier.h"

namespace kinfant::methods {
namespace {

// Of two classes only the second needs one. More are each set against the rest.
int discriminant_count(int class_count) { return class_count == 2 ? 1 : class_count; }

class CimaPredictor : public Predictor {
 public:
  CimaPredictor(const NamedArrays& arrays, int class_count)
      : infos_(period_feature_infos()), class_count_(class_count) {
    const int features = static_cast<int>(infos_.size());
    const int discriminants = discriminant_count(class_count);
    means_ = arrays.get<double>("feature_means", {features});
    weights_ = arrays.get<double>("weights", {discriminants, features});
    biases_ = arrays.get<double>("biases", {discriminants});
  }

  [[nodiscard]] Prediction predict(const Features& features,
                                   const PredictOptions& options) const override {
    const numeric::Matrix<float> rows = centred(features.values);
    Prediction prediction;
    std::vector<double> votes(class_count_);
    for (int row = 0; row < rows.rows(); ++row) {
      std::vector<double> scores = period_scores(rows.row(row));
      ++votes[std::ranges::max_element(scores) - scores.begin()];
      prediction.windows.push_back({features.windows[row], std::move(scores)});
    }
    const auto top = std::ranges::max_element(votes) - votes.begin();
    prediction.class_scores = numeric::as_shares(std::move(votes));
    if (options.explain) {
      // The share of periods moves in steps, so the mean of their scores is explained in its place.
      prediction.limb_weights =
          limb_weights(rows, infos_, [&](const numeric::Matrix<float>& segment) {
            double sum = 0;
            for (int row = 0; row < segment.rows(); ++row) {
              sum += period_scores(segment.row(row))[top];
            }
            return sum / segment.rows();
          });
    }
    return prediction;
  }

 private:
  /// What is missing becomes 0, the training mean.
  [[nodiscard]] numeric::Matrix<float> centred(numeric::Matrix<float> rows) const {
    for (std::size_t i = 0; i < rows.values.size(); ++i) {
      float& value = rows.values[i];
      value = std::isfinite(value) ? static_cast<float>(value - means_[i % means_.size()]) : 0;
    }
    return rows;
  }

  [[nodiscard]] std::vector<double> period_scores(std::span<const float> row) const {
    // A damaged model's weights could overflow.
    constexpr double kLimit = 1e30;
    std::vector<double> logits(class_count_ - biases_.size());
    for (std::size_t k = 0; k < biases_.size(); ++k) {
      double sum = biases_[k];
      for (std::size_t i = 0; i < row.size(); ++i) {
        sum += weights_[k * row.size() + i] * row[i];
      }
      logits.push_back(std::fmin(std::fmax(sum, -kLimit), kLimit));
    }
    return numeric::softmax(std::move(logits));
  }

  std::vector<FeatureInfo> infos_;
  int class_count_;
  std::span<const double> means_;
  std::span<const double> weights_;
  std::span<const double> biases_;
};

class Cima : public Learner {
 public:
  Cima(const Settings& settings, const Inputs& inputs)
      : signal_{.fixed_camera = settings.is_on("fixed_camera"),
                .low_pass = settings.is_on("low_pass")},
        selection_{.components = settings.integer("components"),
                   .inner_folds = settings.integer("inner_folds"),
                   .min_features = settings.integer("min_features")} {
    std::ranges::set_intersection(inputs.joints, kHeadJoints,
                                  std::back_inserter(signal_.head_joints));
  }

  [[nodiscard]] std::vector<FeatureInfo> feature_infos() const override {
    return period_feature_infos();
  }

  [[nodiscard]] Features extract(const AssessedRecording& recording) const override {
    SegmentSignal signal = segment_signal(recording, signal_);
    std::erase_if(signal.periods, [](const Period& period) {
      return (period.seen >> kFirstLimbSegment).count() < 3;
    });
    if (signal.periods.empty()) {
      return {.why_empty = "It needs five usable seconds on end in which three limbs are tracked."};
    }
    for (int segment = kFirstLimbSegment; segment < kSegmentCount; ++segment) {
      const auto seen = [segment](const Period& period) { return period.seen[segment]; };
      if (2 * std::ranges::count_if(signal.periods, seen) < std::ssize(signal.periods)) {
        return {.why_empty = fmt::format("It needs the {}, which is lost for over a second in most "
                                         "of the usable five-second periods.",
                                         segment_in_words(segment))};
      }
    }
    Features features{.values = period_features(signal)};
    for (const Period& period : signal.periods) {
      features.windows.push_back(period.stretch);
    }
    return features;
  }

  [[nodiscard]] NamedArrays fit(std::span<const Example> examples,
                                const FitOptions& options) const override {
    const int count = discriminant_count(options.class_count);
    std::vector<double> means;
    std::vector<double> weights;
    std::vector<double> biases;
    for (int label = options.class_count - count; label < options.class_count; ++label) {
      numeric::Discriminant fitted = select_and_fit(examples, label, selection_, options);
      means = std::move(fitted.centres);
      weights.insert(weights.end(), fitted.weights.begin(), fitted.weights.end());
      biases.push_back(fitted.bias);
    }
    NamedArrays arrays;
    arrays.add("weights", {{count, static_cast<int>(means.size())}, std::move(weights)});
    arrays.add("biases", std::move(biases));
    arrays.add("feature_means", std::move(means));
    return arrays;
  }

  [[nodiscard]] std::unique_ptr<Predictor> load(const NamedArrays& arrays,
                                                int class_count) const override {
    return std::make_unique<CimaPredictor>(arrays, class_count);
  }

 private:
  SegmentSignalOptions signal_;
  SelectionOptions selection_;
};

// Recordings of six body segments offer only the head, which is also a joint's name.
Inputs joints_of_segments(const Settings& /*settings*/, const Inputs& offered) {
  Inputs inputs{.joints = offered.joints};
  std::erase(inputs.joints, Joint::kNeck);
  return inputs;
}

}  // namespace

MethodInfo cima_method() {
  const SelectionOptions defaults;
  return {
      .name = "cima",
      .summary = "CIMA (Ihlen et al. 2020): modes of six body parts' movement, PLS and LDA",
      .revision = 2,
      .settings = {integer_setting("components", defaults.components, 1, 20, "PLS components"),
                   integer_setting("inner_folds", defaults.inner_folds, 1, 20,
                                   "Folds that choose how many features to keep; 1 keeps all"),
                   integer_setting("min_features", defaults.min_features, 1, 990,
                                   "Fewest features to keep"),
                   switch_setting(
                       "low_pass", true,
                       "Filter out what is faster than 6 Hz, so that the frame rate matters less"),
                   switch_setting("fixed_camera", false,
                                  "Count the trunk's movement in the picture as the infant's")},
      .classifier = "pls-lda",
      .depends_on_length = true,
      .inputs = joints_of_segments,
      .make = make<Cima>};
}

}  // namespace kinfant::methods
