#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/progress.h"

namespace kinfant::tracking {

/// An entry of models.json.
struct ListedModel {
  std::string name;
  std::string summary;
  std::string family;
  std::string licence;
  std::vector<std::string> addresses;  // Of one and the same file, the preferred first.
  std::string member;  // The network's name in that file if it is a zip archive, or else empty.
  std::string sha256;  // Of the network itself.
};

/// The networks that can be had by name. The first is the default.
[[nodiscard]] const std::vector<ListedModel>& listed_models();

/// A network on the disk.
struct WeightsFile {
  std::string name;  // The listed name, or else the file's stem.
  std::filesystem::path path;
  std::string family;  // Empty unless the network is listed.
  std::string sha256;
};

struct ModelStoreOptions {
  std::filesystem::path folder;
  bool offline = false;
  std::string hub;  // Stands in for https://huggingface.co where it is not empty.
  std::string default_model;
};

/// The options that KINFANT_MODELS, KINFANT_POSE_MODEL and HF_ENDPOINT ask for.
[[nodiscard]] ModelStoreOptions model_store_from_environment(bool offline);

[[nodiscard]] std::filesystem::path stored_path(const ListedModel& model,
                                                const ModelStoreOptions& options);

/// The model's addresses, with `options.hub` in the hub's place.
[[nodiscard]] std::vector<std::string> addresses_of(const ListedModel& model,
                                                    const ModelStoreOptions& options);

/// A listed network, verified, and first downloaded if the folder lacks it. Throws an InputError
/// that says how to get it another way.
[[nodiscard]] WeightsFile fetch_model(const ListedModel& model, const ModelStoreOptions& options,
                                      const Progress& progress);

/// The network that a user named: a listed one, a file, one in the models folder, or the default
/// for "default" or nothing.
[[nodiscard]] WeightsFile find_model(std::string_view name_or_file,
                                     const ModelStoreOptions& options, const Progress& progress);

}  // namespace kinfant::tracking
