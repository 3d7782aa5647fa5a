#include "tracking/network/model_store.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/error.h"
#include "core/input_file.h"
#include "core/sha256.h"
#include "core/staged_files.h"
#include "embedded/models.json.h"
#include "tracking/network/download.h"
#include "tracking/network/onnx_session.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path default_folder() {
  const fs::path cache = variable("XDG_CACHE_HOME");
  return (cache.empty() ? fs::path(variable("HOME")) / ".cache" : cache) / "kinfant" / "models";
}

std::string address_of(const ListedModel& model, const ModelStoreOptions& options) {
  constexpr std::string_view kHub = "https://huggingface.co";
  return options.hub.empty() || !model.address.starts_with(kHub)
             ? model.address
             : options.hub + model.address.substr(kHub.size());
}

std::string other_ways(const ListedModel& model, const ModelStoreOptions& options) {
  return fmt::format(
      "On a machine with a network, download\n  {}\nand save {} here as\n  {}\n"
      "Or name another network with --pose-model FILE.",
      model.address, model.member.empty() ? "it" : "the " + model.member + " in it",
      stored_path(model, options).string());
}

void install(const ListedModel& model, const ModelStoreOptions& options, const Progress& progress) {
  const fs::path path = stored_path(model, options);
  StagedFiles never_committed;
  const fs::path arrived = never_committed.reserve(path);
  download(address_of(model, options), arrived, "Downloading " + model.name, progress);
  const std::string network = model.member.empty() ? read_file(arrived, kMaxNetworkBytes)
                                                   : read_from_zip(arrived, model.member);
  if (sha256(network) != model.sha256) {
    throw InputError("what arrived does not have the listed SHA-256, and was discarded");
  }
  write_file(path, network);
}

WeightsFile users_model(const fs::path& path) {
  require_input_file(path, kMaxNetworkBytes);
  const std::string hash = sha256_of_file(path);
  const auto listed = std::ranges::find(listed_models(), hash, &ListedModel::sha256);
  if (listed != listed_models().end()) {
    return {listed->name, path, listed->family, hash};
  }
  return {.name = path.stem(), .path = path, .sha256 = hash};
}

}  // namespace

const std::vector<ListedModel>& listed_models() {
  static const std::vector<ListedModel> models = [] {
    std::vector<ListedModel> list;
    for (const nlohmann::json& entry : nlohmann::json::parse(embedded::kModelList)) {
      list.push_back({entry.at("name"), entry.at("summary"), entry.at("family"),
                      entry.at("licence"), entry.at("address"), entry.value("member", ""),
                      entry.at("sha256")});
    }
    return list;
  }();
  return models;
}

ModelStoreOptions model_store_from_environment(bool offline) {
  const fs::path folder = variable("KINFANT_MODELS");
  return {.folder = folder.empty() ? default_folder() : folder,
          .offline = offline,
          .hub = variable("HF_ENDPOINT"),
          .default_model = variable("KINFANT_POSE_MODEL")};
}

fs::path stored_path(const ListedModel& model, const ModelStoreOptions& options) {
  return options.folder / (model.name + ".onnx");
}

WeightsFile fetch_model(const ListedModel& model, const ModelStoreOptions& options,
                        const Progress& progress) {
  const fs::path path = stored_path(model, options);
  if (!fs::exists(path)) {
    if (options.offline) {
      throw InputError("The pose network {} is not in the models folder, and --offline is set.\n{}",
                       model.name, other_ways(model, options));
    }
    try {
      install(model, options, progress);
    } catch (const InputError& error) {
      throw InputError("The pose network {} could not be downloaded ({}).\n{}", model.name,
                       error.what(), other_ways(model, options));
    }
  } else if (sha256_of_file(path) != model.sha256) {
    throw InputError(
        "{}: is damaged, or is not the network {}: its SHA-256 is not the listed one. Remove or "
        "rename it, and run this again.",
        path.string(), model.name);
  }
  return {model.name, path, model.family, model.sha256};
}

WeightsFile find_model(std::string_view name_or_file, const ModelStoreOptions& options,
                       const Progress& progress) {
  std::string name(name_or_file);
  if (name.empty() || name == "default") {
    name = options.default_model.empty() ? listed_models().front().name : options.default_model;
  }
  const auto listed = std::ranges::find(listed_models(), name, &ListedModel::name);
  if (listed != listed_models().end()) {
    return fetch_model(*listed, options, progress);
  }
  for (const fs::path& path : {fs::path(name), options.folder / (name + ".onnx")}) {
    if (fs::exists(path)) {
      return users_model(path);
    }
  }
  throw InputError("{}: is neither a file nor the name of a pose network. The names are {}.", name,
                   fmt::join(listed_models() | std::views::transform(&ListedModel::name), ", "));
}

}  // namespace kinfant
