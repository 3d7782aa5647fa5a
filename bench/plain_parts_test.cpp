#include "plain_parts.h"

#include <gtest/gtest.h>

#include "loading/part_model_file.h"
#include "simulation/film.h"
#include "tracking/dpm/inference.h"

namespace kinfant {
namespace {

TEST(PlainParts, AgreesWithTheVectorCodeOnAnInfant) {
  const cv::Size size(148, 172);
  const cv::Mat rgb =
      simulation::Film(simulation::make_infant(3), {.centre = {74, 80}, .trunk_px = 40}, size)
          .frame(0);
  std::vector<cv::Range> covered(size.height);
  for (int y = 0; y < size.height; ++y) {
    covered[y] = {y / 8, size.width - 7};
  }
  const tracking::Hog hog = tracking::hog_of(rgb, covered);
  const PlainHog plain = plain_hog(rgb, covered);
  ASSERT_EQ(hog.size, plain.size);
  float difference = 0;
  for (int index = 0; index < hog.size.area(); ++index) {
    const cv::Point cell(index % hog.size.width, index / hog.size.width);
    for (int channel = 0; channel < tracking::kHogChannels; ++channel) {
      difference = std::max(difference,
                            std::abs(hog.at(channel, cell) - plain.cell(cell.x, cell.y)[channel]));
    }
  }
  EXPECT_LT(difference, 1e-4);

  const tracking::PartTree tree =
      loading::parse_part_model(loading::demo_part_model_bytes(), loading::kDemoPartModelName)
          .model.tree;
  EXPECT_NEAR(tracking::TreeScores(tree, tracking::responses_of(tree, hog))
                  .best(1, tracking::kForbidden)
                  .at(0)
                  .score,
              plain_best_score(tree, plain), 1e-3);
}

}  // namespace
}  // namespace kinfant
