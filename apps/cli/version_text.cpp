#include "cli/version_text.h"

#include <H5public.h>
#include <curl/curl.h>
#include <fmt/format.h>
#include <onnxruntime/core/session/onnxruntime_c_api.h>
#include <openssl/crypto.h>
#include <sqlite3.h>

#include <map>
#include <opencv2/core/utility.hpp>

extern "C" {
#include <libavutil/avutil.h>
}

#include "core/version.h"
#include "deep_learning/module.h"
#include "loading/part_model_file.h"
#include "tracking/network/model_store.h"

namespace kinfant::cli {
namespace fs = std::filesystem;
namespace {

std::string row(std::string_view name, std::string_view value) {
  return fmt::format("\n  {:<13} {}", name, value);
}

std::string hdf5_version() {
  unsigned major = 0;
  unsigned minor = 0;
  unsigned release = 0;
  H5get_libversion(&major, &minor, &release);
  return fmt::format("{}.{}.{}", major, minor, release);
}

std::string library_rows() {
  return row("FFmpeg", av_version_info()) + row("OpenCV", cv::getVersionString()) +
         row("ONNX Runtime", OrtGetApiBase()->GetVersionString()) +
         row("libtorch", deep_learning::has_torch_module() ? deep_learning::libtorch_version()
                                                           : "not installed") +
         row("HDF5", hdf5_version()) + row("SQLite", sqlite3_libversion()) +
         row("libcurl", curl_version_info(CURLVERSION_NOW)->version) +
         row("OpenSSL", OpenSSL_version(OPENSSL_VERSION_STRING));
}

std::string model_rows() {
  const tracking::ModelStoreOptions store =
      tracking::model_store_from_environment(/*offline=*/true);
  std::map<std::string, std::string> places;
  for (const tracking::ListedModel& model : tracking::listed_models()) {
    places[model.name] = "not downloaded";
  }
  std::error_code no_folder_yet;
  for (const fs::directory_entry& file : fs::directory_iterator(store.folder, no_folder_yet)) {
    if (file.path().extension() == ".onnx") {
      places[file.path().stem()] = file.path();
    }
  }
  std::string rows;
  for (const auto& [name, place] : places) {
    rows += row(name, place);
  }
  return rows + row(loading::kDemoPartModelName, "built in: a part model for simulated infants");
}

}  // namespace

std::string version_text() {
  return fmt::format("kinfant {}\n\nLibraries:{}\n\nModels:{}", version(), library_rows(),
                     model_rows());
}

}  // namespace kinfant::cli
