#include "numeric/classifiers/linear.h"

#include <Eigen/Cholesky>
#include <Eigen/QR>
#include <numeric>

#include "core/interrupt.h"

namespace kinfant::numeric {
namespace {

using Eigen::MatrixXd;
using Eigen::VectorXd;

/// Both classifiers' coefficients are combinations of the rows. With more features than rows they
/// are therefore found in an orthonormal basis of those, which gives the same result sooner.
struct Design {
  MatrixXd columns;  // The rows as columns, above a last row of ones for the intercept.
  MatrixXd basis;    // Features x rows, or empty if the columns hold the features themselves.

  /// From coefficients for `columns` to those for the features.
  [[nodiscard]] MatrixXd for_features(const MatrixXd& coefficients) const {
    if (basis.size() == 0) {
      return coefficients;
    }
    MatrixXd full(basis.rows() + 1, coefficients.cols());
    full << basis * coefficients.topRows(basis.cols()), coefficients.bottomRows(1);
    return full;
  }
};

Design design_of(const Matrix<float>& rows) {
  const int count = rows.rows();
  Design design{.columns = MatrixXd::Ones(rows.columns + 1, count)};
  for (int r = 0; r < count; ++r) {
    std::ranges::copy(rows.row(r), design.columns.col(r).data());
  }
  if (rows.columns > count) {
    const Eigen::HouseholderQR<MatrixXd> factors(design.columns.topRows(rows.columns));
    design.basis = factors.householderQ() * MatrixXd::Identity(rows.columns, count);
    design.columns = MatrixXd::Ones(count + 1, count);
    design.columns.topRows(count) =
        factors.matrixQR().topRows(count).triangularView<Eigen::Upper>();
  }
  return design;
}

/// The weighted sum of the columns' outer products, in the lower triangle.
MatrixXd scatter(const MatrixXd& columns, const VectorXd& weights) {
  constexpr Eigen::Index kBlock = 256;  // Bounds the size of the scaled copy.
  MatrixXd sum = MatrixXd::Zero(columns.rows(), columns.rows());
  for (Eigen::Index first = 0; first < columns.cols(); first += kBlock) {
    const Eigen::Index count = std::min(kBlock, columns.cols() - first);
    const MatrixXd scaled =
        columns.middleCols(first, count) * weights.segment(first, count).cwiseSqrt().asDiagonal();
    sum.selfadjointView<Eigen::Lower>().rankUpdate(scaled);
  }
  return sum;
}

/// Newton's method, with the step halved until the loss falls. `signs` are 1 or -1.
VectorXd solve_logistic(const MatrixXd& design, const VectorXd& signs, const VectorXd& weights,
                        double penalty) {
  constexpr int kMaxSteps = 100;
  constexpr double kTolerance = 1e-12;  // Of the expected gain, as a share of the loss.
  VectorXd penalties = VectorXd::Constant(design.rows(), penalty);
  penalties[design.rows() - 1] = 0;
  const auto margins_at = [&](const VectorXd& at) -> VectorXd {
    return signs.cwiseProduct(design.transpose() * at);
  };
  const auto loss_at = [&](const VectorXd& at) {
    const auto log_loss = [](double m) {
      return std::max(-m, 0.0) + std::log1p(std::exp(-std::abs(m)));
    };
    return weights.dot(margins_at(at).unaryExpr(log_loss)) + penalties.dot(at.cwiseAbs2()) / 2;
  };

  VectorXd coefficients = VectorXd::Zero(design.rows());
  for (int i = 0; i < kMaxSteps; ++i) {
    throw_if_interrupted();
    const VectorXd misses =
        margins_at(coefficients).unaryExpr([](double m) { return 1 / (1 + std::exp(m)); });
    const VectorXd pulls = weights.cwiseProduct(misses);
    const VectorXd descent =
        design * pulls.cwiseProduct(signs).eval() - penalties.cwiseProduct(coefficients);
    MatrixXd curvature = scatter(design, pulls - pulls.cwiseProduct(misses));
    curvature.diagonal() += penalties;
    VectorXd step = curvature.ldlt().solve(descent);
    const double loss = loss_at(coefficients);
    if (!(step.dot(descent) > kTolerance * loss)) {
      break;
    }
    while (loss_at(coefficients + step) > loss) {
      step /= 2;
    }
    coefficients += step;
  }
  return coefficients;
}

/// `coefficients` has a column for each class, which ends with its intercept.
NamedArrays linear_arrays(const MatrixXd& coefficients) {
  NamedArrays arrays;
  arrays.add(
      "coefficients",
      Array{{static_cast<int>(coefficients.cols()), static_cast<int>(coefficients.rows())},
            std::vector<double>(coefficients.data(), coefficients.data() + coefficients.size())});
  return arrays;
}

class LinearClassifier : public Classifier {
 public:
  explicit LinearClassifier(std::span<const double> coefficients) : coefficients_(coefficients) {}

  [[nodiscard]] std::vector<double> scores(std::span<const float> row) const override {
    std::vector<double> logits;
    for (auto rest = coefficients_; !rest.empty(); rest = rest.subspan(row.size() + 1)) {
      logits.push_back(std::inner_product(row.begin(), row.end(), rest.begin(), rest[row.size()]));
    }
    return softmax(std::move(logits));
  }

 private:
  std::span<const double> coefficients_;
};

}  // namespace

NamedArrays fit_logistic(const TrainingRows& training, double penalty) {
  const Design design = design_of(training.rows);
  const VectorXd weights = VectorXd::Map(training.weights.data(), design.columns.cols());
  MatrixXd coefficients = MatrixXd::Zero(design.columns.rows(), training.class_count);
  for (int label = training.class_count == 2 ? 1 : 0; label < training.class_count; ++label) {
    VectorXd signs(weights.size());
    std::ranges::transform(training.labels, signs.data(),
                           [label](int own) { return own == label ? 1.0 : -1.0; });
    coefficients.col(label) = solve_logistic(design.columns, signs, weights, penalty);
  }
  return linear_arrays(design.for_features(coefficients));
}

NamedArrays fit_lda(const TrainingRows& training, double shrinkage) {
  Design design = design_of(training.rows);
  MatrixXd rows = std::move(design.columns);
  const Eigen::Index size = rows.rows() - 1;
  VectorXd weights = VectorXd::Map(training.weights.data(), rows.cols());
  weights /= weights.sum();

  MatrixXd means = MatrixXd::Zero(size + 1, training.class_count);
  for (int r = 0; r < rows.cols(); ++r) {
    means.col(training.labels[r]) += weights[r] * rows.col(r);
  }
  const VectorXd priors = means.row(size);  // The row of ones has summed the weights.
  means *= priors.cwiseInverse().asDiagonal();
  for (int r = 0; r < rows.cols(); ++r) {
    rows.col(r) -= means.col(training.labels[r]);
  }
  MatrixXd covariance = scatter(rows, weights).topLeftCorner(size, size);
  constexpr double kLeastVariance = 1e-9;  // For classes whose rows are all alike.
  const double sphere = std::max(covariance.trace() / training.rows.columns, kLeastVariance);
  covariance *= 1 - shrinkage;
  covariance.diagonal().array() += shrinkage * sphere;

  const Eigen::LDLT<MatrixXd> solver(covariance);
  MatrixXd coefficients(size + 1, training.class_count);
  for (int label = 0; label < training.class_count; ++label) {
    const VectorXd centre = means.col(label).head(size);
    const VectorXd direction = solver.solve(centre);
    coefficients.col(label).head(size) = direction;
    coefficients(size, label) = std::log(priors[label]) - direction.dot(centre) / 2;
  }
  return linear_arrays(design.for_features(coefficients));
}

std::unique_ptr<Classifier> load_linear(const NamedArrays& arrays, ClassifierShape shape) {
  return std::make_unique<LinearClassifier>(
      arrays.get<double>("coefficients", {shape.class_count, shape.feature_count + 1}));
}

}  // namespace kinfant::numeric
