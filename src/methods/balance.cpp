#include "methods/balance.h"

#include <algorithm>
#include <map>

namespace kinfant::methods {

std::vector<double> balanced_weights(std::span<const Example> examples, int class_count) {
  // By class too, since an evaluation that shuffles labels may give an infant two.
  std::map<std::pair<int, int>, int> recordings_of_infant;
  std::vector<double> infants_in_class(class_count);
  for (const Example& example : examples) {
    if (++recordings_of_infant[{example.infant, example.label}] == 1) {
      ++infants_in_class[example.label];
    }
  }
  if (std::ranges::min(infants_in_class) == 0) {
    throw input_error("A class has no infant to learn from.");
  }
  const double class_weight = static_cast<double>(recordings_of_infant.size()) / class_count;

  std::vector<double> weights(examples.size());
  std::ranges::transform(examples, weights.begin(), [&](const Example& example) {
    return class_weight / infants_in_class[example.label] /
           recordings_of_infant[{example.infant, example.label}];
  });
  return weights;
}

}  // namespace kinfant::methods
