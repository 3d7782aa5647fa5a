#pragma once

#include <ATen/Parallel.h>
#include <ATen/core/Tensor.h>

#include <vector>

namespace kinfant::torch_module {

/// OpenMP, which the BLAS follows, keeps its number of threads apart for each thread, and libtorch
/// sets it on a thread's first question for it.
inline void keep_to_this_thread() { static_cast<void>(at::get_num_threads()); }

/// Of a tensor of floats. None for an undefined one.
[[nodiscard]] inline std::vector<float> values_of(const at::Tensor& tensor) {
  if (!tensor.defined()) {
    return {};
  }
  const at::Tensor plain = tensor.detach().cpu().contiguous();
  return {plain.data_ptr<float>(), plain.data_ptr<float>() + plain.numel()};
}

}  // namespace kinfant::torch_module
