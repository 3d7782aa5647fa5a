#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/progress.h"

namespace kinfant {

/// Saves what an HTTP or HTTPS address serves to `destination`, reporting progress as `task`.
/// Honours the usual proxy variables and SSL_CERT_FILE. Throws InputError with the cause.
void download(const std::string& address, const std::filesystem::path& destination,
              std::string_view task, const Progress& progress);

/// The content of the file called `name`, in any folder of a zip archive. Throws InputError.
[[nodiscard]] std::string read_from_zip(const std::filesystem::path& archive,
                                        const std::string& name);

}  // namespace kinfant
