// Decomposes SIGNAL and writes its modes, then the remainder, to MODES. Both are raw doubles,
// twelve to a sample. Prints the decomposition's CPU seconds.

#include "numeric/memd/memd.h"

#include <fmt/format.h>

#include "cpu_time.h"
#include "raw_values.h"

namespace kinfant {
namespace {

void run(const std::filesystem::path& input, const std::filesystem::path& output) {
  const auto signal = read_values<numeric::MemdSample>(input);
  numeric::MemdResult result;
  fmt::print("{}\n", cpu_s_of([&] { result = numeric::memd(signal); }));
  result.modes.push_back(result.remainder);
  std::vector<numeric::MemdSample> samples;
  for (const std::vector<numeric::MemdSample>& mode : result.modes) {
    samples.insert(samples.end(), mode.begin(), mode.end());
  }
  write_values(output, samples);
}

}  // namespace
}  // namespace kinfant

int main(int argc, char** argv) try {
  if (argc != 3) {
    fmt::print(stderr, "Usage: bench_memd SIGNAL MODES\n");
    return 2;
  }
  kinfant::run(argv[1], argv[2]);
} catch (const std::exception& error) {
  static_cast<void>(std::fputs(error.what(), stderr));
  return 1;
}
