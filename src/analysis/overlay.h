#pragma once

#include <filesystem>
#include <string_view>

#include "analysis/analyze_file.h"

namespace kinfant::analysis {

inline constexpr std::string_view kOverlayFileName = "overlay.mp4";

/// Draws the recording's track and what its assessment left out on the request's input. `tracked`
/// is the recording before its corrections. Take `path` from StagedFiles::reserve.
void write_overlay(const Recording& recording, const loading::TrackedRecording& tracked,
                   const AnalyzeRequest& request, const std::filesystem::path& path,
                   const Progress& progress);

}  // namespace kinfant::analysis
