#include "core/progress.h"

#include "core/interrupt.h"

namespace kinfant {

void report_progress(const Progress& progress, std::string_view task, double done, double total) {
  throw_if_interrupted();
  if (progress) {
    progress(task, done, total);
  }
}

}  // namespace kinfant
