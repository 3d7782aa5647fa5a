#include "deep_learning/training.h"

#include <gtest/gtest.h>

#include "core/interrupt.h"
#include "support/files.h"

namespace kinfant::deep_learning {
namespace {

TEST(Checkpoint, IsWrittenThoughTheUserHasAskedToStop) {
  const TempFolder folder;
  std::stop_source source;
  const StopScope scope(source.get_token());
  source.request_stop();
  write_checkpoint(folder / "state", {.steps_done = 7, .curve = {0.5}, .state = {1, 2}});
  EXPECT_TRUE(interrupted());
  EXPECT_EQ(read_checkpoint(folder / "state", 1, 2).value_or(Checkpoint()).steps_done, 7);
}

}  // namespace
}  // namespace kinfant::deep_learning
