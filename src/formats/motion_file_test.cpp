#include "formats/motion_file.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace kinfant::formats {
namespace {

TEST(MotionFile, IsStillReadAfterASpreadsheetHasSavedIt) {
  const TempFolder folder;
  for (const char* content : {"frame,quantity,centroid_x,centroid_y\r\n0,,,\r\n1,0.25,3,4\r\n",
                              "\xEF\xBB\xBF"
                              "frame;quantity;centroid_x;centroid_y\n0;;;\n1;0,25;3;4\n"}) {
    const std::filesystem::path path = folder.write("motion.csv", content);
    EXPECT_TRUE(is_motion_file(path));
    EXPECT_EQ(read_motion_csv(path, 2).samples[1].quantity, 0.25);
  }
}

TEST(MotionFile, IsNotAnotherFileOfThatName) {
  const TempFolder folder;
  EXPECT_FALSE(is_motion_file(folder / "motion.csv"));
  for (const char* content : {"", "\xFF\xD8\xFF", "frame,quantity\n0,1\n",
                              "frame,quantity,centroid_x,centroid_y,notes\n0,,,,awake\n"}) {
    EXPECT_FALSE(is_motion_file(folder.write("motion.csv", content))) << content;
  }
}

}  // namespace
}  // namespace kinfant::formats
