#include "formats/poses/pose_input.h"

#include <algorithm>
#include <charconv>
#include <limits>

#include "core/error.h"
#include "core/limits.h"
#include "formats/encoding.h"
#include "formats/poses/npy_array.h"
#include "formats/text.h"
#include "system/input_file.h"

namespace kinfant::formats {
namespace fs = std::filesystem;
namespace {

/// The visible files with the first of the endings that any of them has.
std::vector<fs::path> files_by_ending(const fs::path& folder) {
  std::vector<std::string> names;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (std::string name = entry.path().filename(); !name.starts_with('.')) {
      names.push_back(std::move(name));
    }
    if (std::ssize(names) > kMaxFrames) {
      throw input_error("{}: holds more than {} files, which is the limit.", folder.string(),
                        kMaxFrames);
    }
  }
  std::ranges::sort(names);
  std::vector<fs::path> files;
  for (const std::string_view ending : {"_keypoints.json", ".json", ".txt"}) {
    for (const std::string& name : names) {
      if (lower_case(name).ends_with(ending) &&
          (ending.starts_with('_') || split_number(name).number)) {
        files.push_back(folder / name);
      }
    }
    if (!files.empty()) {
      break;
    }
  }
  return files;
}

std::vector<fs::path> frame_candidates(const fs::path& folder) {
  if (const fs::path mini_rgbd = folder / "joints_2Ddep"; fs::is_directory(mini_rgbd)) {
    return files_by_ending(mini_rgbd);
  }
  std::vector<fs::path> files = files_by_ending(folder);
  for (const char* inner : {"labels", "sep-json"}) {
    if (files.empty() && fs::is_directory(folder / inner)) {
      files = files_by_ending(folder / inner);
    }
  }
  return files;
}

/// A title such as "[draft]" above a table does not make it JSON.
bool is_json(std::string_view text) {
  text = trim(text);
  return text.starts_with('{') ||
         (text.starts_with('[') && trim(text.substr(1)).substr(0, 1).find_first_of("{[]") == 0);
}

/// Blanks the comments above JSON and a code fence around it, so that positions in messages hold.
std::string unwrapped(std::string text, const fs::path& file) {
  std::string_view rest = trim(without_byte_order_mark(text, file.string()));
  const char* const start = rest.data();
  while (rest.starts_with('#') || rest.starts_with("//") || rest.starts_with("/*") ||
         rest.starts_with("```")) {
    const std::string_view end = rest.starts_with("/*") ? "*/" : "\n";
    rest = trim(rest.substr(std::min(rest.find(end), rest.size() - end.size()) + end.size()));
  }
  if (rest.data() != start && is_json(rest)) {
    const std::size_t begin = rest.data() - text.data();
    text.resize(begin + rest.find_last_not_of('`') + 1);
    std::fill_n(text.begin(), begin, ' ');
  }
  return text;
}

/// Only a marked file is decoded, since that takes three times its memory.
std::string read_content(const fs::path& file) {
  std::string bytes = system::read_file(file, kMaxPoseFileBytes);
  if (has_utf16_byte_order_mark(bytes)) {
    bytes = decode_text(bytes, "", file.string());
  }
  return unwrapped(std::move(bytes), file);
}

bool is_empty_text(const fs::path& file) {
  std::error_code unreadable;
  return lower_case(file.extension().string()) == ".txt" && fs::file_size(file, unreadable) == 0;
}

}  // namespace

NumberedName split_number(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  const std::string_view stem = name.substr(0, name.rfind('.'));
  const std::size_t last = stem.find_last_of(kDigits);
  if (last == std::string_view::npos) {
    return {.prefix = std::string(stem)};
  }
  const std::size_t first = stem.find_last_not_of(kDigits, last) + 1;
  double number = std::numeric_limits<double>::infinity();
  std::from_chars(stem.begin() + first, stem.begin() + last + 1, number);
  return {.prefix = std::string(stem.substr(0, first)), .number = number};
}

std::vector<FrameFile> list_frame_files(const fs::path& folder) {
  const std::vector<fs::path> files = frame_candidates(folder);
  if (files.empty()) {
    throw input_error(
        "{}: the folder holds no OpenPose frames (*_keypoints.json), and no other numbered .json "
        "or "
        ".txt file for each frame. Give such a folder, or one file.",
        folder.string());
  }
  const std::string prefix = split_number(files.front().filename().string()).prefix;
  std::vector<FrameFile> frames;
  std::uintmax_t bytes = 0;
  for (const fs::path& file : files) {
    const NumberedName name = split_number(file.filename().string());
    if (name.prefix != prefix) {
      throw input_error(
          "{}: '{}' and '{}' are not frames of one recording. Give each recording its own folder.",
          folder.string(), files.front().filename().string(), file.filename().string());
    }
    bytes += is_empty_text(file) ? 0 : system::require_input_file(file, kMaxPoseFileBytes);
    if (bytes > kMaxPoseFileBytes) {
      throw input_error("{}: the frames take more than the limit of {} MiB. Split the recording.",
                        folder.string(), kMaxPoseFileBytes >> 20);
    }
    frames.push_back({name.number.value_or(0), file});
  }
  std::ranges::stable_sort(frames, {}, &FrameFile::number);
  const auto twin = std::ranges::adjacent_find(frames, {}, &FrameFile::number);
  if (twin != frames.end()) {
    throw input_error("{} and {} are both frame {}. Remove one.", twin->path.string(),
                      std::next(twin)->path.filename().string(), twin->number);
  }
  return frames;
}

std::string read_frame_file(const FrameFile& file) {
  return is_empty_text(file.path) ? "" : read_content(file.path);
}

bool is_hdf5(std::string_view first_bytes) { return first_bytes.starts_with("\x89HDF"); }

bool PoseInput::frames_end_with(std::string_view ending) const {
  return lower_case(frames.front().path.string()).ends_with(ending);
}

PoseInput::PoseInput(fs::path input_path, PoseReadOptions read_options)
    : path(std::move(input_path)), options(std::move(read_options)) {
  if (fs::is_directory(path)) {
    frames = list_frame_files(path);
    // A frame with nobody may be blank or "[]", which tells nothing of its format.
    for (auto frame = frames.begin();
         frame != frames.end() && content.find_first_not_of("[] \t\r\n") == std::string::npos;
         ++frame) {
      content = read_frame_file(*frame);
      content_name = frame->path;
    }
    return;
  }
  system::require_input_file(path, kMaxPoseFileBytes);
  if (is_hdf5(system::read_start(path))) {
    kind = Kind::kHdf5;
    return;
  }
  content = read_content(path);
  content_name = path;
  if (is_npy(content) || is_npz(content)) {
    kind = Kind::kNumPy;
    return;
  }
  kind = is_json(without_byte_order_mark(content, path.string())) ? Kind::kJson : Kind::kTable;
  if (kind == Kind::kTable) {
    table.emplace(content, path.string());
  }
}

}  // namespace kinfant::formats
