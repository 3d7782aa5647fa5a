#include <fmt/format.h>

#include <highfive/H5File.hpp>

#include "pose_samples/pose_samples.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

constexpr int kPointCount = 17;  // COCO's.
constexpr int kColumnCount = 3 * kPointCount;

const std::vector<std::string> kCoordinates = {"x", "y", "likelihood"};

double value_of(const Keypoint& point, std::size_t coordinate) {
  return std::array{point.x, point.y, point.confidence}[coordinate];
}

std::vector<double> row_of(const PoseTrack& track, int frame) {
  std::vector<double> row;
  for (const Keypoint& point : track.pose(frame)) {
    row.insert(row.end(), {point.x, point.y, point.confidence});
  }
  return row;
}

/// [("S", "baby", part, coordinate), ...], with back-references as Python writes them.
std::string pickled_columns(const Skeleton& skeleton) {
  std::string pickle = "(lp0\n";
  for (const std::string& part : skeleton.names()) {
    for (const std::string& coordinate : kCoordinates) {
      const char* start = pickle.size() == 5 ? "VS\np1\nVbaby\np2\n" : "g1\ng2\n";
      pickle += fmt::format("({}V{}\nV{}\ntp3\na", start, part, coordinate);
    }
  }
  return pickle + ".";
}

HighFive::File start_sleap_file(const fs::path& path, const PoseTrack& track) {
  HighFive::File file(path.string(), HighFive::File::Truncate);
  file.createDataSet("node_names", track.skeleton().names());
  file.createDataSet("track_names", std::vector<double>());
  return file;
}

HighFive::DataSet write_compressed(HighFive::File& file, const std::string& name,
                                   const std::vector<std::size_t>& shape,
                                   const std::vector<double>& values) {
  HighFive::DataSetCreateProps properties;
  properties.add(HighFive::Chunking(std::vector<hsize_t>(shape.begin(), shape.end())));
  properties.add(HighFive::Deflate(1));
  HighFive::DataSet data = file.createDataSet<double>(name, HighFive::DataSpace(shape), properties);
  data.write_raw(values.data());
  return data;
}

}  // namespace

void write_deeplabcut_table(const fs::path& path, const PoseTrack& track) {
  struct Row {
    std::int64_t index;
    std::array<double, kColumnCount> values;
  };
  std::vector<Row> rows(track.frame_count());
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    rows[frame].index = frame;
    std::ranges::copy(row_of(track, frame), rows[frame].values.begin());
  }
  HighFive::File file(path.string(), HighFive::File::Truncate);
  HighFive::Group group = file.createGroup("tracks");
  group.createAttribute("pandas_type", std::string("frame_table"));
  const hsize_t width = kColumnCount;
  const hid_t block = H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &width);
  const hid_t type = H5Tcreate(H5T_COMPOUND, sizeof(Row));
  H5Tinsert(type, "index", offsetof(Row, index), H5T_NATIVE_INT64);
  H5Tinsert(type, "values_block_0", offsetof(Row, values), block);
  const hid_t table =
      H5Dcreate2(group.getId(), "table", type, HighFive::DataSpace(rows.size()).getId(),
                 H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
  H5Dwrite(table, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, rows.data());
  H5Dclose(table);
  H5Tclose(type);
  H5Tclose(block);
  group.getDataSet("table").createAttribute("values_block_0_kind",
                                            pickled_columns(track.skeleton()));
}

void write_deeplabcut_fixed(const fs::path& path, const PoseTrack& track) {
  HighFive::File file(path.string(), HighFive::File::Truncate);
  HighFive::Group group = file.createGroup("df_with_missing");
  group.createAttribute("pandas_type", std::string("frame"));
  std::vector<int> index;
  std::vector<std::vector<double>> rows;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    index.push_back(frame);
    rows.push_back(row_of(track, frame));
  }
  group.createDataSet("axis1", index).createAttribute("kind", std::string("integer"));
  group.createDataSet("block0_values", rows);
  const std::vector<std::vector<std::string>> levels = {
      {"S"}, track.skeleton().names(), kCoordinates};
  for (int level = 0; level < 3; ++level) {
    std::vector<int> picks;
    picks.reserve(kColumnCount);
    for (int column = 0; column < kColumnCount; ++column) {
      picks.push_back(std::array{0, column / 3, column % 3}[level]);
    }
    group.createDataSet(fmt::format("block0_items_level{}", level), levels[level]);
    group.createDataSet(fmt::format("block0_items_label{}", level), picks);
  }
}

void write_sleap_h5(const fs::path& path, const PoseTrack& track) {
  const std::size_t frames = track.frame_count();
  std::array<std::vector<double>, 2> arrays;
  for (std::size_t coordinate = 0; coordinate < 3; ++coordinate) {
    for (int node = 0; node < kPointCount; ++node) {
      for (int frame = 0; frame < track.frame_count(); ++frame) {
        arrays[coordinate / 2].push_back(value_of(track.at(frame, node), coordinate));
      }
    }
  }
  HighFive::File file = start_sleap_file(path, track);
  write_compressed(file, "tracks", {1, 2, kPointCount, frames}, arrays[0]);
  write_compressed(file, "point_scores", {1, kPointCount, frames}, arrays[1]);
}

void write_sleap_h5_frames_first(const fs::path& path, const PoseTrack& track) {
  std::vector<double> values;
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    for (const Keypoint& point : track.pose(frame)) {
      values.insert(values.end(), {point.x, point.y});
    }
  }
  HighFive::File file = start_sleap_file(path, track);
  write_compressed(file, "tracks", {track.times_s().size(), 1, kPointCount, 2}, values)
      .createAttribute("dims", std::string(R"(["frame", "track", "node", "xy"])"));
}

}  // namespace kinfant
