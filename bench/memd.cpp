// Decomposes SIGNAL and writes its modes, then the remainder, to MODES. Both are raw doubles,
// twelve to a sample. Prints the decomposition's CPU seconds.

#include "numeric/memd/memd.h"

#include <fmt/format.h>

#include <cstring>
#include <ctime>

#include "core/input_file.h"
#include "core/limits.h"
#include "core/staged_files.h"

int main(int argc, char** argv) try {
  using kinfant::MemdSample;
  if (argc != 3) {
    fmt::print(stderr, "Usage: bench_memd SIGNAL MODES\n");
    return 2;
  }
  const std::string input = kinfant::read_file(argv[1], kinfant::kMaxPoseFileBytes);
  std::vector<MemdSample> signal(input.size() / sizeof(MemdSample));
  const std::size_t bytes = signal.size() * sizeof(MemdSample);
  std::memcpy(signal.data(), input.data(), bytes);

  const std::clock_t start = std::clock();
  kinfant::MemdResult result = kinfant::memd(signal);
  fmt::print("{}\n", static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);

  result.modes.push_back(result.remainder);
  std::string output;
  for (const std::vector<MemdSample>& mode : result.modes) {
    output.append(reinterpret_cast<const char*>(mode.data()), bytes);
  }
  kinfant::write_file(argv[2], output);
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
