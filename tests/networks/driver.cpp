// Runs a method's network on COCO's 17 joints, with random weights and inputs.
//
//   network_driver record FILE METHOD [SETTING...]    writes them and the results as a model file
//   network_driver time THREADS METHOD [SETTING...]   prints a training step's wall and CPU seconds

#include <chrono>
#include <ctime>

#include "deep_learning/module.h"
#include "formats/model_file.h"
#include "methods/extract.h"
#include "methods/neural/network_method.h"
#include "system/staged_files.h"

namespace kinfant {
namespace {

deep_learning::TrainingBatch random_batch(const deep_learning::Architecture& architecture,
                                          int count) {
  deep_learning::RandomDraws random(1, 1);
  deep_learning::TrainingBatch batch;
  for (int i = 0; i < count; ++i) {
    std::generate_n(std::back_inserter(batch.inputs), architecture.input_size(),
                    [&] { return random.within(1 + i % 3); });
    batch.labels.push_back(i % 2);
    batch.weights.push_back(i % 2 == 0 ? 0.5 : 1.5);
  }
  return batch;
}

deep_learning::StepOptions step_options(const deep_learning::TrainingSchedule& schedule,
                                        int number) {
  return {.number = number,
          .learning_rate = schedule.learning_rate,
          .weight_decay = schedule.weight_decay,
          .decoupled_decay = schedule.decoupled_decay,
          .dropout = schedule.dropout};
}

void record(const methods::NetworkMethod& method, const std::filesystem::path& path) {
  const deep_learning::Architecture architecture = method.architecture(2);
  std::vector<deep_learning::WeightSpec> specs = deep_learning::weight_specs(architecture);
  for (deep_learning::WeightSpec& spec : specs) {
    // Norms, masks and shares start out even, which would hide a mistake in them.
    spec.spread = spec.spread == 0 ? 0.3 : 2 * spec.spread;
  }
  const std::vector<float> weights = deep_learning::initial_weights(specs, 1);
  const auto network = deep_learning::torch_engine().make(architecture, specs, weights, false);
  const deep_learning::TrainingBatch batch = random_batch(architecture, 3);

  formats::ModelFile file{.card = {.classes = {{"no", 1, 1}, {"yes", 1, 1}}},
                          .arrays = methods::weight_arrays(specs, weights)};
  const deep_learning::NetworkOutput output = network->predict(batch.inputs);
  file.arrays.add(
      "run.inputs",
      {{3, architecture.steps, architecture.joints, architecture.channels}, batch.inputs});
  file.arrays.add("run.logits", output.logits);
  file.arrays.add("run.penalties", network->penalties(batch.inputs));
  file.arrays.add("run.attention", output.attention);
  file.arrays.add("run.gradients", network->input_gradients(batch.inputs, 1));
  std::vector<double> losses;
  for (int number = 1; number <= 3; ++number) {
    losses.push_back(network->step(batch, step_options(method.schedule(), number)).loss);
  }
  file.arrays.add("run.losses", losses);
  system::write_file(path, formats::to_model_bytes(file));
}

void time_steps(const methods::NetworkMethod& method, int threads) {
  constexpr int kWarmUp = 2;
  constexpr int kSteps = 20;
  const deep_learning::Architecture architecture = method.architecture(2);
  const std::vector<deep_learning::WeightSpec> specs = deep_learning::weight_specs(architecture);
  const auto network = deep_learning::torch_engine().make(
      architecture, specs, deep_learning::initial_weights(specs, 1), false);
  const deep_learning::TrainingBatch batch =
      random_batch(architecture, method.schedule().batch_size);
  const auto take_steps = [&](int first, int count) {
    for (int number = first; number < first + count; ++number) {
      deep_learning::StepOptions options = step_options(method.schedule(), number);
      options.threads = threads;
      network->step(batch, options);
    }
  };
  take_steps(1, kWarmUp);
  const auto start = std::chrono::steady_clock::now();
  const std::clock_t cpu_start = std::clock();
  take_steps(1 + kWarmUp, kSteps);
  const std::chrono::duration<double> wall = std::chrono::steady_clock::now() - start;
  fmt::print("{} {}\n", wall.count() / kSteps,
             static_cast<double>(std::clock() - cpu_start) / CLOCKS_PER_SEC / kSteps);
}

}  // namespace
}  // namespace kinfant

int main(int argc, char** argv) try {
  using namespace kinfant;
  const std::vector<std::string> words(argv, argv + argc);
  const std::string& name = words.at(3);
  std::vector<std::string> settings(words.begin() + 4, words.end());
  settings.emplace_back("head=on");
  const methods::ReadyMethod ready =
      methods::make_method(methods::choose_methods({name}, settings).front(),
                           methods::offered_by(Skeleton::coco17(), false));
  const auto& method = dynamic_cast<const methods::NetworkMethod&>(*ready.method);
  if (words[1] == "record") {
    record(method, words[2]);
  } else {
    time_steps(method, std::stoi(words[2]));
  }
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
