#pragma once

#include "methods/neural/joint_graph.h"
#include "methods/neural/network_method.h"

namespace kinfant::methods {

// From a network's attributions and attention to what is shown of them.

/// Each joint's share of the attributions that speak for the answer; one that speaks against it has
/// none. The neck, being made from the shoulders, counts as theirs. Empty if their sum is next to
/// 0, or those in favour are not twice those against: what is left would then explain nothing.
[[nodiscard]] std::vector<JointAttention> joint_weights(std::span<const double> attributions,
                                                        const JointGraph& graph);

/// Adds the network's attention over frequency, if it has any. `weights` are joints x bands.
[[nodiscard]] Attention with_bands(Attention attention, std::vector<AttentionBand> bands,
                                   std::span<const float> weights);

/// As `Prediction::limb_weights`.
[[nodiscard]] std::vector<double> limb_shares(std::span<const JointAttention> joints);

/// Each half second of the clips, weighted by the attention that its frames receive times the
/// clip's lead, as a mean over the clips that hold it. `attention` is clips x frames. Empty if it
/// has no columns, or no clip has a lead.
[[nodiscard]] std::vector<MomentAttention> moment_attention(
    std::span<const Stretch> clips, std::span<const double> leads,
    const numeric::Matrix<float>& attention);

/// What a model file holds of a network, but for its weights.
struct LearnedNetwork {
  deep_learning::Architecture architecture;
  InputScaling scaling;
  /// For each class, the mean `summary_of` the inputs of the other classes.
  numeric::Matrix<float> contrasts;
  std::vector<TrainingEpoch> curve;
};

/// Refers to `method`. Throws InputError if the libtorch module is missing.
[[nodiscard]] std::unique_ptr<Predictor> make_network_predictor(const NetworkMethod& method,
                                                                LearnedNetwork learned,
                                                                std::span<const float> weights);

}  // namespace kinfant::methods
