#include "system/child_process.h"

#include <gtest/gtest.h>

#include <csignal>

namespace kinfant::system {
namespace {

TEST(ChildProcess, PassesOnAProgramsErrorOutputAndStatus) {
  ChildProcess child = start_in_background({"sh", "-c", "printf oops >&2; exit 3"});

  EXPECT_EQ(child.read_some(), "oops");
  EXPECT_EQ(child.read_some(), "");
  EXPECT_EQ(child.wait().status, 3);
}

TEST(ChildProcess, TellsWhichSignalEndedIt) {
  const ProcessEnd end = ChildProcess([](int) { return std::raise(SIGKILL); }).wait();

  EXPECT_EQ(end.signal, 9);
  EXPECT_EQ(end.status, 137);
}

TEST(ChildProcess, TellsWhetherAProgramStarted) {
  EXPECT_TRUE(start_detached({"true"}));
  EXPECT_FALSE(start_detached({"/no/such/program"}));
  EXPECT_EQ(start_in_background({"/no/such/program"}).wait().status, 127);
}

}  // namespace
}  // namespace kinfant::system
