#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <span>
#include <vector>

namespace kinfant::numeric {

/// Asks that the product of the weights with a sparse vector reach `margin`, less a slack.
struct SvmConstraint {
  /// Runs of the vector by where they start. Two runs, of any constraints, are in the same place or
  /// do not overlap. The solver keeps their values to 8 significant bits.
  std::map<int, std::vector<float>> runs;
  double margin = 1;
  std::int64_t group = 0;  // The constraints of one group share one slack.
  double cost = 1;         // Of that slack; the same for the whole group.

  /// Adds `factor` times `values` to the run that starts at `offset`.
  void add(int offset, std::span<const float> values, float factor);
};

struct SvmSolveOptions {
  double max_gap = 0.05;  // Between the primal and the dual objective, as a share of the primal.
  int max_passes = 1000;
};

struct SvmObjectives {
  double primal = 0;
  double dual = 0;  // The optimum lies between the two.
};

/// Minimises half the squared norm of the weights plus the cost of each group's slack, by dual
/// coordinate descent (Ramanan 2013). Constraints can be added between calls of `solve`, which goes
/// on from where it was.
class StructuredSvm {
 public:
  /// `floors` has the least value of each weight, or minus infinity.
  StructuredSvm(std::vector<float> floors, std::uint64_t seed);
  ~StructuredSvm();

  /// One that its group already holds is ignored.
  void add(const SvmConstraint& constraint);

  SvmObjectives solve(const SvmSolveOptions& options);

  /// Forgets the constraints that have had no say in the weights for this many passes.
  void forget_idle(int passes);

  [[nodiscard]] std::vector<float> weights() const;

  /// What the constraints' values take up.
  [[nodiscard]] std::size_t bytes() const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace kinfant::numeric
