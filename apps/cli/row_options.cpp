#include "cli/row_options.h"

#include <algorithm>
#include <memory>

#include "cli/analyze_options.h"
#include "core/error.h"

namespace kinfant::cli {
namespace {

void parse(CLI::App& parser, const std::vector<std::string>& arguments) {
  try {
    parser.parse(std::vector(arguments.rbegin(), arguments.rend()));  // As CLI11 takes them.
  } catch (const CLI::ParseError& error) {
    throw input_error("{}.", error.what());
  }
}

batch::RecordingOptions options_for(const CLI::App& command,
                                    const analysis::AnalyzeFileOptions& given,
                                    const std::vector<cohort::RowOption>& own) {
  batch::RecordingOptions result{.options = given};
  CLI::App row;
  row.set_help_flag();
  add_analyze_options(row, result.options);
  std::vector<std::string> arguments;
  for (const cohort::RowOption& option : own) {
    std::string name = option.role;
    std::ranges::replace(name, '_', '-');
    arguments.push_back(fmt::format("--{}={}", name, option.value));
  }
  parse(row, arguments);
  for (const CLI::Option* option : row.get_options()) {
    const CLI::Option* used = option->empty() ? command.get_option(option->get_name()) : option;
    std::vector<std::string> values = used->results();
    if (option->get_expected() == 0) {
      values.assign(!used->empty() && used->as<bool>() ? 1 : 0, "true");
    } else if (values.empty() && !option->get_default_str().empty()) {
      values = {option->get_default_str()};
    }
    if (!values.empty()) {
      result.settings[option->get_single_name()] = values;
    }
  }
  return result;
}

struct EarlierCommand {
  CLI::App parser;
  analysis::AnalyzeFileOptions given;
};

}  // namespace

batch::OptionsForRow row_options(const CLI::App& command,
                                 const analysis::AnalyzeFileOptions& given) {
  return [&command, &given](const auto& own) { return options_for(command, given, own); };
}

batch::OptionsForRow row_options(const study::OptionValues& settings, bool offline) {
  auto command = std::make_shared<EarlierCommand>();
  add_analyze_options(command->parser, command->given);
  std::vector<std::string> arguments;
  for (const auto& [name, values] : settings) {
    for (const std::string& value : values) {
      arguments.push_back(fmt::format("--{}={}", name, value));
    }
  }
  parse(command->parser, arguments);
  command->given.tracker.network.offline = offline;
  return [command](const auto& own) { return options_for(command->parser, command->given, own); };
}

}  // namespace kinfant::cli
