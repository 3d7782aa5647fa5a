#include "numeric/classifiers/svm.h"

#include <opencv2/ml.hpp>

#include <cmath>
#include <numeric>

#include "core/interrupt.h"

namespace kinfant::numeric {
namespace {

/// Gives a positive decision value to `label`, which OpenCV does for the lower of two responses.
cv::Ptr<cv::ml::SVM> train_machine(const TrainingRows& training, int label,
                                   const SvmOptions& options) {
  std::vector<int> responses;
  cv::Vec2d weights;
  cv::Vec2d counts;
  for (std::size_t r = 0; r < training.labels.size(); ++r) {
    const int side = responses.emplace_back(training.labels[r] == label ? 0 : 1);
    weights[side] += training.weights[r];
    ++counts[side];
  }
  constexpr int kMaxSteps = 1'000'000;
  constexpr double kTolerance = 1e-3;  // As in LIBSVM.
  cv::Ptr<cv::ml::SVM> machine = cv::ml::SVM::create();
  machine->setKernel(options.linear ? cv::ml::SVM::LINEAR : cv::ml::SVM::RBF);
  machine->setGamma(1.0 / training.rows.columns);
  machine->setC(1 / options.penalty);
  machine->setClassWeights(cv::Mat(cv::Vec2d(weights[0] / counts[0], weights[1] / counts[1])));
  machine->setTermCriteria(
      {cv::TermCriteria::COUNT | cv::TermCriteria::EPS, kMaxSteps, kTolerance});
  machine->train(cv::Mat(training.rows.values).reshape(1, training.rows.rows()), cv::ml::ROW_SAMPLE,
                 responses);
  return machine;
}

class SupportVectorMachine : public Classifier {
 public:
  SupportVectorMachine(const NamedArrays& arrays, ClassifierShape shape, bool linear)
      : linear_(linear),
        intercepts_(arrays.get<double>("intercepts", {shape.class_count})),
        classes_(arrays.get<std::int32_t>("vector_classes", {NamedArrays::kAny})) {
    const int count = static_cast<int>(classes_.size());
    weights_ = arrays.get<double>("vector_weights", {count});
    vectors_ = arrays.get<float>("vectors", {count, shape.feature_count});
    if (std::ranges::any_of(classes_, [&](int c) { return c < 0 || c >= shape.class_count; })) {
      throw input_error("a support vector belongs to no class");
    }
  }

  [[nodiscard]] std::vector<double> scores(std::span<const float> row) const override {
    std::vector<double> decisions(intercepts_.begin(), intercepts_.end());
    for (std::size_t v = 0; v < classes_.size(); ++v) {
      decisions[classes_[v]] += weights_[v] * kernel(row, &vectors_[v * row.size()]);
    }
    return softmax(std::move(decisions));
  }

 private:
  [[nodiscard]] double kernel(std::span<const float> row, const float* vector) const {
    if (linear_) {
      return std::inner_product(row.begin(), row.end(), vector, 0.0);
    }
    const double squared =
        std::transform_reduce(row.begin(), row.end(), vector, 0.0, std::plus(),
                              [](double a, double b) { return (a - b) * (a - b); });
    return std::exp(-squared / static_cast<double>(row.size()));
  }

  bool linear_;
  std::span<const double> intercepts_;
  std::span<const std::int32_t> classes_;
  std::span<const double> weights_;
  std::span<const float> vectors_;
};

}  // namespace

NamedArrays fit_svm(const TrainingRows& training, const SvmOptions& options) {
  Matrix<float> vectors{.columns = training.rows.columns};
  std::vector<double> weights;
  std::vector<std::int32_t> classes;
  std::vector<double> intercepts(training.class_count);
  for (int label = training.class_count == 2 ? 1 : 0; label < training.class_count; ++label) {
    throw_if_interrupted();
    const cv::Ptr<cv::ml::SVM> machine = train_machine(training, label, options);
    const cv::Mat support = machine->getSupportVectors();  // Merged into one if linear.
    cv::Mat alphas;
    cv::Mat indices;
    intercepts[label] = -machine->getDecisionFunction(0, alphas, indices);
    for (int v = 0; v < static_cast<int>(indices.total()); ++v) {
      vectors.append(std::span(support.ptr<float>(indices.at<int>(v)), vectors.columns));
      weights.push_back(alphas.at<double>(v));
      classes.push_back(label);
    }
  }
  NamedArrays arrays;
  arrays.add("vectors", Array{{vectors.rows(), vectors.columns}, std::move(vectors.values)});
  arrays.add("vector_weights", std::move(weights));
  arrays.add("vector_classes", std::move(classes));
  arrays.add("intercepts", std::move(intercepts));
  return arrays;
}

std::unique_ptr<Classifier> load_svm(const NamedArrays& arrays, ClassifierShape shape,
                                     const SvmOptions& options) {
  return std::make_unique<SupportVectorMachine>(arrays, shape, options.linear);
}

}  // namespace kinfant::numeric
