#include "tracking/network/model_store.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>
#include <nlohmann/json.hpp>
#include <ranges>

#include "core/error.h"
#include "embedded/models.json.h"
#include "system/input_file.h"
#include "system/sha256.h"
#include "system/staged_files.h"
#include "tracking/network/download.h"
#include "tracking/network/http_get.h"
#include "tracking/network/onnx_session.h"

namespace kinfant::tracking {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view kHub = "https://huggingface.co/";

std::string variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

fs::path default_folder() {
  const fs::path cache = variable("XDG_CACHE_HOME");
  return (cache.empty() ? fs::path(variable("HOME")) / ".cache" : cache) / "kinfant" / "models";
}

std::string other_ways(const ListedModel& model, const ModelStoreOptions& options) {
  return format_message(
      "On a machine with a network, download\n  {}\nand save {} here as\n  {}\n"
      "Or name another network with `network.model` FILE.",
      fmt::join(model.addresses, "\nor\n  "),
      model.member.empty() ? "it" : "the " + model.member + " in it",
      stored_path(model, options).string());
}

std::string firewall_advice(const std::vector<std::string>& addresses) {
  std::vector<std::string> hosts;
  hosts.reserve(addresses.size());
  for (const std::string& address : addresses) {
    // The hub redirects to its storage, whose names change.
    hosts.push_back(host_of(address) +
                    (address.starts_with(kHub) ? " together with every host under hf.co" : ""));
  }
  return fmt::format(
      "A firewall must allow {}. HTTPS_PROXY names a proxy, and SSL_CERT_FILE its certificates.",
      fmt::join(hosts, ", or else "));
}

void install(const ListedModel& model, const ModelStoreOptions& options, const Progress& progress) {
  system::require_writable_folder(fs::absolute(options.folder));
  const auto unpack = [&model](const std::string& arrived) {
    std::string network = model.member.empty() ? arrived : read_from_zip(arrived, model.member);
    if (system::sha256(network) != model.sha256) {
      throw input_error("what arrived does not have the listed SHA-256, and was discarded");
    }
    return network;
  };
  const std::vector<std::string> addresses = addresses_of(model, options);
  std::string network;
  try {
    network = download({.name = model.name, .addresses = addresses, .unpack = unpack}, progress);
  } catch (const InputError& error) {
    throw input_error("The pose network {} could not be downloaded.\n{}\n{}\n{}", model.name,
                      error.what(), firewall_advice(addresses), other_ways(model, options));
  }
  system::write_file(stored_path(model, options), network);
}

WeightsFile users_model(const fs::path& path) {
  system::require_input_file(path, kMaxNetworkBytes);
  const std::string hash = system::sha256_of_file(path);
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
                      entry.at("licence"), entry.at("addresses"), entry.value("member", ""),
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

std::vector<std::string> addresses_of(const ListedModel& model, const ModelStoreOptions& options) {
  const std::string hub = options.hub.substr(0, options.hub.find_last_not_of('/') + 1);
  std::vector<std::string> addresses = model.addresses;
  for (std::string& address : addresses) {
    if (!hub.empty() && address.starts_with(kHub)) {
      address.replace(0, kHub.size(), hub + "/");
    }
  }
  return addresses;
}

WeightsFile fetch_model(const ListedModel& model, const ModelStoreOptions& options,
                        const Progress& progress) {
  const fs::path path = stored_path(model, options);
  if (!fs::exists(path)) {
    if (options.offline) {
      throw input_error(
          "The pose network {} is not in the models folder, and `offline` is set.\n{}", model.name,
          other_ways(model, options));
    }
    install(model, options, progress);
  } else if (system::sha256_of_file(path) != model.sha256) {
    throw input_error(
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
  throw input_error("{}: is neither a file nor the name of a pose network. The names are {}.", name,
                    fmt::join(listed_models() | std::views::transform(&ListedModel::name), ", "));
}

}  // namespace kinfant::tracking
