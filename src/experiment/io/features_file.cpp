#include "experiment/io/features_file.h"

#include <fstream>

#include "core/error.h"
#include "core/interrupt.h"
#include "formats/csv_writer.h"

namespace kinfant::experiment {
namespace {

std::string header_row(const methods::Learner& method) {
  formats::CsvWriter csv;
  for (const char* name : {"infant", "recording", "label", "start_s", "end_s"}) {
    csv.add_text(name);
  }
  for (const methods::FeatureInfo& info : method.feature_infos()) {
    csv.add_text(info.name);
  }
  csv.end_row();
  return std::move(csv).finish();
}

std::string rows_of(const methods::LabelledRecording& recording, const methods::Features& features,
                    const std::string& label) {
  formats::CsvWriter csv;
  for (int row = 0; row < features.values.rows(); ++row) {
    csv.add_text(recording.infant);
    csv.add_text(recording.recording);
    csv.add_text(label);
    const Stretch window =
        features.windows.empty() ? Stretch{kMissing, kMissing} : features.windows[row];
    csv.add_number(window.start_s);
    csv.add_number(window.end_s);
    for (const float value : features.values.row(row)) {
      // As a float, it needs half the digits.
      csv.add_text(std::isfinite(value) ? fmt::to_string(value) : "");
    }
    csv.end_row();
  }
  return std::move(csv).finish();
}

}  // namespace

void write_features(const std::filesystem::path& path, const methods::ExampleSet& examples,
                    int method) {
  std::ofstream file(path, std::ios::binary);
  file << header_row(*examples.methods[method].method);
  for (const methods::LabelledRecording& recording : examples.recordings) {
    throw_if_interrupted();
    file << rows_of(recording, recording.features[method], examples.classes[recording.label]);
  }
  file.close();
  if (!file) {
    throw input_error("{}: the features cannot be written. Check that the disk has room.",
                      path.parent_path().string());
  }
}

}  // namespace kinfant::experiment
