#include "deep_learning/graph_trainer.h"

#include <ATen/ops/_fused_adam.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/scalar_tensor.h>
#include <ATen/ops/stack.h>
#include <ATen/ops/zeros_like.h>
#include <torch/csrc/autograd/autograd.h>

#include "system/worker_pool.h"
#include "torch_module/graph_operations.h"
#include "torch_module/tensors.h"

namespace kinfant::torch_module {
namespace {

/// The graph has no batch norm, so a batch can be taken in parts, on several threads.
constexpr std::size_t kExamplesAtOnce = 4;

/// Convolutions are quicker with the channels innermost.
at::Tensor laid_out(const at::Tensor& tensor) {
  return tensor.clone(tensor.dim() == 4 ? at::MemoryFormat::ChannelsLast
                                        : at::MemoryFormat::Contiguous);
}

template <typename T>
at::Tensor view_of(std::span<const T> values, at::IntArrayRef shape) {
  return at::from_blob(const_cast<T*>(values.data()), {std::ssize(values)},
                       c10::CppTypeToScalarType<T>::value)
      .view(shape);
}

class Trainer : public deep_learning::GraphTrainer {
 public:
  Trainer(const deep_learning::Graph& graph, const deep_learning::GraphTraining& training)
      : nodes_(graph.nodes),
        input_(graph.input),
        outputs_(graph.outputs),
        training_(training),
        pool_(training.threads) {
    keep_to_this_thread();
    for (const auto& [name, array] : graph.arrays) {
      arrays_[name] = array.reals.empty()
                          ? view_of<std::int64_t>(array.integers, array.shape).clone()
                          : laid_out(view_of<float>(array.reals, array.shape));
      if (array.learned) {
        names_.push_back(name);
        learned_.push_back(arrays_[name]);
        means_.push_back(at::zeros_like(learned_.back()));
        squares_.push_back(at::zeros_like(learned_.back()));
      }
    }
  }

  [[nodiscard]] std::vector<std::vector<float>> predict(
      std::span<const float> image) const override {
    NamedTensors values = arrays_;
    values[input_] = laid_out(view_of(image, {1, 3, training_.height, training_.width}));
    values = run_graph(nodes_, std::move(values));
    std::vector<std::vector<float>> outputs;
    outputs.reserve(outputs_.size());
    for (const std::string& name : outputs_) {
      outputs.push_back(values_of(values.at(name)));
    }
    return outputs;
  }

  void step(std::span<const deep_learning::PoseExample> batch, double learning_rate) override {
    const int count = static_cast<int>((batch.size() + kExamplesAtOnce - 1) / kExamplesAtOnce);
    const auto parts = pool_.map(count, [&](int part) {
      const std::span rest = batch.subspan(part * kExamplesAtOnce);
      return gradients(rest.first(std::min(rest.size(), kExamplesAtOnce)));
    });
    // Added up in one order, whatever the number of threads.
    std::vector<at::Tensor> sums;
    for (std::size_t i = 0; i < learned_.size(); ++i) {
      sums.push_back(at::zeros_like(learned_[i]));
      for (const std::vector<at::Tensor>& part : parts) {
        sums.back().add_(part[i]);
      }
    }
    const std::vector<at::Tensor> steps(learned_.size(),
                                        at::scalar_tensor(++steps_, sums[0].options()));
    at::_fused_adam_(learned_, sums, means_, squares_, at::TensorList(), steps, learning_rate,
                     /*beta1=*/0.9, /*beta2=*/0.99, /*weight_decay=*/0, /*eps=*/1e-8,
                     /*amsgrad=*/false, /*maximize=*/false);
  }

  [[nodiscard]] deep_learning::GraphArrays learned() const override {
    deep_learning::GraphArrays arrays;
    for (std::size_t i = 0; i < learned_.size(); ++i) {
      arrays[names_[i]] = {.shape = learned_[i].sizes().vec(), .reals = values_of(learned_[i])};
    }
    return arrays;
  }

  [[nodiscard]] std::vector<float> state() const override {
    std::vector<float> state = {static_cast<float>(steps_)};
    for (const at::Tensor& tensor : changing()) {
      const std::vector<float> values = values_of(tensor);
      state.insert(state.end(), values.begin(), values.end());
    }
    return state;
  }

  void restore(std::span<const float> state) override {
    if (state.size() != this->state().size()) {
      throw std::invalid_argument("the state is of another graph");
    }
    steps_ = static_cast<int>(state.front());
    state = state.subspan(1);
    for (const at::Tensor& tensor : changing()) {
      tensor.copy_(view_of(state.first(tensor.numel()), tensor.sizes()));
      state = state.subspan(tensor.numel());
    }
  }

 private:
  [[nodiscard]] std::vector<at::Tensor> changing() const {
    std::vector<at::Tensor> all = learned_;
    all.insert(all.end(), means_.begin(), means_.end());
    all.insert(all.end(), squares_.begin(), squares_.end());
    return all;
  }

  [[nodiscard]] std::vector<at::Tensor> gradients(
      std::span<const deep_learning::PoseExample> examples) const {
    keep_to_this_thread();
    const auto stacked = [&](const auto& values_in, at::IntArrayRef shape) {
      std::vector<at::Tensor> rows;
      for (const deep_learning::PoseExample& example : examples) {
        rows.push_back(view_of<float>(std::invoke(values_in, example), shape));
      }
      return laid_out(at::stack(rows));
    };
    NamedTensors values = arrays_;
    std::vector<at::Tensor> leaves;
    leaves.reserve(names_.size());
    for (const std::string& name : names_) {
      leaves.push_back(values[name] = values[name].detach().requires_grad_());
    }
    values[input_] =
        stacked(&deep_learning::PoseExample::image, {3, training_.height, training_.width});
    values = run_graph(nodes_, std::move(values));

    const at::Tensor weights = stacked(&deep_learning::PoseExample::weights, {-1, 1});
    at::Tensor loss = at::scalar_tensor(0, weights.options());
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const auto target_in = [i](const deep_learning::PoseExample& one) {
        return std::span(one.targets.at(i));
      };
      const at::Tensor wanted =
          stacked(target_in, {weights.size(1), -1}).mul(training_.sharpness).softmax(-1);
      const at::Tensor found = values.at(outputs_[i]).mul(training_.sharpness).log_softmax(-1);
      loss = loss.sub(wanted.mul(found).mul(weights).sum());
    }
    return torch::autograd::grad({loss}, leaves);
  }

  std::vector<deep_learning::GraphNode> nodes_;
  std::string input_;
  std::vector<std::string> outputs_;
  deep_learning::GraphTraining training_;
  NamedTensors arrays_;

  // One of each for every learned array. The last two are Adam's moments.
  std::vector<std::string> names_;
  std::vector<at::Tensor> learned_;
  std::vector<at::Tensor> means_;
  std::vector<at::Tensor> squares_;
  int steps_ = 0;

  system::WorkerPool pool_;
};

}  // namespace
}  // namespace kinfant::torch_module

kinfant::deep_learning::GraphTrainer* kinfant_graph_trainer_2(
    const kinfant::deep_learning::Graph& graph,
    const kinfant::deep_learning::GraphTraining& training) {
  return new kinfant::torch_module::Trainer(graph, training);
}
