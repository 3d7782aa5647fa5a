#include "video/read_image.h"

#include "support/videos.h"

namespace kinfant::video {
namespace {

using ReadImage = VideoTest;

TEST_F(ReadImage, ReadsJpegAndPngInRgbOrder) {
  for (const char* name : {"a.png", "a.jpg"}) {
    const Picture picture = read_image(make(name, "-f lavfi -i color=0xC86432:s=48x32 -frames 1"));
    EXPECT_EQ(picture.size(), cv::Size(48, 32));
    EXPECT_LT(cv::norm(cv::mean(picture.rgb(picture.whole())) - cv::Scalar(200, 100, 50)), 5);
  }
}

TEST_F(ReadImage, RefusesWhatIsTooLargeOrNoPicture) {
  for (const char* name : {"wide.png", "wide.jpg"}) {
    const auto wide = make(name, "-f lavfi -i color=s=4100x16 -frames 1");
    EXPECT_THAT([&] { return read_image(wide); }, FailsWith("4100 x 16"));
  }
  EXPECT_THAT([&] { return read_image(folder.write("a.png", "text")); },
              FailsWith("not a readable"));
}

TEST_F(ReadImage, AThumbnailDoesNotMakeAnotherFormatPassForASmallJpeg) {
  const std::string wide = read_text(make("wide.bmp", "-f lavfi -i color=s=4100x16 -frames 1"));
  const std::string thumbnail = read_text(make("a.jpg", "-f lavfi -i color=s=48x32 -frames 1"));
  EXPECT_THAT([&] { return read_image(folder.write("both.bmp", wide + thumbnail)); },
              FailsWith("not a readable"));
}

}  // namespace
}  // namespace kinfant::video
