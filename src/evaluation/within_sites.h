#pragma once

#include <optional>

#include "evaluation/evaluation.h"

namespace kinfant::evaluation {

/// The AUC over those pairs of infants that share a site, which no difference between sites can
/// raise. Nothing if there is one site or none, and NaN if no site has infants of two classes.
///
/// An infant that was recorded at several sites is compared with those recorded at the same ones.
/// Infants that are alone at their site, as at home, are compared with each other.
[[nodiscard]] std::optional<numeric::Estimate> auc_within_sites(const PredictorResult& result);

}  // namespace kinfant::evaluation
