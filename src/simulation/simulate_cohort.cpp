#include "simulation/simulate_cohort.h"

#include <deque>

#include "core/age.h"
#include "core/error.h"
#include "core/limits.h"
#include "formats/csv_writer.h"
#include "formats/pose_writers.h"
#include "formats/table.h"
#include "simulation/chance.h"
#include "simulation/film.h"
#include "simulation/take.h"
#include "system/input_file.h"
#include "system/staged_files.h"
#include "system/worker_pool.h"
#include "video/video_reader.h"
#include "video/video_writer.h"

namespace kinfant::simulation {
namespace fs = std::filesystem;
namespace {

constexpr int kMaxInfants = 10'000;
constexpr int kOldestWeeks = 30;
constexpr std::string_view kTask = "Simulating";
const std::vector<std::string> kSheetHeader = {"file", "infant", "age", "movement", "source"};

/// One row of the cohort.
struct Member {
  std::string infant;
  int age_days = 0;
  SimulateOptions options;
  Take take;
  fs::path poses;
  fs::path video;
};

SimulateOptions options_of(const SimulateRequest& request, int index) {
  return {.seconds = request.seconds,
          .fps = request.fps,
          .width = request.width,
          .height = request.height,
          .movement = request.movements[index % request.movements.size()],
          .effect = request.effect,
          .noise = request.noise,
          .seed = request.seed,
          .infant = index};
}

void validate(const SimulateRequest& request) {
  if (request.infants < 1 || request.infants > kMaxInfants) {
    throw input_error("`infants` is {}. Give a value from 1 to {}.", request.infants, kMaxInfants);
  }
  if (request.movements.empty()) {
    throw input_error("`movement` names no pattern. Give at least one.");
  }
  if (std::ssize(request.ages_days) > kMaxVisits) {
    throw input_error("`ages` names {} visits. Give at most {}.", request.ages_days.size(),
                      kMaxVisits);
  }
  constexpr double kMaxTrend = 0.1;
  if (!(std::abs(request.trend) <= kMaxTrend)) {
    throw input_error("`trend` is {0}. Give a value from -{1} to {1}.", request.trend, kMaxTrend);
  }
  for (const std::int64_t age_days : request.ages_days) {
    if (const int spread = request.age_spread_days;
        spread < 0 || age_days - spread < kMinAgeWeeks * kDaysPerWeek ||
        age_days + spread > kOldestWeeks * kDaysPerWeek) {
      throw input_error("`ages` and `age_spread` must give ages from {} to {} weeks.", kMinAgeWeeks,
                        kOldestWeeks);
    }
  }
  validate_simulation(options_of(request, 0));
}

/// The tempo is as usual at 8 weeks, and also varies from one day to another.
Member at_visit(Member member, int visit, const SimulateRequest& request) {
  constexpr double kUsualWeeks = 8;
  constexpr double kDailyScatter = 0.04;
  const Chance own(member.take.infant.seed);
  const int spread = request.age_spread_days;
  member.age_days = request.ages_days[visit] + own.of("age").below(2 * spread + 1) - spread;
  member.options.visit = visit;
  member.options.tempo =
      std::exp(request.trend * (1.0 * member.age_days / kDaysPerWeek - kUsualWeeks) +
               kDailyScatter * std::tanh(own.of("day").at(visit).normal()));
  member.take = take_of(member.options);
  return member;
}

std::vector<Member> plan_cohort(const SimulateRequest& request) {
  std::vector<Member> cohort;
  const auto add = [&](Member member, const std::string& suffix) {
    member.poses = request.output / (member.infant + suffix + ".csv");
    member.video = request.output / (member.infant + suffix + ".mp4");
    cohort.push_back(std::move(member));
  };
  for (int index = 0; index < request.infants; ++index) {
    const SimulateOptions options = options_of(request, index);
    const Take take = take_of(options);
    const Member member{simulated_name(options),
                        simulated_age_days(take.infant.seed, options.movement), options, take};
    if (request.ages_days.empty()) {
      add(member, "");
    }
    for (int visit = 0; visit < std::ssize(request.ages_days); ++visit) {
      add(at_visit(member, visit, request), fmt::format("-visit-{}", visit + 1));
    }
  }
  return cohort;
}

bool every_row_is_simulated(formats::TableReader table) {
  const std::optional<int> source = table.find_column("source");
  int rows = 0;
  for (; source && table.next_row(); ++rows) {
    if (table.text(*source) != kSimulatedSource) {
      return false;
    }
  }
  return rows > 0;
}

/// A sheet that has gained a column holds someone's own work, whatever its rows say.
bool is_simulated_sheet(const fs::path& path) {
  const std::string content = system::read_file(path, kMaxPoseFileBytes);
  formats::TableReader table(content, path.string());
  return table.header() == kSheetHeader && every_row_is_simulated(std::move(table));
}

bool is_simulated_pose_file(const fs::path& path) {
  const std::string content = system::read_file(path, kMaxPoseFileBytes);
  return every_row_is_simulated(formats::TableReader(content, path.string()));
}

bool is_simulated_video(const fs::path& path) {
  return video::VideoReader(path).info().comment == kSimulatedSource;
}

void require_absent_or(bool (*is_simulated)(const fs::path&), const fs::path& path) {
  const auto replaceable = [&] {
    try {
      return is_simulated(path);
    } catch (const InputError&) {
      return false;
    }
  };
  if (fs::exists(fs::symlink_status(path)) && !replaceable()) {
    throw input_error(
        "{} is in the way, and is not a file as simulate writes it. Nothing was changed. "
        "Choose another folder with `output`, or move the file.",
        path.string());
  }
}

std::string sheet_text(const std::vector<Member>& cohort, bool video) {
  formats::CsvWriter csv;
  for (const std::string& column : kSheetHeader) {
    csv.add_text(column);
  }
  csv.end_row();
  for (const Member& member : cohort) {
    csv.add_text((video ? member.video : member.poses).filename().string());
    csv.add_text(member.infant);
    csv.add_text(format_age(member.age_days));
    csv.add_text(movement_name(member.options.movement));
    csv.add_text(kSimulatedSource);
    csv.end_row();
  }
  return std::move(csv).finish();
}

/// Draws frames ahead while the earlier ones are encoded.
void write_video(const fs::path& path, const Member& member, const SimulateRequest& request,
                 const std::function<void(double share)>& tell) {
  // The encoder cannot keep up with more, and each frame in waiting takes memory.
  constexpr int kMaxFramesAhead = 8;
  // This thread encodes while the frames after its own are drawn.
  const int frames_ahead = std::min(request.threads - 1, kMaxFramesAhead);
  const cv::Size size(request.width, request.height);
  const int frames = member.take.frames;

  const Film film(member.take.infant, member.take.camera, size);
  video::VideoWriter writer(
      path, {.size = size, .rate_hz = request.fps, .comment = std::string(kSimulatedSource)});
  system::WorkerPool pool(frames_ahead + 1);
  std::deque<std::future<cv::Mat>> drawing;
  for (int written = 0, started = 0; written < frames; ++written) {
    for (; started < frames && started <= written + frames_ahead; ++started) {
      const double time_s = started / request.fps;
      drawing.push_back(pool.submit([&film, time_s] { return film.frame(time_s); }));
    }
    writer.write(drawing.front().get());
    drawing.pop_front();
    tell(static_cast<double>(written + 1) / frames);
  }
  writer.finish();
}

}  // namespace

SimulateSummary simulate_cohort(const SimulateRequest& request, const Progress& progress) {
  validate(request);
  const std::vector<Member> cohort = plan_cohort(request);
  SimulateSummary summary = {.sheet = request.output / "cohort.csv"};
  system::require_writable_folder(request.output);
  require_absent_or(is_simulated_sheet, summary.sheet);
  for (const Member& member : cohort) {
    require_absent_or(is_simulated_pose_file, member.poses);
    // Even without --video: the poses would pass for that video's.
    require_absent_or(is_simulated_video, member.video);
  }

  system::StagedFiles files;
  for (int index = 0; index < std::ssize(cohort); ++index) {
    const Member& member = cohort[index];
    const auto tell = [&](double share) {
      report_progress(progress, kTask, index + share, static_cast<double>(cohort.size()));
    };
    files.write(member.poses, formats::to_kinfant_csv(simulate(member.options).raw));
    if (request.video) {
      write_video(files.reserve(member.video), member, request, tell);
    } else {
      tell(1);
    }
  }
  files.write(summary.sheet, sheet_text(cohort, request.video));
  files.commit();

  if (!request.video) {
    for (const Member& member : cohort) {
      summary.removed_videos += fs::remove(member.video) ? 1 : 0;
    }
  }
  return summary;
}

}  // namespace kinfant::simulation
