#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>

#include "tracking/dpm/part_model.h"
#include "tracking/dpm/training/training_options.h"

namespace kinfant::loading {

/// How many images had each kind of labels, such as "model-labelled by rtmpose-s+flow".
using LabelCounts = std::map<std::string, int>;

/// How a part model came about. It names no file and no child.
struct PartModelCard {
  LabelCounts labels;
  bool simulated = false;  // Whether every infant was.
};

struct PartModelFile {
  PartModelCard card;
  tracking::PartModel model;
};

/// Such as "40 images (annotated), 600 images (model-labelled by openpose)".
[[nodiscard]] std::string describe_labels(const LabelCounts& labels);

/// `options` and `trials` are kept for the record, and never read back.
[[nodiscard]] std::string to_part_model_bytes(const PartModelFile& file,
                                              const tracking::PartTrainingOptions& options,
                                              std::span<const tracking::CostTrial> trials);

/// Throws InputError, starting with `name`, unless the bytes are a whole part model of this
/// program's format that is safe to run.
[[nodiscard]] PartModelFile parse_part_model(std::string_view bytes, std::string_view name);

[[nodiscard]] bool is_part_model_file(const std::filesystem::path& path);

inline constexpr std::string_view kDemoPartModelName = "demo";

/// The model that is built in, which tools/train_demo_parts.sh trains on simulated infants.
[[nodiscard]] std::string_view demo_part_model_bytes();

}  // namespace kinfant::loading
