#include "torch_module/pass.h"

#include <ATen/ops/batch_norm.h>
#include <ATen/ops/conv2d.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/linear.h>

namespace kinfant::torch_module {

at::Tensor Pass::linear(const std::string& name, const at::Tensor& x) const {
  return at::linear(x, arrays.at(name + ".weight"), arrays.at(name + ".bias"));
}

at::Tensor Pass::batch_norm(const std::string& name, const at::Tensor& x) const {
  constexpr double kEpsilon = 1e-5;
  return at::batch_norm(x.reshape({-1, x.size(-1)}), arrays.at(name + ".weight"),
                        arrays.at(name + ".bias"), arrays.at(name + ".mean"),
                        arrays.at(name + ".variance"), norms_from_batch, measured_share, kEpsilon,
                        /*cudnn_enabled=*/true)
      .view(x.sizes());
}

// Each draw decides four values, which is several times quicker than libtorch's dropout.
at::Tensor Pass::dropout(const at::Tensor& x) {
  if (dropout_rate == 0) {
    return x;
  }
  const at::Tensor words = at::empty({(x.numel() + 3) / 4}, at::kLong);
  std::generate_n(words.data_ptr<std::int64_t>(), words.numel(), [this] { return random->bits(); });
  const at::Tensor draws = words.view(at::kShort).narrow(0, 0, x.numel()).to(x.options());
  const double lowest_kept = (dropout_rate - 0.5) * 65536;
  return x.mul(draws.ge_(lowest_kept).mul_(1 / (1 - dropout_rate)).view(x.sizes()));
}

at::Tensor gather_neighbours(const at::Tensor& adjacency, const at::Tensor& x) {
  return adjacency.t().mm(x.reshape({x.size(0), -1})).view({-1, x.size(1), x.size(2), x.size(3)});
}

at::Tensor convolve_steps(const at::Tensor& x, const at::Tensor& weight,
                          const std::optional<at::Tensor>& bias, int stride) {
  const std::array<std::int64_t, 2> strides = {1, stride};
  const std::array<std::int64_t, 2> padding = {0, weight.size(2) / 2};
  return at::conv2d(x.permute({0, 3, 1, 2}), weight.unsqueeze(2), bias, strides, padding)
      .permute({0, 2, 3, 1});
}

}  // namespace kinfant::torch_module
