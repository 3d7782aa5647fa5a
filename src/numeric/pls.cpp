#include "numeric/pls.h"

#include <Eigen/Core>
#include <algorithm>
#include <functional>

namespace kinfant::numeric {
namespace {

using RowMajor = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

// A sum of squares that is this small a share of what it was taken from is rounding error.
constexpr double kNegligibleNorm = 1e-12;

// The sums of products of the z-scores with each other and with the centred label.
struct Standardised {
  Eigen::VectorXd means;
  Eigen::VectorXd deviations;
  Eigen::MatrixXd with_each_other;
  Eigen::VectorXd with_label;
};

Standardised standardise(const CrossProducts& products, std::span<const int> features) {
  const int label = products.feature_count();
  const int one = label + 1;
  const double count = products.sum(one, one);
  const auto centred = [&](int a, int b) {
    return products.sum(a, b) - products.sum(a, one) * products.sum(b, one) / count;
  };

  const int size = static_cast<int>(features.size());
  Standardised z{Eigen::VectorXd(size), Eigen::VectorXd(size), Eigen::MatrixXd(size, size),
                 Eigen::VectorXd(size)};
  Eigen::VectorXd scales(size);
  for (int i = 0; i < size; ++i) {
    const int feature = features[i];
    const double squares = centred(feature, feature);
    const bool varies = squares > kNegligibleNorm * std::abs(products.sum(feature, feature));
    z.means[i] = products.sum(feature, one) / count;
    z.deviations[i] = varies ? std::sqrt(squares / (count - 1)) : 0;
    scales[i] = varies ? 1 / z.deviations[i] : 0;
    z.with_label[i] = scales[i] * centred(feature, label);
    for (int j = 0; j <= i; ++j) {
      z.with_each_other(j, i) = scales[i] * scales[j] * centred(feature, features[j]);
    }
  }
  return z;
}

std::vector<double> to_vector(const Eigen::VectorXd& values) {
  return {values.data(), values.data() + values.size()};
}

}  // namespace

CrossProducts::CrossProducts(int feature_count)
    : sums_(Matrix<double>::zeros(feature_count + 2, feature_count + 2)) {}

void CrossProducts::add(const Matrix<double>& rows, int label) {
  RowMajor extended = RowMajor::Ones(rows.rows(), sums_.columns);
  extended.leftCols(rows.columns) =
      Eigen::Map<const RowMajor>(rows.values.data(), rows.rows(), rows.columns);
  extended.col(rows.columns).setConstant(label);
  Eigen::Map<RowMajor>(sums_.values.data(), sums_.columns, sums_.columns)
      .selfadjointView<Eigen::Lower>()
      .rankUpdate(extended.transpose());
}

CrossProducts& CrossProducts::operator+=(const CrossProducts& other) {
  std::ranges::transform(sums_.values, other.sums_.values, sums_.values.begin(), std::plus());
  return *this;
}

PlsFit fit_pls(const CrossProducts& products, std::span<const int> features, int components) {
  const int label = products.feature_count();
  const double count = products.sum(label + 1, label + 1);
  const double positive_share = products.sum(label, label) / count;
  const double label_squares = count * positive_share * (1 - positive_share);
  const Standardised z = standardise(products, features);
  const Eigen::Index size = z.means.size();

  Eigen::VectorXd unexplained = z.with_label;
  Eigen::VectorXd coefficients = Eigen::VectorXd::Zero(size);
  Eigen::VectorXd credit = Eigen::VectorXd::Zero(size);
  std::vector<std::pair<Eigen::VectorXd, Eigen::VectorXd>> earlier;
  while (std::ssize(earlier) < components &&
         unexplained.squaredNorm() > kNegligibleNorm * count * label_squares) {
    const Eigen::VectorXd weight = unexplained.normalized();
    Eigen::VectorXd rotation = weight;  // Takes the z-scores to this component's score.
    for (const auto& [earlier_rotation, earlier_loading] : earlier) {
      rotation -= earlier_loading.dot(weight) * earlier_rotation;
    }
    const Eigen::VectorXd with_score = z.with_each_other.selfadjointView<Eigen::Upper>() * rotation;
    const double score_squares = rotation.dot(with_score);
    const double slope = unexplained.norm() / score_squares;
    coefficients += slope * rotation;
    credit += slope * slope * score_squares * weight.cwiseAbs2();
    unexplained -= slope * with_score;
    earlier.emplace_back(rotation, with_score / score_squares);
  }

  const double explained = credit.sum();
  const double per_credit = explained > 0 ? static_cast<double>(size) / explained : 0;
  return {.means = to_vector(z.means),
          .deviations = to_vector(z.deviations),
          .coefficients = to_vector(coefficients),
          .importances = to_vector((per_credit * credit).cwiseSqrt()),
          .r_squared = explained / label_squares,
          .row_count = count,
          .positive_share = positive_share};
}

// With two classes, Fisher's direction is that of the least-squares fit to the scores, which is the
// PLS fit. So the analysis only scales that fit and puts the boundary midway between the classes.
Discriminant equal_prior_discriminant(const PlsFit& fit) {
  const double share = fit.positive_share;
  const double residual = std::max(1 - fit.r_squared, kNegligibleNorm);
  const double scale = (fit.row_count - 2) / (fit.row_count * share * (1 - share) * residual);
  Discriminant discriminant{.centres = fit.means, .bias = scale * fit.r_squared * (share - 0.5)};
  for (std::size_t i = 0; i < fit.coefficients.size(); ++i) {
    const double deviation = fit.deviations[i];
    discriminant.weights.push_back(deviation > 0 ? scale * fit.coefficients[i] / deviation : 0);
  }
  return discriminant;
}

}  // namespace kinfant::numeric
