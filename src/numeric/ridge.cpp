#include "numeric/ridge.h"

#include <Eigen/Cholesky>
#include <Eigen/Core>

namespace kinfant::numeric {

RidgeFit fit_ridge(Matrix<float> features, Matrix<float> targets, double penalty) {
  // Eigen's columns are our rows.
  using Columns = Eigen::Map<Eigen::MatrixXf>;
  Columns x(features.values.data(), features.columns, features.rows());
  Columns y(targets.values.data(), targets.columns, targets.rows());
  const Eigen::VectorXf x_mean = x.rowwise().mean();
  const Eigen::VectorXf y_mean = y.rowwise().mean();
  x.colwise() -= x_mean;
  y.colwise() -= y_mean;

  Eigen::MatrixXf gram =
      static_cast<float>(penalty) * Eigen::MatrixXf::Identity(x.rows(), x.rows());
  gram.selfadjointView<Eigen::Lower>().rankUpdate(x);
  const Eigen::LLT<Eigen::MatrixXf> factors(gram);

  RidgeFit fit{.weights = {.columns = features.columns}};
  for (int target = 0; target < targets.columns; ++target) {
    const Eigen::VectorXf wanted = y.row(target);
    const Eigen::VectorXf weights = factors.solve(x * wanted);
    fit.weights.append(weights);
    fit.constants.push_back(y_mean[target] - weights.dot(x_mean));
    fit.residual_variances.push_back((wanted - x.transpose() * weights).squaredNorm() / x.cols());
  }
  return fit;
}

}  // namespace kinfant::numeric
