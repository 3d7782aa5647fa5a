#include <fmt/ranges.h>

#include <algorithm>
#include <fstream>

#include "pose_samples/pose_samples.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

/// For each of a format's points, its index in COCO-17, or `kOther`.
using Order = std::vector<int>;
constexpr int kOther = -1;

const Order kCoco18 = {0, kOther, 6, 8, 10, 5, 7, 9, 12, 14, 16, 11, 13, 15, 2, 1, 4, 3};
const Order kBody25 = {0, kOther, 6, 8, 10, 5, 7, 9, kOther, 12, 14, 16, 11, 13, 15, 2, 1, 4, 3};
const Order kCoco17 = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16};

Order padded(Order order, std::size_t size) {
  order.resize(size, kOther);
  return order;
}

bool anybody(const PoseTrack& track, int frame) {
  return std::ranges::any_of(track.pose(frame), &Keypoint::present);
}

/// Each point through `pattern`, which gets x, y and confidence, or else as `missing`. Points that
/// COCO lacks are put on the nose.
std::string points(const PoseTrack& track, int frame, const Order& order, std::string_view pattern,
                   std::string_view missing, Point unit = {1, 1}) {
  std::vector<std::string> texts;
  for (const int index : order) {
    const Keypoint& point = track.at(frame, std::max(index, 0));
    texts.push_back(point.present() ? fmt::format(fmt::runtime(pattern), point.x / unit.x,
                                                  point.y / unit.y, point.confidence)
                                    : std::string(missing));
  }
  return fmt::format("{}", fmt::join(texts, ","));
}

std::string titles(const std::vector<std::string>& names, std::string_view pattern) {
  std::string text;
  for (const std::string& name : names) {
    text += "," + fmt::format(fmt::runtime(pattern), name);
  }
  return text;
}

/// `entry(frame)` for each frame where it is not empty.
template <typename Entry>
std::string each_frame(const PoseTrack& track, std::string_view joiner, Entry entry) {
  std::vector<std::string> texts;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (std::string text = entry(frame); !text.empty()) {
      texts.push_back(std::move(text));
    }
  }
  return fmt::format("{}\n", fmt::join(texts, joiner));
}

std::string openpose_person(const PoseTrack& track, int frame, const Order& order,
                            std::string_view key, Point unit = {1, 1}) {
  return anybody(track, frame) ? fmt::format(R"({{"person_id":[-1],"{}":[{}]}})", key,
                                             points(track, frame, order, "{},{},{}", "0,0,0", unit))
                               : "";
}

void write_openpose_frame(const fs::path& folder, int frame, const std::string& people) {
  fs::create_directories(folder);
  std::ofstream(folder / fmt::format("clip2_{:012}_keypoints.json", frame))
      << R"({"version":1.3,"people":[)" << people << "]}";
}

void openpose_old(const fs::path& path, const PoseTrack& track) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    write_openpose_frame(path, frame, openpose_person(track, frame, kCoco18, "pose_keypoints"));
  }
}

void openpose_body25_fractions(const fs::path& path, const PoseTrack& track) {
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (anybody(track, frame)) {  // The other frames' files were deleted.
      write_openpose_frame(path, frame,
                           openpose_person(track, frame, padded(kBody25, 25), "pose_keypoints_2d",
                                           kSamplePictureSize));
    }
  }
}

/// BODY_25B and Pose2Sim's skeletons all start as COCO-17 does.
template <std::size_t Size>
void openpose_in_coco_order(const fs::path& path, const PoseTrack& track) {
  fs::create_directories(path);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::ofstream(path / fmt::format("cam01_{:06}.json", frame))
        << R"({"version":1.3,"people":[{},{"person_id":[-1],"pose_keypoints_3d":[],)"
        << R"("pose_keypoints_2d":[)"
        << points(track, frame, padded(kCoco17, Size), "{},{},{}", "NaN,NaN,NaN") << "]}]}";
  }
}

template <bool Tracked>
void yolo(const fs::path& path, const PoseTrack& track) {
  fs::create_directories(path / "labels");
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::string numbers = points(track, frame, kCoco17, Tracked ? "{},{}" : "{},{},{}",
                                 Tracked ? "0,0" : "0,0,0.4", kSamplePictureSize);
    std::ranges::replace(numbers, ',', ' ');
    if (anybody(track, frame)) {
      std::ofstream(path / fmt::format("labels/clip2_{}.txt", frame + 1))
          << "0 0.3 0.5 0.3 0.6 " << numbers << (Tracked ? " 0.93 7\n" : "\n");
    }
  }
}

void deeplabcut_single(const fs::path& path, const PoseTrack& track) {
  const std::vector<std::string> parts = {
      "Crown", "LEye", "REye",      "Chin",   "LShoulder", "LElbow", "LHand", "LHip",  "LKnee",
      "LHeel", "LToe", "RShoulder", "RElbow", "RHand",     "RHip",   "RKnee", "RHeel", "RToe"};
  const Order order = {kOther, 1,      2, kOther, 5,  7,  9,  11, 13,
                       15,     kOther, 6, 8,      10, 12, 14, 16, kOther};
  std::ofstream(path) << "scorer" << titles(parts, "DLC,DLC,DLC") << "\nbodyparts"
                      << titles(parts, "{0},{0},{0}") << "\ncoords"
                      << titles(parts, "x,y,likelihood") << '\n'
                      << each_frame(track, "\n", [&](int frame) {
                           return fmt::format("{},{}", frame,
                                              points(track, frame, order, "{},{},{}", ",,"));
                         });
}

void deeplabcut_multi(const fs::path& path, const PoseTrack& track) {
  const std::vector<std::string> parts = track.skeleton().names();
  std::ofstream(path) << "scorer" << titles(parts, "S,S,S,S,S,S") << ",S,S,S\nindividuals"
                      << titles(parts, "a,a,a") << titles(parts, "b,b,b")
                      << ",single,single,single\nbodyparts" << titles(parts, "{0},{0},{0}")
                      << titles(parts, "{0},{0},{0}") << ",toy,toy,toy\ncoords"
                      << titles(parts, "x,y,likelihood,x,y,likelihood") << ",x,y,likelihood\n"
                      << each_frame(track, "\n", [&](int frame) {
                           return fmt::format(
                               "{}{},{},5,5,1", frame, titles(parts, "-1,-1,-1"),
                               points(track, frame, kCoco17, "{},{},{}", "-1,-1,-1"));
                         });
}

std::string mmpose_instance(const PoseTrack& track, int frame, const Order& order) {
  return anybody(track, frame)
             ? fmt::format(R"({{"keypoints":[{}],"keypoint_scores":[{}],"bbox":[[1,2,3,4]]}})",
                           points(track, frame, order, "[{},{}]", "[NaN,NaN]"),
                           points(track, frame, order, "{2}", "0"))
             : "";
}

void mmpose_images(const fs::path& path, const PoseTrack& track) {
  fs::create_directories(path);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::ofstream(path / fmt::format("img_{:04}.json", frame + 1))
        << '[' << mmpose_instance(track, frame, kCoco17) << ']';
  }
}

std::string mmpose_frames(const PoseTrack& track, const Order& order, int first_id) {
  return each_frame(track, ",\n", [&](int frame) {
    return fmt::format(R"({{"frame_id":{},"instances":[{}]}})", first_id + frame,
                       mmpose_instance(track, frame, order));
  });
}

template <std::size_t Size>
void mmpose_inferencer(const fs::path& path, const PoseTrack& track) {
  std::ofstream(path) << '[' << mmpose_frames(track, padded(kCoco17, Size), 0) << ']';
}

void mmpose_demo_h36m(const fs::path& path, const PoseTrack& track) {
  const Order order = {kOther, 12,     14, 16, 11, 13, 15, kOther, kOther,
                       kOther, kOther, 5,  7,  9,  6,  8,  10};
  std::ofstream(path) << R"({"instance_info":[)" << mmpose_frames(track, order, 1) << R"(],
    "meta_info":{"dataset_name":"h36m","keypoint_id2name":{"0":"root","1":"right_hip",
    "2":"right_knee","3":"right_foot","4":"left_hip","5":"left_knee","6":"left_foot","7":"spine",
    "8":"thorax","9":"neck_base","10":"head","11":"left_shoulder","12":"left_elbow",
    "13":"left_wrist","14":"right_shoulder","15":"right_elbow","16":"right_wrist"}}})";
}

void alphapose_list(const fs::path& path, const PoseTrack& track) {
  const auto entry = [&](int frame) {
    const std::string text =
        fmt::format(R"({{"image_id":"{}.jpg","category_id":1,"keypoints":[{}],"idx":[0.0]}})",
                    frame, points(track, frame, kCoco17, "{},{},{}", "0,0,0"));
    return anybody(track, frame) ? text : "";
  };
  std::ofstream(path) << '[' << each_frame(track, ",", entry) << ']';
}

template <bool Cmu>
void alphapose_by_image(const fs::path& path, const PoseTrack& track) {
  const auto entry = [&](int place) {
    const int frame = track.frame_count() - 1 - place;  // Keys come in any order.
    return fmt::format(
        R"("{}.jpg":{{"version":"AlphaPose v0.2","{}":[{}]}})", frame, Cmu ? "bodies" : "people",
        openpose_person(track, frame, kCoco18, Cmu ? "joints" : "pose_keypoints_2d"));
  };
  std::ofstream(path) << '{' << each_frame(track, ",", entry) << '}';
}

template <bool Cmu>
void alphapose_sep_json(const fs::path& path, const PoseTrack& track) {
  fs::create_directories(path);
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    if (anybody(track, frame)) {
      std::ofstream(path / fmt::format("{}.json", frame)) << fmt::format(
          R"({{"version":"AlphaPose v0.3","{}":[{}]}})", Cmu ? "bodies" : "people",
          openpose_person(track, frame, kCoco18, Cmu ? "joints" : "pose_keypoints_2d"));
    }
  }
}

void sleap_frames(const fs::path& path, const PoseTrack& track) {
  const std::vector<std::string> nodes = track.skeleton().names();
  std::ofstream(path) << "frame_idx,inst0.track,inst0.track_score,inst0.score"
                      << titles(nodes, "inst0.{0}.x,inst0.{0}.y,inst0.{0}.score")
                      << ",inst1.track,inst1.track_score,inst1.score"
                      << titles(nodes, "inst1.{0}.x,inst1.{0}.y,inst1.{0}.score") << '\n'
                      << each_frame(track, "\n", [&](int frame) {
                           return fmt::format("{},,,0.9,{},,,{}", frame,
                                              points(track, frame, kCoco17, "{},{},{}", ",,"),
                                              titles(nodes, ",,"));
                         });
}

void sleap_points(const fs::path& path, const PoseTrack& track) {
  std::ofstream file(path);
  file << "frame_idx,node,video_path,track,track_score,instance_score,x,y,score\n";
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int node = 0; node < track.skeleton().size() && anybody(track, frame); ++node) {
      file << fmt::format("{},{},a.mp4,track_0,1,0.9,{}\n", frame, track.skeleton().names()[node],
                          points(track, frame, {node}, "{},{},{}", ",,0"));
    }
  }
}

void sleap_csv(const fs::path& path, const PoseTrack& track) {
  const auto row = [&](int frame) {
    const std::string cells = points(track, frame, kCoco17, "{2},{0},{1}", "0,,");
    return anybody(track, frame) ? fmt::format(",{},0.9,{}", frame, cells) : "";
  };
  std::ofstream(path) << "track,frame_idx,instance.score"
                      << titles(track.skeleton().names(), "{0}.score,{0}.x,{0}.y") << '\n'
                      << each_frame(track, "\n", row);
}

void mediapipe_named(const fs::path& path, const PoseTrack& track) {
  const auto row = [&](int frame) {
    const std::string cells =
        points(track, frame, kCoco17, "{},{},-0.5,{}", ",,,", kSamplePictureSize);
    return anybody(track, frame) ? fmt::format("{},{}", 40 * frame, cells) : "";
  };
  std::ofstream(path) << "time"
                      << titles(track.skeleton().names(), "X_{0},Y_{0},Z_{0},visibility_{0}")
                      << '\n'
                      << each_frame(track, "\n", row);
}

Order mediapipe_order() {
  Order order(33, kOther);
  const Order places = {0, 2, 5, 7, 8, 11, 12, 13, 14, 15, 16, 23, 24, 25, 26, 27, 28};
  for (const int index : kCoco17) {
    order[places[index]] = index;
  }
  return order;
}

void mediapipe_long(const fs::path& path, const PoseTrack& track) {
  const Order order = mediapipe_order();
  std::ofstream file(path);
  file << "frame,landmark,x,y,z,visibility\n";
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (int id = 0; id < std::ssize(order) && anybody(track, frame); ++id) {
      file << fmt::format(
          "{},{},{}\n", frame, id,
          points(track, frame, {order[id]}, "{},{},0,{}", ",,,", kSamplePictureSize));
    }
  }
}

void mediapipe_numbered(const fs::path& path, const PoseTrack& track) {
  const Order order = mediapipe_order();
  std::ofstream file(path);
  file << "frame";
  for (int i = 0; i < 33; ++i) {
    file << fmt::format(",x{0},y{0},z{0},v{0}", i + 1);
  }
  file << '\n'
       << each_frame(track, "\n", [&](int frame) {
            return fmt::format(
                "{},{}", frame,
                points(track, frame, order, "{},{},0,{}", "nan,nan,nan,nan", kSamplePictureSize));
          });
}

void mini_rgbd(const fs::path& path, const PoseTrack& track) {
  const Order order = {kOther, 11,     12,     kOther, 13,     14,     kOther, 15, 16,
                       kOther, kOther, kOther, kOther, kOther, kOther, kOther, 5,  6,
                       7,      8,      9,      10,     kOther, kOther, 0};
  fs::create_directories(path / "joints_2Ddep");
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    std::ofstream file(path / fmt::format("joints_2Ddep/syn_joints_2Ddep_{:05}.txt", frame));
    for (int id = 0; id < std::ssize(order); ++id) {
      file << points(track, frame, {order[id]}, "{} {}", "0 0") << " 900 " << id << '\n';
    }
  }
}

void ntnu(const fs::path& path, const PoseTrack& track) {
  const std::vector<std::string> parts = {
      "head_top",       "nose",        "right_ear",   "left_ear",  "upper_neck",
      "right_shoulder", "right_elbow", "right_wrist", "thorax",    "left_shoulder",
      "left_elbow",     "left_wrist",  "pelvis",      "right_hip", "right_knee",
      "right_ankle",    "left_hip",    "left_knee",   "left_ankle"};
  const Order order = {kOther, 0, 4,      3,  kOther, 6,  8,  10, kOther, 5,
                       7,      9, kOther, 12, 14,     16, 11, 13, 15};
  std::ofstream(path) << "frame" << titles(parts, "{0}_x,{0}_y") << '\n'
                      << each_frame(track, "\n", [&](int frame) {
                           return fmt::format(
                               "{},{}", frame + 1,
                               points(track, frame, order, "{},{}", ",", kSamplePictureSize));
                         });
}

void kinfant_csv(const fs::path& path, const PoseTrack& track) {
  std::ofstream(path) << "frame,time_s"
                      << titles(track.skeleton().names(), "{0}_x,{0}_y,{0}_confidence")
                      << ",source\n"
                      << each_frame(track, "\n", [&](int frame) {
                           return fmt::format("{},{},{},simulated", frame, track.time_s(frame),
                                              points(track, frame, kCoco17, "{},{},{}", ",,"));
                         });
}

}  // namespace

void write_openpose_crowd(const fs::path& folder, const std::vector<PoseTrack>& people) {
  for (int frame = 0; frame < people.front().frame_count(); ++frame) {
    std::vector<std::string> entries;
    for (std::size_t i = 0; i < people.size(); ++i) {
      const PoseTrack& person = people[(i + frame + 1) % people.size()];
      entries.push_back(openpose_person(person, frame, kCoco18, "pose_keypoints_2d"));
    }
    std::erase(entries, "");
    write_openpose_frame(folder, frame, fmt::format("{}", fmt::join(entries, ",")));
  }
}

const std::vector<PoseSample>& pose_samples() {
  static const std::vector<PoseSample> samples = {
      {"Kinfant", "Kinfant pose file", "simulated", kinfant_csv},
      {"OpenPoseOldKeys", "OpenPose frames", "openpose", openpose_old},
      {"OpenPoseBody25", "OpenPose frames", "openpose", openpose_body25_fractions},
      {"OpenPoseBody25B", "OpenPose frames", "openpose:body25b", openpose_in_coco_order<25>},
      {"Pose2Sim", "OpenPose frames", "openpose:halpe26", openpose_in_coco_order<26>},
      {"Pose2SimCoco", "OpenPose frames", "openpose:coco17", openpose_in_coco_order<17>},
      {"Pose2SimWholeBody", "OpenPose frames", "openpose:coco133", openpose_in_coco_order<133>},
      {"Yolo", "YOLO labels", "yolo", yolo<false>},
      {"YoloTracked", "YOLO labels", "yolo", yolo<true>},
      {"DeepLabCutSingle", "DeepLabCut CSV", "deeplabcut", deeplabcut_single},
      {"DeepLabCutMulti", "DeepLabCut CSV", "deeplabcut", deeplabcut_multi},
      {"DeepLabCutTable", "DeepLabCut H5", "deeplabcut", write_deeplabcut_table},
      {"DeepLabCutFixed", "DeepLabCut H5", "deeplabcut", write_deeplabcut_fixed},
      {"MmPoseCoco", "MMPose JSON", "mmpose", mmpose_inferencer<17>},
      {"MmPoseHalpe", "MMPose JSON", "mmpose", mmpose_inferencer<26>},
      {"MmPoseWholeBody", "MMPose JSON", "mmpose", mmpose_inferencer<133>},
      {"MmPoseDemo", "MMPose JSON", "mmpose", mmpose_demo_h36m},
      {"MmPoseImages", "MMPose images", "mmpose", mmpose_images},
      {"AlphaPoseList", "AlphaPose JSON", "alphapose", alphapose_list},
      {"AlphaPoseOpen", "AlphaPose JSON", "alphapose", alphapose_by_image<false>},
      {"AlphaPoseCmu", "AlphaPose JSON", "alphapose", alphapose_by_image<true>},
      {"AlphaPoseSepOpen", "AlphaPose frames", "alphapose", alphapose_sep_json<false>},
      {"AlphaPoseSepCmu", "AlphaPose frames", "alphapose", alphapose_sep_json<true>},
      {"SleapFrames", "SLEAP CSV", "sleap", sleap_frames},
      {"SleapPoints", "Table of points", "sleap", sleap_points},
      {"SleapCsv", "SLEAP CSV", "sleap", sleap_csv},
      {"SleapH5", "SLEAP analysis H5", "sleap", write_sleap_h5},
      {"SleapH5FramesFirst", "SLEAP analysis H5", "sleap", write_sleap_h5_frames_first},
      {"MediaPipeNamed", "MediaPipe CSV", "mediapipe", mediapipe_named},
      {"MediaPipeNumbered", "MediaPipe CSV", "mediapipe", mediapipe_numbered},
      {"MediaPipeLong", "Table of points", "mediapipe", mediapipe_long},
      {"Npy", "NumPy array", "", write_npy},
      {"Npz", "NumPy array", "", write_npz},
      {"MiniRgbd", "MINI-RGBD joints", "mini-rgbd", mini_rgbd},
      {"Ntnu", "NTNU CSV", "ntnu", ntnu}};
  return samples;
}

}  // namespace kinfant
