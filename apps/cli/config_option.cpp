#include "cli/config_option.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <boost/regex.hpp>
#include <iterator>
#include <sstream>

#include "core/error.h"
#include "formats/text.h"
#include "system/input_file.h"

namespace kinfant::cli {
namespace {

constexpr std::uintmax_t kMaxConfigBytes = 1 << 16;

/// The words after the program's name, such as {"tracker", "train"}.
using CommandWords = std::vector<std::string>;

CommandWords running_command(const CLI::App& app) {
  CommandWords words;
  for (const CLI::App* command = &app; !command->get_subcommands().empty();) {
    command = command->get_subcommands().front();
    words.push_back(command->get_name());
  }
  return words;
}

/// Null if there is no such command.
const CLI::App* find_command(const CLI::App& app, const CommandWords& words) {
  const CLI::App* command = &app;
  for (const std::string& word : words) {
    command = command == nullptr ? nullptr : command->get_subcommand_no_throw(word);
  }
  return command;
}

bool has_option(const CLI::App& command, const std::string& name) {
  const CLI::Option* option = command.get_option_no_throw("--" + name);
  return option != nullptr && option->get_configurable();
}

/// CLI11 would take a comment inside a list for a value.
std::string without_comments(const std::string& toml) {
  static const boost::regex quote_or_comment(R"(('[^'\n]*'|"(?:[^"\\\n]|\\.)*")|#[^\n]*)");
  return regex_replace(toml, quote_or_comment, "$1");
}

/// CLI11 would apply every section, and so load the models that another command's section names.
class CommandConfig : public CLI::ConfigTOML {
 public:
  explicit CommandConfig(const CLI::App& app) : app_(app) {}

  std::vector<CLI::ConfigItem> from_config(std::istream& input) const override {
    const std::string path = app_.get_config_ptr()->as<std::string>();
    const CommandWords running = running_command(app_);
    std::vector<CLI::ConfigItem> applied;
    for (CLI::ConfigItem& item : read_items(input, path)) {
      const CommandWords meant_for = item.parents.empty() ? running : item.parents;
      const CLI::App* command = find_command(app_, meant_for);
      const bool shared = has_option(app_, item.name);
      if (command == nullptr || !(shared || has_option(*command, item.name))) {
        throw input_error(
            "{}: '{}' is not an option of 'kinfant {}'. Write its long name, as in "
            "min-usable = 10, under the command's section.",
            path, formats::excerpt(item.name),
            formats::excerpt(fmt::to_string(fmt::join(meant_for, " "))));
      }
      if (meant_for == running) {
        item.parents = shared ? CommandWords() : running;
        applied.push_back(std::move(item));
      }
    }
    // The first value of an option wins, and a section is to override the top of the file.
    std::ranges::reverse(applied);
    return applied;
  }

 private:
  /// Without the marks that CLI11 puts at either end of a section.
  std::vector<CLI::ConfigItem> read_items(std::istream& input, const std::string& path) const {
    const std::string content(std::istreambuf_iterator<char>(input), {});
    const std::string toml(formats::without_byte_order_mark(content, path));
    formats::require_utf8(toml, path);
    std::istringstream text(without_comments(toml));
    std::vector<CLI::ConfigItem> found = CLI::ConfigTOML::from_config(text);
    std::erase_if(found, [](const auto& item) { return item.name == "++" || item.name == "--"; });
    return found;
  }

  const CLI::App& app_;
};

}  // namespace

void add_config_option(CLI::App& app) {
  app.config_formatter(std::make_shared<CommandConfig>(app));
  app.set_config("--config", "", "Take the options that are not given here from a TOML file")
      ->type_name("FILE")
      ->each([&app](const std::string& path) {
        // CLI11's own policy of refusing a second one would also refuse none.
        if (app.get_config_ptr()->count() > 1) {
          throw input_error("--config is given twice. Put all the options in one file.");
        }
        system::require_input_file(path, kMaxConfigBytes);
      });
}

}  // namespace kinfant::cli
