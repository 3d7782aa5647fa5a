#include "system/worker_pool.h"

#include <gtest/gtest.h>

#include <set>
#include <stdexcept>

#include "system/parallel_map.h"

namespace kinfant::system {
namespace {

TEST(WorkerPool, GivesResultsInOrderOnNoMoreThreadsThanAsked) {
  for (const int threads : {1, 3}) {
    WorkerPool pool(threads);
    EXPECT_EQ(pool.map(4, [](int i) { return i * i; }), (std::vector{0, 1, 4, 9}));
    const auto ids = pool.map(200, [](int) { return std::this_thread::get_id(); });
    EXPECT_LE(std::set(ids.begin(), ids.end()).size(), threads);
  }
}

TEST(WorkerPool, PassesOnWhatATaskThrows) {
  WorkerPool pool(2);
  EXPECT_THROW((void)pool.map(3, [](int i) { return std::vector{1, 2}.at(i); }), std::out_of_range);
}

TEST(ParallelMap, ALongTaskHoldsUpNoOther) {
  std::promise<void> last_began;
  const std::future<void> began = last_began.get_future();
  const auto task = [&](int i) {
    if (i == 49) {
      last_began.set_value();
    }
    constexpr std::chrono::seconds kPatience(30);
    return i > 0 || began.wait_for(kPatience) == std::future_status::ready ? 1 : 0;
  };
  EXPECT_EQ(parallel_map(50, 2, "", {}, task), std::vector(50, 1));
}

}  // namespace
}  // namespace kinfant::system
