#include "system/cores.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace kinfant::system {
namespace {

TEST(ShareThreads, KeepsExactlyThatManyCoresBusy) {
  for (int cores = 1; cores <= 20; ++cores) {
    for (int threads = 2; threads <= 24; ++threads) {
      const auto [coding, working] = share_threads(threads, cores);
      EXPECT_GE(std::min(coding, working), 1);
      EXPECT_EQ(std::min(coding + working, cores), std::min(threads, cores));
    }
  }
}

TEST(ShareThreads, OneThreadStartsNoOther) {
  const auto [coding, working] = share_threads(1, 8);
  EXPECT_EQ(coding, 1);
  EXPECT_EQ(working, 0);
}

}  // namespace
}  // namespace kinfant::system
