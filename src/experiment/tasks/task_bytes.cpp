#include "experiment/tasks/task_bytes.h"

#include <nlohmann/json.hpp>

#include <algorithm>

#include "evaluation/fold_outcome.h"
#include "evaluation/window_folds.h"

// CBOR, since it keeps NaN and takes a table of features as it lies in memory.

// The library's own support for optional values is switched off in its release 3.12.0.
template <typename T>
struct nlohmann::adl_serializer<std::optional<T>> {
  static void to_json(json& target, const std::optional<T>& value) {
    target = value ? json(*value) : json();
  }
  static void from_json(const json& source, std::optional<T>& value) {
    value = source.is_null() ? std::nullopt : std::optional(source.get<T>());
  }
};

// Each type's conversion must be in that type's namespace.

namespace kinfant::numeric {

template <typename T>
void to_json(nlohmann::json& target, const Matrix<T>& matrix) {
  const auto* first = reinterpret_cast<const std::uint8_t*>(matrix.values.data());
  target["columns"] = matrix.columns;
  target["values"] = nlohmann::json::binary({first, first + matrix.values.size() * sizeof(T)});
}

template <typename T>
void from_json(const nlohmann::json& source, Matrix<T>& matrix) {
  const std::vector<std::uint8_t>& bytes = source.at("values").get_binary();
  matrix = {source.at("columns"), std::vector<T>(bytes.size() / sizeof(T))};
  std::copy_n(bytes.begin(), matrix.values.size() * sizeof(T),
              reinterpret_cast<std::uint8_t*>(matrix.values.data()));
}

}  // namespace kinfant::numeric

namespace kinfant {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Stretch, start_s, end_s)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Calibration, slope, intercept)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Decision, threshold, calibration)
}  // namespace kinfant

namespace kinfant::methods {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Inputs, joints, motion_signal)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Features, values, windows, why_empty)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TrainingEpoch, loss, accuracy)
}  // namespace kinfant::methods

namespace kinfant::evaluation {
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MovementTrace, start_s, step_s, velocities, peaks)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(WindowLeak, windows, honest_accuracy, leaking_accuracy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(NoisyScore, assessable, class_scores)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(TestedRecording, class_scores, noisy)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(MappedInfant, infant, label, held_out, x, y)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FeatureMap, infants, variance_shares)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(FoldOutcome, decision, held_out, same_answer, curve, map)
}  // namespace kinfant::evaluation

namespace kinfant::experiment {

using nlohmann::json;

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RecordingSurvey, inputs, poses_sha256, traces)

template <typename Piece>
std::string to_task_bytes(const Piece& piece) {
  std::string bytes;
  json::to_cbor(json(piece), bytes);
  return bytes;
}

template <typename Piece>
Piece from_task_bytes(std::string_view bytes) {
  return json::from_cbor(bytes).get<Piece>();
}

template std::string to_task_bytes(const std::vector<RecordingSurvey>&);
template std::string to_task_bytes(const std::vector<methods::Features>&);
template std::string to_task_bytes(const std::optional<evaluation::WindowLeak>&);
template std::string to_task_bytes(const std::vector<double>&);
template std::string to_task_bytes(const evaluation::FoldOutcome&);
template std::vector<RecordingSurvey> from_task_bytes(std::string_view);
template std::vector<methods::Features> from_task_bytes(std::string_view);
template std::optional<evaluation::WindowLeak> from_task_bytes(std::string_view);
template std::vector<double> from_task_bytes(std::string_view);
template evaluation::FoldOutcome from_task_bytes(std::string_view);

}  // namespace kinfant::experiment
