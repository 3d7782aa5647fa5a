#pragma once

#include <ATen/core/Tensor.h>

#include <map>
#include <optional>
#include <string>

#include "deep_learning/architecture.h"
#include "deep_learning/random_draws.h"

// Only the headers of the operators in use are included: all of libtorch's take minutes to lint.
//
// Between layers a tensor is joints x inputs x steps x channels. With the joints first, a graph
// convolution is one matrix product, and a convolution along the steps needs no copy.

namespace kinfant::torch_module {

/// One run through a network: its arrays by name, and the layers that the networks share.
struct Pass {
  std::map<std::string, at::Tensor> arrays;
  at::Tensor adjacency;  // Partitions x joints x joints.
  bool with_penalties = false;
  bool norms_from_batch = false;
  double measured_share = 0;  // How far the stored means and variances move to the batch's.
  double dropout_rate = 0;
  std::optional<deep_learning::RandomDraws>
      random;  // Its own, as libtorch's is shared by all threads.

  [[nodiscard]] const at::Tensor& operator[](const std::string& name) const {
    return arrays.at(name);
  }

  [[nodiscard]] at::Tensor linear(const std::string& name, const at::Tensor& x) const;
  [[nodiscard]] at::Tensor batch_norm(const std::string& name, const at::Tensor& x) const;
  [[nodiscard]] at::Tensor dropout(const at::Tensor& x);
};

/// Gives each joint the weighted sum of what reaches it. `adjacency` is sources x joints.
[[nodiscard]] at::Tensor gather_neighbours(const at::Tensor& adjacency, const at::Tensor& x);

/// Along the steps, padded with zeros. `weight` is outputs x inputs x an odd kernel.
[[nodiscard]] at::Tensor convolve_steps(const at::Tensor& x, const at::Tensor& weight,
                                        const std::optional<at::Tensor>& bias, int stride);

/// With the inputs first. The last two may be undefined.
struct PassResult {
  at::Tensor logits;
  at::Tensor embeddings;
  at::Tensor attention;
  at::Tensor penalties;
};

[[nodiscard]] PassResult forward(const deep_learning::FaigcnLayers& layers, Pass& pass,
                                 at::Tensor x);
[[nodiscard]] PassResult forward(const deep_learning::TranscpLayers& layers, Pass& pass,
                                 at::Tensor x);
[[nodiscard]] PassResult forward(const deep_learning::StGcnLayers& layers, Pass& pass,
                                 at::Tensor x);

}  // namespace kinfant::torch_module
