#include "video/distinct_pictures.h"

#include <gmock/gmock.h>

#include <numbers>
#include <opencv2/imgproc.hpp>

#include "video/slowed_middle.h"

namespace kinfant::video {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using testing::Optional;

constexpr double kPi = std::numbers::pi;

/// What a frame shows. Frames with one `exposure` have the same noise, and so are repeats.
struct Shot {
  double time_s;
  double turns;  // How far a disc has gone round.
  int exposure;
  double zoom = 1;
  double gain = 1;
};

cv::Mat draw(const Shot& shot) {
  cv::Mat scene(240, 320, CV_16SC3, cv::Scalar::all(200));
  const auto disc = [&](cv::Point2d from_middle, double radius) {
    const cv::Point centre = 16 * (cv::Point2d(160, 120) + shot.zoom * from_middle);
    cv::circle(scene, centre, cvRound(16 * shot.zoom * radius), cv::Scalar::all(90), cv::FILLED,
               cv::LINE_8, 4);
  };
  disc({0, 0}, 35);
  disc(70 * cv::Point2d(std::cos(2 * kPi * shot.turns), std::sin(2 * kPi * shot.turns)), 20);
  cv::Mat noise(scene.size(), scene.type());
  cv::RNG(shot.exposure + 1).fill(noise, cv::RNG::NORMAL, 0, 2);
  cv::Mat rgb;
  cv::Mat(scene + noise).convertTo(rgb, CV_8U, shot.gain);
  return rgb;
}

PictureLog log_of(int count, const std::function<Shot(int)>& shot_at) {
  DistinctPictures pictures([&, frame = 0]() mutable -> std::optional<VideoFrame> {
    if (frame == count) {
      return std::nullopt;
    }
    const Shot shot = shot_at(frame++);
    return VideoFrame{Picture::from_rgb(draw(shot)), shot.time_s};
  });
  int frames = 0;
  while (const std::optional<VideoFrame> frame = pictures.next()) {
    EXPECT_EQ(pictures.log().pictures.back().frame, frames);
    frames += 1 + frame->repeats;
  }
  EXPECT_EQ(frames, count);
  return pictures.log();
}

Shot steady(double time_s, int exposure) { return {time_s, 0.01 * exposure, exposure}; }

MATCHER_P3(IsFinding, code, start_s, end_s, "") {
  *result_listener << arg.code << " " << arg.stretch->start_s << " " << arg.stretch->end_s;
  return arg.code == code && std::abs(arg.stretch->start_s - start_s) < 0.04 &&
         std::abs(arg.stretch->end_s - end_s) < 0.04;
}

TEST(DistinctPictures, AnExportAtAnyHigherRateGivesBackTheCamerasOwn) {
  for (const auto& [taken_hz, stored_hz] :
       {std::pair(30, 60), {30, 90}, {15, 30}, {24, 30}, {25, 30}, {25, 60}, {30, 50}, {6, 30}}) {
    const int count = 40 * stored_hz / taken_hz;
    const PictureLog log = log_of(count, [&](int frame) {
      return steady(1.0 * frame / stored_hz, frame * taken_hz / stored_hz);
    });
    ASSERT_GE(log.pictures.size(), 38);
    for (int i = 7; i < 33; ++i) {
      const double step_s = log.pictures[i].time_s - log.pictures[i - 1].time_s;
      EXPECT_NEAR(step_s * taken_hz, 1, 0.05) << taken_hz << " at " << stored_hz;
    }
    EXPECT_NEAR(picture_rate_hz(log), taken_hz, 0.02 * taken_hz);
    EXPECT_THAT(freezes_and_cuts(log), IsEmpty());
  }
}

TEST(DistinctPictures, RepeatsThatMovementIsTooSlightToShowKeepTheirCadence) {
  for (const auto& [taken_hz, stored_hz] : {std::pair(30, 90), {15, 30}, {25, 30}, {25, 60}}) {
    // From picture 60 on the disc creeps, and an encoder has smeared its steps over the repeats.
    const PictureLog log = log_of(90 * stored_hz / taken_hz, [&](int frame) {
      const int picture = frame * taken_hz / stored_hz;
      const double time_s = 1.0 * frame / stored_hz;
      return picture < 60 ? steady(time_s, picture) : Shot{time_s, 0.59 + 1e-5 * frame, frame};
    });
    EXPECT_NEAR(log.pictures.size(), 90, 2) << taken_hz << " at " << stored_hz;
    for (int i = 7; i < 83; ++i) {
      const double step_s = log.pictures[i].time_s - log.pictures[i - 1].time_s;
      EXPECT_NEAR(step_s * taken_hz, 1, 0.05) << taken_hz << " at " << stored_hz;
    }
  }
}

TEST(DistinctPictures, ACadenceEndsWhereEveryFrameDiffersAgain) {
  // 30 pictures are shown twice. Then 60 move and 30 rest, each in a frame of its own.
  const PictureLog log = log_of(150, [](int frame) {
    const int picture = frame < 60 ? frame / 2 : frame - 30;
    return Shot{frame / 30.0, 0.01 * std::min(picture, 90), picture};
  });
  EXPECT_EQ(log.repeat_count(), 30);
}

TEST(DistinctPictures, ASoundVideoKeepsEveryFrameAndItsOwnTimes) {
  const auto uneven = [](int frame) {
    const double time_s = (frame + std::floor(frame / 7.0)) / 30 + 0.002 * (frame % 3);
    return Shot{time_s, 0.3 * time_s, frame};
  };
  const PictureLog log = log_of(60, uneven);
  ASSERT_EQ(log.pictures.size(), 60);
  for (int frame = 0; frame < 60; ++frame) {
    EXPECT_EQ(log.pictures[frame].time_s, uneven(frame).time_s);
  }
  EXPECT_THAT(freezes_and_cuts(log), IsEmpty());
}

TEST(DistinctPictures, ALimbThatTurnsBackBetweenTwoFramesIsNoRepeat) {
  const auto to_and_fro = [](int frame) {
    return Shot{frame / 30.0, 0.01 * std::cos(2 * kPi * (frame + 0.5) / 5), frame};
  };
  EXPECT_EQ(log_of(40, to_and_fro).repeat_count(), 0);
}

TEST(DistinctPictures, FramesThatAnExportDroppedAreNoCuts) {
  const auto dropped = [](int frame) { return steady(frame / 25.0, frame * 6 / 5); };
  EXPECT_THAT(freezes_and_cuts(log_of(50, dropped)), IsEmpty());
}

TEST(Freezes, AreFoundWhetherTheVideoCatchesUpGoesOnOrEnds) {
  const auto catching_up = [](int frame) {
    return steady(frame / 30.0, frame > 30 && frame < 60 ? 30 : frame);
  };
  const auto going_on = [](int frame) {
    return steady(frame / 30.0, frame < 60 ? std::min(frame, 30) : frame - 29);
  };
  EXPECT_THAT(freezes_and_cuts(log_of(90, catching_up)),
              ElementsAre(IsFinding("frozen_picture", 1, 2)));
  EXPECT_THAT(freezes_and_cuts(log_of(90, going_on)),
              ElementsAre(IsFinding("frozen_picture", 1, 2)));
  EXPECT_THAT(freezes_and_cuts(log_of(60, going_on)),
              ElementsAre(IsFinding("frozen_picture", 1, 2)));
}

TEST(Freezes, AreFoundThoughTheirLastFramesAnticipateTheJump) {
  const auto leaking = [](int frame) {
    const double turns =
        frame < 60 ? 0.01 * std::min(frame, 30) + 0.002 * std::max(frame - 57, 0) : 0.01 * frame;
    return Shot{frame / 30.0, turns, frame < 60 ? std::min(frame, 30) : frame};
  };
  const std::vector<Finding> findings = freezes_and_cuts(log_of(90, leaking));
  ASSERT_EQ(findings.size(), 1);
  EXPECT_EQ(findings[0].code, "frozen_picture");
  EXPECT_TRUE(findings[0].stretch.value().contains(1) &&
              findings[0].stretch.value().contains(1.99));
}

TEST(Freezes, ARestIsNoneIfItHasNoiseOrIsEnteredGently) {
  const auto noisy = [](int frame) {
    return Shot{frame / 30.0, 0.01 * (frame < 60 ? std::min(frame, 30) : frame - 29), frame};
  };
  const auto gentle = [](int frame) {
    const double from_rest = std::max(std::abs(frame - 45) - 15, 0) / 30.0;
    return Shot{frame / 30.0, 0.1 * from_rest * from_rest, 0};
  };
  EXPECT_THAT(freezes_and_cuts(log_of(90, noisy)), IsEmpty());
  EXPECT_THAT(freezes_and_cuts(log_of(90, gentle)), IsEmpty());
}

TEST(Cuts, ACloserViewAndAMissingPieceAreCutsAndAnExposureStepIsNone) {
  const auto findings = [](const std::function<void(Shot&)>& from_a_second_on) {
    return freezes_and_cuts(log_of(60, [&](int frame) {
      Shot shot{frame / 30.0, 0.004 * frame, frame};
      if (frame >= 30) {
        from_a_second_on(shot);
      }
      return shot;
    }));
  };
  EXPECT_THAT(findings([](Shot& shot) { shot.zoom = 1.2; }), ElementsAre(IsFinding("cut", 1, 1)));
  EXPECT_THAT(findings([](Shot& shot) { shot.turns += 0.3; }), ElementsAre(IsFinding("cut", 1, 1)));
  EXPECT_THAT(findings([](Shot& shot) { shot.gain = 0.8; }), IsEmpty());
}

TEST(SlowedMiddle, IsToldFromARateThatDimLightLowered) {
  // Frames 30 to 60 come at half the rate, from 0.5 s to 1.5 s.
  const auto time_at = [](int frame) { return (frame + std::clamp(frame - 30, 0, 30)) / 60.0; };
  const auto slowed = [&](int frame) { return Shot{time_at(frame), 0.01 * frame, frame}; };
  const auto dim = [&](int frame) { return Shot{time_at(frame), 0.6 * time_at(frame), frame}; };
  EXPECT_THAT(slowed_middle(log_of(90, slowed)), Optional(IsFinding("slow_motion", 0.5, 1.5)));
  EXPECT_FALSE(slowed_middle(log_of(90, dim)));
}

}  // namespace
}  // namespace kinfant::video
