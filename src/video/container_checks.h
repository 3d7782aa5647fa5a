#pragma once

#include <cstdint>
#include <filesystem>

#include "video/ffmpeg.h"

// Which video files are refused, and in what words. `path` is the file's own.

namespace kinfant::video {

/// `names` are FFmpeg's, with commas between them.
[[nodiscard]] bool is_one_of(const AVInputFormat& format, const char* names);

/// Goes by the content alone, never by the name. Throws InputError unless the format holds its own
/// pictures and their times.
[[nodiscard]] const AVInputFormat& probe_container(AVIOContext& file,
                                                   const std::filesystem::path& path);

/// Throws InputError if the stream's times are not those of the recording, or only FFmpeg's guess.
void require_true_clock(const AVFormatContext& format, const AVStream& stream,
                        const std::filesystem::path& path);

/// Throws InputError if a side is past `kMaxPictureSide`.
void require_picture_size(const std::filesystem::path& path, double width, double height);

/// Bounds what a decoder may allocate. It leaves room for 8K, so that such a picture gets as far
/// as `require_picture_size` and its message.
inline constexpr std::int64_t kMaxDecodedPixels = 8192LL * 4608;

}  // namespace kinfant::video
