#include "formats/poses/carried_findings.h"

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/parse_number.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

constexpr char kJoiner = '|';
constexpr int kHexadecimal = 16;

bool is_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == '\x7F'; }

std::string escaped(std::string_view text) {
  constexpr std::string_view kSpecial = "%|,;\"#";
  std::string result;
  for (const char c : text) {
    if (is_control(c) || kSpecial.find(c) != std::string_view::npos) {
      result += fmt::format("%{:02X}", static_cast<int>(c));
    } else {
      result += c;
    }
  }
  return result;
}

std::string unescaped(std::string_view text) {
  std::string result;
  for (std::size_t i = 0; i < text.size(); ++i) {
    char c = text[i];
    const std::string_view digits = text.substr(i + 1, 2);
    if (unsigned char byte = 0;
        c == '%' && digits.size() == 2 &&
        std::from_chars(digits.begin(), digits.end(), byte, kHexadecimal).ptr == digits.end()) {
      c = static_cast<char>(byte);
      i += digits.size();
    }
    result += is_control(c) ? ' ' : c;
  }
  return valid_utf8(result);
}

/// The start of each frame, and the end of the last.
std::vector<double> frame_edges_s(const PoseTrack& track) {
  std::vector<double> edges_s = track.times_s();
  edges_s.push_back(edges_s.front() + track.duration_s());
  return edges_s;
}

double frame_at(double time_s, const std::vector<double>& edges_s) {
  const auto next = std::ranges::upper_bound(edges_s, time_s);
  const auto frame = static_cast<double>(next - edges_s.begin() - 1);
  if (next == edges_s.begin() || next == edges_s.end()) {
    return std::max(frame, 0.0);
  }
  return frame + (time_s - *std::prev(next)) / (*next - *std::prev(next));
}

double time_s_at(double frame, const std::vector<double>& edges_s) {
  frame = std::clamp(frame, 0.0, static_cast<double>(edges_s.size() - 1));
  const std::size_t before = std::min(static_cast<std::size_t>(frame), edges_s.size() - 2);
  return std::lerp(edges_s[before], edges_s[before + 1], frame - static_cast<double>(before));
}

std::string_view take_field(std::string_view& rest) {
  const std::string_view field = rest.substr(0, rest.find(kJoiner));
  rest.remove_prefix(std::min(field.size() + 1, rest.size()));
  return trim(field);
}

bool is_code(std::string_view text) {
  constexpr std::size_t kLongest = 64;
  return !text.empty() && text.size() <= kLongest &&
         text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

}  // namespace

std::string findings_to_cell(std::span<const Finding> findings, const PoseTrack& track) {
  std::string cell;
  if (findings.empty() || track.frame_count() == 0) {
    return cell;
  }
  const std::vector<double> edges_s = frame_edges_s(track);
  for (const Finding& finding : findings) {
    cell += finding.stretch ? fmt::format("{}|{}|{}|", finding.code,
                                          frame_at(finding.stretch->start_s, edges_s),
                                          frame_at(finding.stretch->end_s, edges_s))
                            : finding.code + "|||";
    cell += escaped(finding.message) + kJoiner;
  }
  return cell;
}

std::vector<Finding> findings_from_cell(std::string_view cell, const PoseTrack& track,
                                        int first_frame, std::string_view where) {
  std::vector<Finding> findings;
  const std::vector<double> edges_s = cell.empty() ? std::vector<double>() : frame_edges_s(track);
  for (int count = 1; !cell.empty(); ++count) {
    Finding finding = {.code = lower_case(take_field(cell))};
    const std::string_view start = take_field(cell);
    const std::string_view end = take_field(cell);
    finding.message = unescaped(take_field(cell));
    const double from = parse_number(start).value_or(kMissing) - first_frame;
    const double to = parse_number(end).value_or(kMissing) - first_frame;
    const bool whole = start.empty() && end.empty();
    if (!is_code(finding.code) || !(whole || from <= to) || count > kMaxCarriedFindings) {
      throw input_error(
          "{}: the column kinfant_findings is not as Kinfant writes it, or holds more than {} "
          "findings. Copy the file again, or analyse its video again.",
          where, kMaxCarriedFindings);
    }
    if (finding.message.empty()) {
      finding.message =
          fmt::format("When these poses were made, Kinfant noted '{}'.", finding.code);
    }
    if (!whole) {
      finding.stretch = {time_s_at(from, edges_s), time_s_at(to, edges_s)};
    }
    if (whole || (to > 0 && from < track.frame_count())) {
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace kinfant::formats
