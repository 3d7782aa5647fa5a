#include "loading/part_model_file.h"

#include <fmt/ranges.h>

#include <nlohmann/json.hpp>

#include "core/version.h"
#include "formats/array_file.h"
#include "formats/text.h"

namespace kinfant::loading {
namespace {

using nlohmann::json;

constexpr formats::ArrayFileKind kPartModelKind = {"part model", tracking::kPartModelFormat,
                                                   "kinfant tracker train"};

}  // namespace

std::string describe_labels(const LabelCounts& labels) {
  std::vector<std::string> clauses;
  for (const auto& [kind, count] : labels) {
    clauses.push_back(fmt::format("{} images ({})", count, kind));
  }
  return fmt::to_string(fmt::join(clauses, ", "));
}

std::string to_part_model_bytes(const PartModelFile& file,
                                const tracking::PartTrainingOptions& options,
                                std::span<const tracking::CostTrial> trials) {
  json tried = json::array();
  for (const tracking::CostTrial& trial : trials) {
    tried.push_back({{"cost", trial.cost}, {"error", trial.error}});
  }
  const json card = {{"version", version()},
                     {"labels", file.card.labels},
                     {"simulated", file.card.simulated},
                     {"types", options.types_by_bic ? "bic" : "paper"},
                     {"slack", options.slack_per_image ? "image" : "place"},
                     {"cost", options.cost},
                     {"cost_trials", tried},
                     {"rounds", options.rounds},
                     {"seed", options.seed}};
  return formats::to_array_file(kPartModelKind, {{"card", card}}, tracking::to_arrays(file.model));
}

PartModelFile parse_part_model(std::string_view bytes, std::string_view name) {
  PartModelFile file;
  const auto take = [&file](const json& header, const NamedArrays& arrays) {
    const json& card = header.at("card");
    for (const auto& [kind, count] : card.at("labels").get_ref<const json::object_t&>()) {
      file.card.labels[formats::excerpt(kind)] =
          formats::whole_number(count, 0, std::numeric_limits<int>::max());
    }
    file.card.simulated = card.at("simulated");
    file.model = tracking::part_model_from(arrays);
  };
  formats::parse_array_file(kPartModelKind, bytes, name, take);
  return file;
}

bool is_part_model_file(const std::filesystem::path& path) {
  return formats::is_array_file(kPartModelKind, path);
}

}  // namespace kinfant::loading
