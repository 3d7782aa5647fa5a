// Cross-validates the subspace ensemble on the raw files rows, labels and folds in FOLDER, with
// z-scores from each training set. Writes there the files scores, and subspaces, which are the same
// in every fold. Prints the CPU seconds.

#include <fmt/format.h>

#include <algorithm>

#include "cpu_time.h"
#include "numeric/classifiers/classifier.h"
#include "numeric/classifiers/subspace_knn.h"
#include "raw_values.h"

namespace kinfant {
namespace {

void run(const std::filesystem::path& folder) {
  constexpr double kNoLimit = 1e6;
  const auto labels = read_values<int>(folder / "labels");
  const auto folds = read_values<int>(folder / "folds");
  numeric::Matrix<float> rows{.values = read_values<float>(folder / "rows")};
  rows.columns = static_cast<int>(rows.values.size() / labels.size());
  const numeric::ClassifierShape shape{rows.columns, std::ranges::max(labels) + 1};
  auto scores = numeric::Matrix<double>::zeros(rows.rows(), shape.class_count);

  NamedArrays arrays;
  const double cpu_s = cpu_s_of([&] {
    for (int fold = 0; fold <= std::ranges::max(folds); ++fold) {
      numeric::TrainingRows training{.rows = {rows.columns}, .class_count = shape.class_count};
      for (int i = 0; i < rows.rows(); ++i) {
        if (folds[i] != fold) {
          training.rows.append(rows.row(i));
          training.labels.push_back(labels[i]);
        }
      }
      const numeric::ZScaling scaling = numeric::fit_z_scaling(training.rows);
      training.rows = numeric::z_scores(std::move(training.rows), scaling, kNoLimit);
      arrays = numeric::fit_subspace_knn(training, {}, 0);
      const auto classifier = numeric::load_subspace_knn(arrays, shape, {});
      const numeric::Matrix<float> scaled = numeric::z_scores(rows, scaling, kNoLimit);
      for (int i = 0; i < rows.rows(); ++i) {
        if (folds[i] == fold) {
          std::ranges::copy(classifier->scores(scaled.row(i)), scores.row(i).begin());
        }
      }
    }
  });
  fmt::print("{}\n", cpu_s);
  write_values(folder / "scores", scores.values);
  write_values(folder / "subspaces",
               std::get<std::vector<std::int32_t>>(arrays.all().at("subspaces").values));
}

}  // namespace
}  // namespace kinfant

int main(int argc, char** argv) try {
  if (argc != 2) {
    fmt::print(stderr, "Usage: bench_subspace FOLDER\n");
    return 2;
  }
  kinfant::run(argv[1]);
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
