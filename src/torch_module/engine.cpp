#include "deep_learning/engine.h"

#include <ATen/Context.h>
#include <ATen/Parallel.h>
#include <ATen/ops/_fused_adam.h>
#include <ATen/ops/_fused_adamw.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/from_blob.h>
#include <ATen/ops/scalar_tensor.h>
#include <ATen/ops/zeros_like.h>
#include <malloc.h>
#include <torch/csrc/autograd/autograd.h>

#include "system/worker_pool.h"
#include "torch_module/pass.h"
#include "torch_module/tensors.h"

namespace kinfant::torch_module {
namespace {

/// How many clips of a batch TransCP-Net takes at once. Having no batch norm, it can take a batch
/// in parts, which stay in the processor's cache and can go to several threads.
constexpr std::int64_t kClipsAtOnce = 2;

template <typename T>
at::Tensor tensor_of(std::span<const T> values, at::Device device) {
  return at::from_blob(const_cast<T*>(values.data()), {std::ssize(values)},
                       c10::CppTypeToScalarType<T>::value)
      .to(device, c10::CppTypeToScalarType<T>::value, /*non_blocking=*/false, /*copy=*/true);
}

/// Of some inputs of a batch.
struct PartOutcome {
  at::Tensor loss;
  at::Tensor logits;
  at::Tensor gradient;  // Of all the weights.
};

class Network : public deep_learning::TorchNetwork {
 public:
  Network(const deep_learning::Architecture& architecture,
          std::vector<deep_learning::WeightSpec> specs, std::span<const float> state,
          at::Device device)
      : architecture_(architecture), specs_(std::move(specs)), device_(device) {
    keep_to_this_thread();
    std::int64_t count = 0;
    for (const deep_learning::WeightSpec& spec : specs_) {
      count += static_cast<std::int64_t>(spec.size());
    }
    for (; !state.empty(); state = state.subspan(count)) {
      state_.push_back(tensor_of(state.first(count), device));
    }
    adjacency_ = tensor_of<float>(architecture.adjacency, device)
                     .view({-1, architecture.joints, architecture.joints});
  }

  [[nodiscard]] deep_learning::NetworkOutput predict(std::span<const float> inputs) const override {
    Pass pass = start_pass();
    const PassResult result = run(pass, inputs_of(inputs));
    return {values_of(result.logits), values_of(result.embeddings), values_of(result.attention)};
  }

  [[nodiscard]] std::vector<float> penalties(std::span<const float> inputs) const override {
    Pass pass = start_pass();
    pass.with_penalties = true;
    return values_of(run(pass, inputs_of(inputs)).penalties);
  }

  [[nodiscard]] std::vector<float> input_gradients(std::span<const float> inputs,
                                                   int label) const override {
    Pass pass = start_pass();
    const at::Tensor x = inputs_of(inputs).requires_grad_();
    const at::Tensor logits = run(pass, x).logits;
    const at::Tensor others = at::cat({logits.slice(1, 0, label), logits.slice(1, label + 1)}, 1);
    const at::Tensor log_odds = logits.select(1, label).sub(others.logsumexp(1));
    return values_of(torch::autograd::grad({log_odds.sum()}, {x}).front());
  }

  deep_learning::StepOutcome step(const deep_learning::TrainingBatch& batch,
                                  const deep_learning::StepOptions& options) override {
    const std::int64_t count = std::ssize(batch.labels);
    const bool in_parts =
        std::holds_alternative<deep_learning::TranscpLayers>(architecture_.layers) &&
        device_.is_cpu();
    const std::int64_t part_size = in_parts ? kClipsAtOnce : count;
    const int parts = static_cast<int>((count + part_size - 1) / part_size);
    const int threads = std::min(options.threads, parts);

    deep_learning::StepOutcome outcome;
    at::Tensor gradient;
    system::WorkerPool pool(threads);
    for (int first = 0; first < parts; first += threads) {
      const auto learn = [&](int i) { return learn_part(batch, first + i, part_size, options); };
      // Added up in one order, whatever the number of threads.
      for (const PartOutcome& part : pool.map(std::min(threads, parts - first), learn)) {
        gradient = gradient.defined() ? gradient.add_(part.gradient) : part.gradient;
        outcome.loss += part.loss.item<double>();
        std::ranges::copy(values_of(part.logits), std::back_inserter(outcome.logits));
      }
    }
    descend(gradient, options);
    return outcome;
  }

  void measure_norms(std::span<const float> inputs, double share) override {
    Pass pass = start_pass();
    pass.norms_from_batch = true;
    pass.measured_share = share;
    static_cast<void>(run(pass, inputs_of(inputs)));
  }

  [[nodiscard]] std::vector<float> state() const override { return values_of(at::cat(state_)); }

 private:
  /// Its arrays are views of the one list of weights.
  [[nodiscard]] Pass start_pass() const {
    keep_to_this_thread();
    Pass pass{.adjacency = adjacency_};
    for (std::int64_t start = 0; const deep_learning::WeightSpec& spec : specs_) {
      const std::vector<std::int64_t> shape(spec.shape.begin(), spec.shape.end());
      const auto size = static_cast<std::int64_t>(spec.size());
      pass.arrays[spec.name] = state_.front().narrow(0, start, size).view(shape).variable_data();
      start += size;
    }
    return pass;
  }

  [[nodiscard]] at::Tensor inputs_of(std::span<const float> inputs) const {
    return tensor_of(inputs, device_)
        .view({-1, architecture_.steps, architecture_.joints, architecture_.channels});
  }

  [[nodiscard]] PassResult run(Pass& pass, const at::Tensor& inputs) const {
    const at::Tensor x = inputs.permute({2, 0, 1, 3}).contiguous();
    return std::visit([&](const auto& layers) { return forward(layers, pass, x); },
                      architecture_.layers);
  }

  [[nodiscard]] PartOutcome learn_part(const deep_learning::TrainingBatch& batch, int part,
                                       std::int64_t part_size,
                                       const deep_learning::StepOptions& options) const {
    Pass pass = start_pass();
    pass.norms_from_batch = true;
    pass.with_penalties = true;
    pass.dropout_rate = options.dropout;
    pass.random.emplace(options.seed, options.number, part);
    std::vector<at::Tensor> learned;
    for (const deep_learning::WeightSpec& spec : specs_) {
      if (spec.learned) {
        learned.push_back(pass[spec.name].requires_grad_());
      }
    }

    const std::int64_t first = part * part_size;
    const std::int64_t count = std::min(part_size, std::ssize(batch.labels) - first);
    const int size = architecture_.input_size();
    const PassResult result =
        run(pass, inputs_of(std::span(batch.inputs).subspan(first * size, count * size)));
    const at::Tensor labels = tensor_of(std::span(batch.labels).subspan(first, count), device_);
    const at::Tensor weights = tensor_of(std::span(batch.weights).subspan(first, count), device_);
    const at::Tensor entropies =
        result.logits.log_softmax(1).gather(1, labels.unsqueeze(1)).squeeze(1).neg().mul(weights);
    const at::Tensor loss =
        (result.penalties.defined() ? entropies.add(result.penalties) : entropies)
            .sum()
            .div(std::ssize(batch.labels));

    const std::vector<at::Tensor> gradients = torch::autograd::grad({loss}, learned);
    std::vector<at::Tensor> flat;
    flat.reserve(specs_.size());
    for (auto next = gradients.begin(); const deep_learning::WeightSpec& spec : specs_) {
      flat.push_back((spec.learned ? *next++ : at::zeros_like(pass[spec.name])).flatten());
    }
    return {loss.detach(), result.logits.detach(), at::cat(flat)};
  }

  void descend(const at::Tensor& gradient, const deep_learning::StepOptions& options) {
    constexpr double kBeta1 = 0.9;
    constexpr double kBeta2 = 0.999;
    constexpr double kEpsilon = 1e-8;
    while (state_.size() < 3) {
      state_.push_back(at::zeros_like(gradient));
    }
    const auto apply = [&](const auto& adam) {
      adam(state_[0], gradient, state_[1], state_[2], at::TensorList(),
           at::scalar_tensor(options.number, gradient.options()), options.learning_rate, kBeta1,
           kBeta2, options.weight_decay, kEpsilon, /*amsgrad=*/false, /*maximize=*/false);
    };
    if (options.decoupled_decay) {
      apply([](const auto&... arguments) { at::_fused_adamw_(arguments...); });
    } else {
      apply([](const auto&... arguments) { at::_fused_adam_(arguments...); });
    }
  }

  deep_learning::Architecture architecture_;
  std::vector<deep_learning::WeightSpec> specs_;
  at::Device device_;
  std::vector<at::Tensor> state_;  // The weights, then Adam's moments once there are any.
  at::Tensor adjacency_;
};

class Engine : public deep_learning::TorchEngine {
 public:
  Engine() {
    // Operators split their sums by the number of threads, which would show in the results.
    at::set_num_threads(1);
    // Every step frees what the next one needs. Given back to the system, those pages would have
    // to be faulted in again, which takes up to half of a step's time.
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TOP_PAD, 64 << 20);
    mallopt(M_TRIM_THRESHOLD, 256 << 20);
  }

  [[nodiscard]] bool has_cuda() const override { return at::hasCUDA(); }

  [[nodiscard]] std::unique_ptr<deep_learning::TorchNetwork> make(
      const deep_learning::Architecture& architecture, std::vector<deep_learning::WeightSpec> specs,
      std::span<const float> state, bool on_cuda) const override {
    return std::make_unique<Network>(architecture, std::move(specs), state,
                                     on_cuda ? at::kCUDA : at::kCPU);
  }
};

}  // namespace
}  // namespace kinfant::torch_module

const kinfant::deep_learning::TorchEngine* kinfant_torch_engine_2() {
  static const kinfant::torch_module::Engine engine;
  return &engine;
}
