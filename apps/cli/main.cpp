#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <opencv2/core/utility.hpp>

#include "cli/commands.h"
#include "cli/config_option.h"
#include "cli/flag_names.h"
#include "cli/help_examples.h"
#include "cli/signals.h"
#include "cli/version_text.h"
#include "core/error.h"
#include "core/exit_codes.h"
#include "core/interrupt.h"
#include "system/cores.h"

namespace kinfant::cli {
namespace {

/// Our own pools share out the work. OpenCV's would exceed --threads, and not survive a fork.
void turn_off_opencv_threads() {
  // It would first search the whole folder of libraries for a plugin of each of these.
  for (const std::string backend : {"ONETBB", "TBB", "OPENMP"}) {
    setenv(("OPENCV_PARALLEL_PRIORITY_" + backend).c_str(), "0", 1);
  }
  cv::setNumThreads(0);
}

void add_shared_options(CLI::App& app, Context& context) {
  context.threads = system::available_cores();
  app.add_option("--threads", context.threads, "The most cores to keep busy (default: all)")
      ->check(CLI::Range(1, 1024));
  app.add_flag("--offline", context.offline, "Never download anything");
  app.add_flag_callback(
      "-q,--quiet", [&context] { context.console.set_quiet(true); }, "Print only errors");
  add_config_option(app);
}

int run_command(int argc, char** argv, Context& context) {
  CLI::App app("Tracks and measures the movement of a supine infant in a video.", "kinfant");
  app.set_version_flag("--version", version_text, "Name the libraries and the models found");
  app.require_subcommand(1);
  app.fallthrough();
  add_shared_options(app, context);
  add_commands(app, context);
  add_help_examples(app);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kExitBadInput;
  }
  return context.console.exit_code();
}

int run_program(int argc, char** argv) {
  const StopScope scope(stop_on_signals());
  name_options_with(flag_of);
  // Past a limit on file size, a write then fails like one to a full disk and is cleaned up.
  std::signal(SIGXFSZ, SIG_IGN);
  turn_off_opencv_threads();
  Context context;
  try {
    return run_command(argc, argv, context);
  } catch (const Interrupted&) {
    context.console.error("Interrupted. Earlier results are as they were.");
    return kExitInterrupted;
  } catch (const InputError& error) {
    context.console.error(error.what());
    return kExitBadInput;
  } catch (const std::filesystem::filesystem_error& error) {
    context.console.error(fmt::format("{}: {}.", error.path1().string(), error.code().message()));
    return kExitBadInput;
  } catch (const std::exception& error) {
    context.console.error(fmt::format("Internal error, please report it: {}", error.what()));
    return kExitOurFault;
  }
}

}  // namespace
}  // namespace kinfant::cli

int main(int argc, char** argv) {  // NOLINT(bugprone-exception-escape)
  const int code = kinfant::cli::run_program(argc, argv);
#ifndef KINFANT_SANITIZED  // Leaks are looked for at exit.
  // The destructors of libtorch's tables alone would take 70 ms.
  std::fflush(nullptr);
  std::_Exit(code);
#endif
  return code;
}
