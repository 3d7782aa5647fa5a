#include "system/cores.h"

#include <sched.h>

namespace kinfant::system {
namespace {

int assumed_cores = 0;

}  // namespace

void assume_cores(int cores) { assumed_cores = cores; }

int available_cores() {
  if (assumed_cores > 0) {
    return assumed_cores;
  }
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

ThreadShares share_threads(int threads, int cores) {
  if (threads <= 1) {
    return {};
  }
  return threads >= cores ? ThreadShares{threads, threads}
                          : ThreadShares{threads / 2, threads - threads / 2};
}

}  // namespace kinfant::system
