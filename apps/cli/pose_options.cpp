#include "cli/pose_options.h"

#include "core/error.h"
#include "core/parse_number.h"

namespace kinfant::cli {
namespace {

/// Two numbers on either side of one of `joiners`; missing if the text is anything else.
Point parse_pair(std::string_view text, std::string_view joiners) {
  const auto parse = [](std::string_view digits) {
    return parse_number(digits).value_or(kMissing);
  };
  const std::size_t at = text.find_first_of(joiners);
  return at == std::string_view::npos
             ? Point()
             : Point{parse(text.substr(0, at)), parse(text.substr(at + 1))};
}

Point parse_picture_size(const std::string& text) {
  constexpr double kLargestSide = 100'000;
  const Point size = parse_pair(text, "xX,");
  if (!(size.x >= 1 && size.y >= 1 && size.x <= kLargestSide && size.y <= kLargestSide)) {
    throw input_error("--picture-size is '{}'. Give width and height in pixels, as in 1920x1080.",
                      text);
  }
  return size;
}

Point parse_subject(const std::string& text) {
  const Point point = parse_pair(text, ",");
  if (!point.present()) {
    throw input_error("--subject is '{}'. Give a point on the infant in pixels, as in 640,360.",
                      text);
  }
  return point;
}

std::map<std::string, std::string> parse_joint_names(const std::vector<std::string>& pairs) {
  std::map<std::string, std::string> names;
  for (const std::string& pair : pairs) {
    const std::size_t at = pair.find('=');
    if (at == std::string::npos || at == 0 || at + 1 == pair.size()) {
      throw input_error(
          "--joint is '{}'. Give Kinfant's name and then the file's, as in left_wrist=paw1.", pair);
    }
    if (!names.emplace(pair.substr(at + 1), pair.substr(0, at)).second) {
      throw input_error("--joint names the point '{}' twice.", pair.substr(at + 1));
    }
  }
  return names;
}

}  // namespace

void add_pose_options(CLI::App& command, PoseReadOptions& options) {
  constexpr const char* kGroup = "Reading poses";
  command
      .add_option_function<double>(
          "--fps", [&options](double fps) { options.fps = fps; },
          "Frames a second, for a pose file that holds no times")
      ->type_name("N")
      ->group(kGroup);
  command
      .add_option_function<std::string>(
          "--picture-size",
          [&options](const std::string& text) { options.picture_size = parse_picture_size(text); },
          "The video's size, for coordinates that are fractions of it")
      ->type_name("WxH")
      ->group(kGroup);
  command
      .add_option_function<std::vector<std::string>>(
          "--joint",
          [&options](const auto& pairs) { options.joint_names = parse_joint_names(pairs); },
          "The file's name for a joint, as in left_wrist=paw1; repeatable")
      ->type_name("JOINT=NAME")
      ->allow_extra_args(false)
      ->group(kGroup);
  command
      .add_option("--skeleton", options.skeleton,
                  "The order of numbered points, such as body25b, if their anatomy does not tell")
      ->type_name("NAME")
      ->group(kGroup);
  CLI::Option* person =
      command
          .add_option("--person", options.person, "The infant's track name or id in a pose file")
          ->type_name("NAME")
          ->group(kGroup);
  command
      .add_option_function<std::string>(
          "--subject",
          [&options](const std::string& text) { options.subject = parse_subject(text); },
          "A point on the infant, in pixels, where others are in view")
      ->type_name("X,Y")
      ->excludes(person)
      ->group(kGroup);
}

}  // namespace kinfant::cli
