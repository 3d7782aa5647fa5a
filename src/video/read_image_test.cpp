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

TEST_F(ReadImage, RefusesAnotherSizeThanWasLabelled) {
  const auto path = make("a.jpg", "-f lavfi -i color=s=40x30 -frames 1");
  EXPECT_EQ(read_labelled_image(path, {40, 30}).size(), cv::Size(40, 30));
  EXPECT_EQ(read_labelled_image(path, {}).size(), cv::Size(40, 30));
  EXPECT_THAT([&] { return read_labelled_image(path, {80, 60}); },
              FailsWith("a.jpg: is 40 by 30 pixels, but was labelled at 80 by 60"));
  EXPECT_THAT([&] { return read_labelled_image(path, {30, 40}); }, FailsWith("EXIF"));
}

TEST_F(ReadImage, RefusesLabelsOnATurnedOrFlippedPictureUnlessTheirSizeTells) {
  using namespace std::string_literals;
  const std::string plain = read_text(make("a.jpg", "-f lavfi -i testsrc=s=48x32 -frames 1"));
  for (char tag = 1; tag <= 8; ++tag) {
    const auto path = folder.write(
        "tagged.jpg", "\xFF\xD8\xFF\xE1\0\"Exif\0\0II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0"s +
                          tag + std::string(7, 0) + plain.substr(2));
    // From 5 to 8, width and height trade places.
    const cv::Size shown = tag >= 5 ? cv::Size(32, 48) : cv::Size(48, 32);
    for (const cv::Size labelled : {shown, cv::Size()}) {
      const auto read = [&] { return read_labelled_image(path, labelled); };
      if (tag == 1 || (tag >= 5 && !labelled.empty())) {
        EXPECT_EQ(read().size(), shown);
      } else {
        EXPECT_THAT(read, FailsWith("its EXIF tag turns or flips it")) << int{tag};
      }
    }
  }
}

TEST_F(ReadImage, AThumbnailDoesNotMakeAnotherFormatPassForASmallJpeg) {
  const std::string wide = read_text(make("wide.bmp", "-f lavfi -i color=s=4100x16 -frames 1"));
  const std::string thumbnail = read_text(make("a.jpg", "-f lavfi -i color=s=48x32 -frames 1"));
  EXPECT_THAT([&] { return read_image(folder.write("both.bmp", wide + thumbnail)); },
              FailsWith("not a readable"));
}

}  // namespace
}  // namespace kinfant::video
