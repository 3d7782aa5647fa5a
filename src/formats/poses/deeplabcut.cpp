// DeepLabCut: a pandas table, as CSV or in HDF5, whose columns are named by scorer, individual
// (for several animals), body part and coordinate.

#include <algorithm>
#include <map>

#include "core/error.h"
#include "core/parse_number.h"
#include "core/tracker_identity.h"
#include "formats/csv_writer.h"
#include "formats/pose_writers.h"
#include "formats/poses/hdf5_file.h"
#include "formats/poses/pickle.h"
#include "formats/poses/point_columns.h"
#include "formats/poses/pose_format.h"
#include "formats/poses/row_frames.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

/// Starts the scorer in the files that Kinfant writes. The track's source follows.
constexpr std::string_view kOurScorer = "kinfant_";
/// Follows the source, with the tracker's revision.
constexpr std::string_view kRevisionMark = "@revision";
/// Ends the scorer of poses that `mirror` has flipped.
constexpr std::string_view kMirroredMark = "@mirrored";

void read_our_scorer(Detections& detections, std::string_view scorer) {
  scorer.remove_prefix(kOurScorer.size());
  detections.mirrored = scorer.ends_with(kMirroredMark);
  scorer.remove_suffix(detections.mirrored ? kMirroredMark.size() : 0);
  if (const std::size_t mark = scorer.rfind(kRevisionMark); mark != std::string_view::npos) {
    if (const auto revision = parse_number(scorer.substr(mark + kRevisionMark.size()))) {
      detections.add_tracker_revision(*revision, detections.name());
      scorer = scorer.substr(0, mark);
    }
  }
  detections.source = lower_case(scorer) == kSimulatedSource ? kSimulatedSource : scorer;
}

struct Title {
  std::string scorer;
  std::string individual{kOnlyPerson};
  std::string part;
  std::string coordinate;
};

using Individuals = std::map<std::string, PointColumns>;

/// Sorts the columns by individual, and tells `detections` the body parts and the source.
Individuals declare_columns(Detections& detections, const std::vector<Title>& titles) {
  Individuals individuals;
  for (int column = 0; column < std::ssize(titles); ++column) {
    const Title& title = titles[column];
    if (!title.part.empty()) {
      individuals[title.individual].add(title.part, title.coordinate, column);
    }
    if (lower_case(title.scorer).starts_with(kOurScorer)) {
      read_our_scorer(detections, title.scorer);
    }
  }
  std::erase_if(individuals, [](const auto& pair) { return pair.second.empty(); });
  if (individuals.size() > 1) {  // This group holds landmarks of the scene, and is nobody.
    std::erase_if(individuals, [](const auto& pair) { return column_key(pair.first) == "single"; });
  }
  if (individuals.empty()) {
    throw input_error("{}: the header names no body part with x and y.", detections.name());
  }
  detections.set_point_names(individuals.begin()->second.names());
  for (auto& [name, columns] : individuals) {
    columns.require_pairs(detections.name());
    if (!columns.put_in_order(detections.point_names())) {
      throw input_error("{}: '{}' has other body parts than '{}'. Keep only the infant's columns.",
                        detections.name(), excerpt(name), excerpt(individuals.begin()->first));
    }
  }
  return individuals;
}

[[noreturn]] void refuse_labels(const std::string& name) {
  throw input_error(
      "{}: its rows are labelled images, not a video's frames. Give the file that DeepLabCut wrote "
      "when it analysed the video.",
      name);
}

/// The column that names the header's rows and numbers the frames.
std::optional<int> index_column(const TableReader& table) {
  return first_column(table, {"scorer", "individuals", "bodyparts"});
}

bool is_deeplabcut_csv(const PoseInput& input) { return index_column(*input.table).has_value(); }

/// Reads the header's rows, and leaves `table` on the last of them.
std::vector<Title> read_titles(TableReader& table, int index) {
  const std::map<std::string, std::string Title::*> levels = {{"scorer", &Title::scorer},
                                                              {"individuals", &Title::individual},
                                                              {"bodyparts", &Title::part},
                                                              {"coords", &Title::coordinate}};
  std::vector<Title> titles(table.header().size());
  for (std::size_t row = 0; row < levels.size(); ++row) {
    const auto level = levels.find(column_key(table.text(index)));
    if (level == levels.end()) {
      break;
    }
    for (int column = 0; column < std::ssize(titles); ++column) {
      titles[column].*level->second = table.text(column);
    }
    if (level->first == "coords") {
      return titles;
    }
    table.next_row();
  }
  throw input_error("{}: DeepLabCut's header should end with the rows 'bodyparts' and 'coords'.",
                    table.where());
}

Detections read_deeplabcut_csv(const PoseInput& input) {
  TableReader table = *input.table;
  Detections detections(input.path.string());
  const int index = *index_column(table);
  const Individuals individuals = declare_columns(detections, read_titles(table, index));
  while (table.next_row()) {
    if (table.text(index).starts_with("labeled-data")) {
      refuse_labels(detections.name());
    }
    const int frame = detections.add_frame(frame_number(table, index));
    for (const auto& [name, columns] : individuals) {
      detections.add_pose(frame, name, columns.read(table), columns.read_depths(table));
    }
  }
  return detections;
}

std::optional<std::string> pandas_group(const Hdf5File& file) {
  std::vector<std::string> names = file.top_names();
  names.insert(names.begin(), {"df_with_missing", "tracks"});
  const auto found = std::ranges::find_if(names, [&](const std::string& name) {
    return file.text_attribute(name, "pandas_type").has_value();
  });
  return found == names.end() ? std::nullopt : std::optional(*found);
}

bool is_deeplabcut_h5(const PoseInput& input) {
  return pandas_group(Hdf5File(input.path)).has_value();
}

struct DataFrame {
  std::vector<std::vector<std::string>> columns;
  NumberArray index;
  NumberArray values;
  bool has_more_blocks = false;  // pandas keeps columns of another type in another block.
};

DataFrame read_table_layout(const Hdf5File& file, const std::string& group,
                            const std::string& name) {
  const std::string table = group + "/table";
  std::optional<NumberArray> index = file.field(table, "index");
  if (!index) {
    refuse_labels(name);
  }
  return {.columns = unpickle_string_tuples(
              file.text_attribute(table, "values_block_0_kind").value_or(""), name),
          .index = std::move(*index),
          .values = file.field(table, "values_block_0").value_or(NumberArray()),
          .has_more_blocks = file.text_attribute(table, "values_block_1_kind").has_value()};
}

DataFrame read_fixed_layout(const Hdf5File& file, const std::string& group,
                            const std::string& name) {
  if (file.text_attribute(group + "/axis1", "kind") != "integer") {
    refuse_labels(name);
  }
  DataFrame frame = {.index = file.numbers(group + "/axis1"),
                     .values = file.numbers(group + "/block0_values"),
                     .has_more_blocks = file.has(group + "/block1_values")};
  constexpr int kMostLevels = 4;
  for (int level = 0; level < kMostLevels; ++level) {
    const std::string level_path = fmt::format("{}/block0_items_level{}", group, level);
    if (!file.has(level_path)) {
      break;
    }
    const std::vector<std::string> words = file.strings(level_path);
    const NumberArray picks = file.numbers(fmt::format("{}/block0_items_label{}", group, level));
    frame.columns.resize(std::min<std::size_t>(picks.values.size(), kMaxTableColumns));
    for (std::size_t column = 0; column < frame.columns.size(); ++column) {
      const double pick = picks.values[column];
      const bool known = pick >= 0 && pick < static_cast<double>(words.size());
      frame.columns[column].push_back(known ? words[static_cast<std::size_t>(pick)] : "");
    }
  }
  return frame;
}

Detections read_deeplabcut_h5(const PoseInput& input) {
  Detections detections(input.path.string());
  const Hdf5File file(input.path);
  const std::string group = pandas_group(file).value_or("");
  const DataFrame data = file.has(group + "/table")
                             ? read_table_layout(file, group, detections.name())
                             : read_fixed_layout(file, group, detections.name());
  std::vector<Title> titles;
  for (const std::vector<std::string>& words : data.columns) {
    if (words.size() == 3) {
      titles.push_back({.scorer = words[0], .part = words[1], .coordinate = words[2]});
    } else if (words.size() == 4) {
      titles.push_back({words[0], words[1], words[2], words[3]});
    }
  }
  const std::size_t rows = data.index.values.size();
  if (data.has_more_blocks || titles.size() != data.columns.size() ||
      data.values.shape != std::vector{rows, titles.size()}) {
    throw input_error("{}: the table is not laid out as DeepLabCut's. Export the poses as CSV.",
                      detections.name());
  }
  const Individuals individuals = declare_columns(detections, titles);
  for (std::size_t row = 0; row < rows; ++row) {
    const int frame = detections.add_frame(data.index.values[row]);
    const auto values = std::span(data.values.values).subspan(row * titles.size(), titles.size());
    for (const auto& [name, columns] : individuals) {
      detections.add_pose(frame, name, columns.read(values), columns.read_depths(values));
    }
  }
  return detections;
}

}  // namespace

const PoseFormat kDeepLabCutCsv = {"DeepLabCut CSV", "deeplabcut", PoseInput::Kind::kTable,
                                   is_deeplabcut_csv, read_deeplabcut_csv};
const PoseFormat kDeepLabCutH5 = {"DeepLabCut H5", "deeplabcut", PoseInput::Kind::kHdf5,
                                  is_deeplabcut_h5, read_deeplabcut_h5};

std::string to_deeplabcut_csv(const PoseTrack& track, const PoseOrigin& origin) {
  std::string scorer = std::string(kOurScorer) + track.source();
  if (origin.tracker_revision > kFirstTrackerRevision) {
    scorer += fmt::format("{}{}", kRevisionMark, origin.tracker_revision);
  }
  scorer += origin.mirrored ? kMirroredMark : "";
  std::vector<Title> titles = {{.scorer = "scorer", .part = "bodyparts", .coordinate = "coords"}};
  for (const std::string& name : track.skeleton().names()) {
    for (const char* coordinate : {"x", "y", "likelihood"}) {
      titles.push_back({.scorer = scorer, .part = name, .coordinate = coordinate});
    }
  }
  CsvWriter csv;
  for (const auto level : {&Title::scorer, &Title::part, &Title::coordinate}) {
    for (const Title& title : titles) {
      csv.add_text(title.*level);
    }
    csv.end_row();
  }
  for (int frame = 0; frame < track.frame_count(); ++frame) {
    csv.add_number(frame);
    add_pose_cells(csv, track.pose(frame));
    csv.end_row();
  }
  return std::move(csv).finish();
}

bool is_our_deeplabcut_csv(std::string_view start) {
  return start.starts_with(fmt::format("scorer,{}", kOurScorer)) ||
         start.starts_with(fmt::format("scorer,\"{}", kOurScorer));
}

}  // namespace kinfant::formats
