#include "formats/corrections_file.h"

#include <algorithm>

#include "core/corrections.h"
#include "core/error.h"
#include "core/limits.h"
#include "formats/csv_writer.h"
#include "formats/encoding.h"
#include "formats/table.h"
#include "formats/text.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace {

class CorrectionColumns {
 public:
  explicit CorrectionColumns(TableReader& table)
      : table_(table),
        frame_(required("frame")),
        joint_(required("joint")),
        x_(required("x")),
        y_(required("y")),
        last_frame_(table.find_column("last_frame")),
        kind_(table.find_column("kind")) {}

  [[nodiscard]] TrackCorrection read() const {
    const std::optional<int> frame = frame_in(frame_);
    if (!frame) {
      throw input_error("{}: the row has no frame.", table_.where());
    }
    const Point position{coordinate_in(x_), coordinate_in(y_)};
    const bool has_place = !std::isnan(position.x) || !std::isnan(position.y);
    const TrackCorrection::Kind kind = kind_in(has_place);
    if (has_place && kind == TrackCorrection::Kind::kHide) {
      throw input_error("{}: leave x and y empty to hide a joint.", table_.where());
    }
    return {.kind = kind,
            .joint = joint(),
            .frame = *frame,
            .last_frame = last_frame_ ? frame_in(*last_frame_) : std::nullopt,
            .position = position,
            .where = table_.where()};
  }

 private:
  [[nodiscard]] int required(const char* name) const {
    const std::optional<int> column = table_.find_column(name);
    if (!column) {
      throw input_error("{}: there is no column '{}'. Corrections need frame, joint, x and y.",
                        table_.where(), name);
    }
    return *column;
  }

  [[nodiscard]] std::optional<int> frame_in(int column) const {
    const double number = table_.number(column);
    if (!std::isnan(number) &&
        !(number >= 0 && number < kMaxFrames && number == std::floor(number))) {
      throw input_error("{}: a frame is a whole number from 0 to {}.", table_.where(),
                        kMaxFrames - 1);
    }
    return std::isnan(number) ? std::nullopt : std::optional(static_cast<int>(number));
  }

  /// A formula that failed says nothing of whether the joint is hidden.
  [[nodiscard]] double coordinate_in(int column) const {
    if (const std::string text = table_.text(column); text.starts_with('#')) {
      throw input_error("{}: '{}' is a spreadsheet's error. Give a number, or leave x and y empty.",
                        table_.where(), excerpt(text));
    }
    return table_.number(column);
  }

  [[nodiscard]] Joint joint() const {
    const std::optional<Joint> named = joint_named(column_key(table_.text(joint_)));
    if (!named) {
      throw input_error("{}: '{}' is no joint. Name it as poses.csv does, such as left_wrist.",
                        table_.where(), excerpt(table_.text(joint_)));
    }
    return *named;
  }

  [[nodiscard]] TrackCorrection::Kind kind_in(bool has_place) const {
    const std::string name = kind_ ? column_key(table_.text(*kind_)) : "";
    const std::optional<TrackCorrection::Kind> kind =
        correction_kind_named(name.empty() ? (has_place ? "place" : "hide") : name);
    if (!kind) {
      throw input_error("{}: the kind '{}' is none of place, hide and swap.", table_.where(),
                        excerpt(name));
    }
    return *kind;
  }

  TableReader& table_;
  int frame_;
  int joint_;
  int x_;
  int y_;
  std::optional<int> last_frame_;
  std::optional<int> kind_;
};

}  // namespace

std::vector<TrackCorrection> parse_corrections(std::string_view bytes, const std::string& name) {
  const std::string text =
      has_utf16_byte_order_mark(bytes) ? decode_text(bytes, "", name) : std::string(bytes);
  TableReader table(text, name, [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "frame") > 0 && std::ranges::count(keys, "joint") > 0;
  });
  const CorrectionColumns columns(table);
  std::vector<TrackCorrection> corrections;
  while (std::ssize(corrections) <= kMaxCorrections && table.next_row()) {
    corrections.push_back(columns.read());
  }
  check_corrections(corrections);
  return corrections;
}

std::string to_corrections_csv(std::span<const TrackCorrection> corrections) {
  CsvWriter csv;
  for (const char* title : {"frame", "joint", "x", "y", "last_frame", "kind"}) {
    csv.add_text(title);
  }
  csv.end_row();
  for (const TrackCorrection& correction : corrections) {
    csv.add_number(correction.frame);
    csv.add_text(joint_name(correction.joint));
    csv.add_number(correction.position.x);
    csv.add_number(correction.position.y);
    csv.add_number(correction.last_frame ? *correction.last_frame : kMissing);
    csv.add_text(kind_name(correction.kind));
    csv.end_row();
  }
  return std::move(csv).finish();
}

}  // namespace kinfant::formats

namespace kinfant {

std::vector<TrackCorrection> read_corrections(const std::filesystem::path& path) {
  constexpr std::uintmax_t kMaxBytes = 16ULL << 20;
  return formats::parse_corrections(system::read_file(path, kMaxBytes), path.string());
}

}  // namespace kinfant
