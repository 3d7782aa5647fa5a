#pragma once

#include <vector>

#include "core/progress.h"
#include "norms/reference.h"

namespace kinfant::norms {

struct ReferenceVisit {
  int infant = 0;  // Counted from 0.
  int age_days = 0;
  double usable_s = 0;
  std::vector<double> measures;  // In the catalogue's order; NaN where there is none.
};

struct FittedReference {
  /// Without what says whose it is: its origin, `chosen_by` and fingerprints.
  Reference reference;
  std::vector<Reference> without_fold;

  /// The same charts, fitted without an infant and a tenth of the others.
  [[nodiscard]] const Reference& without(int infant) const {
    return without_fold[infant % without_fold.size()];
  }
};

/// `visits` is not empty. Throws InputError if no measure can be charted, as with too few infants.
[[nodiscard]] FittedReference fit_reference(const std::vector<ReferenceVisit>& visits, int threads,
                                            const Progress& progress);

}  // namespace kinfant::norms
