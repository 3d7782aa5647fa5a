#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/progress.h"

namespace kinfant::tracking {

struct DownloadRequest {
  std::string name;                    // For the progress.
  std::vector<std::string> addresses;  // Of one and the same file, the preferred first.
  /// Gives what is wanted of the file. Throws InputError if it is not the right one.
  std::function<std::string(const std::string& arrived)> unpack;
  /// Takes the place of waiting, unless it is empty.
  std::function<void(double seconds)> wait;
};

/// What `unpack` makes of the file, from the first address that gives the right one.
///
/// A transfer that breaks off is resumed. A passing failure is tried again, after as long as the
/// server asks or after a growing pause. Throws InputError, with a line for each host.
[[nodiscard]] std::string download(const DownloadRequest& request, const Progress& progress);

/// The content of the file called `name`, in any folder of a zip archive. Throws InputError.
[[nodiscard]] std::string read_from_zip(std::string_view archive, const std::string& name);

}  // namespace kinfant::tracking
