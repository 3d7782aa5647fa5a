#include <gtest/gtest.h>

#include <opencv2/core/utility.hpp>

namespace kinfant::tracking {
namespace {

/// Runs the trackers' tests as the program runs the trackers: without OpenCV's own threads.
class SerialOpenCv : public ::testing::Environment {
 public:
  void SetUp() override { cv::setNumThreads(0); }
};

[[maybe_unused]] const auto* const kEnvironment =
    ::testing::AddGlobalTestEnvironment(new SerialOpenCv);

}  // namespace
}  // namespace kinfant::tracking
