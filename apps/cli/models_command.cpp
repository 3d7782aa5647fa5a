#include <fmt/ranges.h>

#include <memory>

#include "cli/commands.h"
#include "tracking/network/model_store.h"

namespace kinfant::cli {
namespace {

void list_models(const tracking::ModelStoreOptions& store) {
  for (const tracking::ListedModel& model : tracking::listed_models()) {
    const bool is_default =
        model.name == (store.default_model.empty() ? tracking::listed_models().front().name
                                                   : store.default_model);
    const std::filesystem::path path = tracking::stored_path(model, store);
    fmt::print("{}{}\n  {}\n", model.name, is_default ? " (default)" : "", model.summary);
    fmt::print("  family   {}\n  licence  {}\n  address  {}\n  sha256   {}\n  file     {}{}\n",
               model.family, model.licence, fmt::join(model.addresses, "\n  address  "),
               model.sha256, path.string(),
               std::filesystem::exists(path) ? "" : " (not downloaded)");
  }
}

}  // namespace

void add_models_command(CLI::App& app, Context& context) {
  CLI::App* models = app.add_subcommand("models", "List and download pose networks");
  models->require_subcommand(1);
  models->add_subcommand("list", "Show the networks that can be had by name")->callback([&context] {
    list_models(tracking::model_store_from_environment(context.offline));
  });

  auto name = std::make_shared<std::string>();
  CLI::App* get = models->add_subcommand("get", "Download and verify a network; print its path");
  get->add_option("name", *name, "A name from 'models list', or 'default'")->required();
  get->callback([name, &context] {
    const tracking::WeightsFile file = tracking::find_model(
        *name, tracking::model_store_from_environment(context.offline), context.console.progress());
    context.console.note("{} is ready.", file.name);
    fmt::print("{}\n", file.path.string());
  });
}

}  // namespace kinfant::cli
