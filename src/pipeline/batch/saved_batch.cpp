#include "pipeline/batch/saved_batch.h"

#include <set>

#include "core/error.h"
#include "core/sha256.h"
#include "pipeline/batch/path_json.h"
#include "study/json_file.h"
#include "study/private_folder.h"
#include "study/study_file.h"

namespace kinfant {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;
using Headers = std::vector<std::string>;

json value_json(const std::string& option, const std::string& value, const fs::path& study) {
  if (!option.ends_with("model") || !fs::is_regular_file(value)) {
    return value;
  }
  json file = {{"path", path_json(value, study)}};
  if (option == "model") {  // Each row names the hash of its own pose model.
    file["sha256"] = sha256_of_file(value);
  }
  return file;
}

CohortSheetOptions sheet_options_from(const json& file, const fs::path& study) {
  CohortSheetOptions options{
      .columns = file.at("columns"),
      .date_order = none_if_null<DateOrder>(file.at("date_order")),
      .worksheet = file.at("worksheet"),
      .encoding = file.value("encoding", ""),
      .ignored_columns = file.value("ignored_columns", Headers()),
      .shown = {.kept_before = file.at("keep_columns"),
                .inherited = none_if_null<Headers>(file.value("inherited_columns", json()))}};
  for (const json& sheet : file.value("joined", json::array())) {
    options.joined.push_back({path_from(sheet.at("sheet"), study), sheet.at("worksheet")});
  }
  return options;
}

json sheet_options_json(const CohortSheetOptions& options, const fs::path& study) {
  const ColumnChoice& shown = options.shown;
  std::set<std::string> kept(shown.keep.begin(), shown.keep.end());
  std::ranges::copy_if(shown.kept_before, std::inserter(kept, kept.end()),
                       [&shown](const std::string& header) { return shown.names(header); });
  std::optional<Headers> inherited = shown.inherited;
  if (inherited) {
    std::erase_if(*inherited, [&shown](const std::string& name) { return !shown.inherits(name); });
  }
  json joined = json::array();
  for (const JoinedSheet& sheet : options.joined) {
    joined.push_back({{"sheet", path_json(sheet.path, study)}, {"worksheet", sheet.worksheet}});
  }
  return {{"columns", options.columns},     {"date_order", null_if_none(options.date_order)},
          {"worksheet", options.worksheet}, {"encoding", options.encoding},
          {"joined", std::move(joined)},    {"ignored_columns", options.ignored_columns},
          {"keep_columns", kept},           {"inherited_columns", null_if_none(inherited)}};
}

/// A damaged file must not stop the run that writes it anew.
ColumnChoice saved_choice(const fs::path& study) {
  try {
    return read_saved_batch(study).value_or(SavedBatch()).sheet_options.shown;
  } catch (const InputError&) {
    return {};
  }
}

SavedBatch saved_from(const json& file, const fs::path& study) {
  const json& sheet = file.at("sheet");
  SavedBatch saved{.sheet = sheet.is_null() ? fs::path() : path_from(sheet, study),
                   .sheet_options = sheet_options_from(file, study)};
  for (const auto& [option, values] : file.at("settings").items()) {
    for (const json& value : values) {
      const std::string text = value.is_string() ? value.get<std::string>()
                                                 : path_from(value.at("path"), study).string();
      saved.settings[option].push_back(text);
      if (value.contains("sha256")) {
        saved.model_sha256s[text] = value["sha256"];
      }
    }
  }
  return saved;
}

}  // namespace

fs::path saved_batch_path(const fs::path& study) { return private_folder(study) / "batch.json"; }

BatchRequest with_remembered_columns(BatchRequest request) {
  const ColumnChoice saved = saved_choice(request.study);
  ColumnChoice& choice = request.sheet_options.shown;
  choice.kept_before = saved.kept_before;
  choice.inherited = saved.inherited.value_or(Headers());
  if (!saved.inherited && fs::exists(request.study / kStudyFileName)) {
    choice.inherited = read_study_file(request.study).cohort.columns;
  }
  return request;
}

void save_batch(const BatchRequest& request) {
  save_batch(request.study,
             {request.sheet, request.sheet_options, request.options_for({}).settings});
}

void save_batch(const fs::path& study, const SavedBatch& batch) {
  json settings = json::object();
  for (const auto& [option, values] : batch.settings) {
    for (const std::string& value : values) {
      settings[option].push_back(value_json(option, value, study));
    }
  }
  json file = sheet_options_json(batch.sheet_options, study);
  file["sheet"] = batch.sheet.empty() ? json() : path_json(batch.sheet, study);
  file["settings"] = std::move(settings);
  make_private_folder(study, private_folder(study));
  write_json_file(saved_batch_path(study), file);
}

std::optional<SavedBatch> read_saved_batch(const fs::path& study) {
  const fs::path path = saved_batch_path(study);
  if (!fs::exists(path)) {
    return std::nullopt;
  }
  try {
    return saved_from(read_json_file(path), study);
  } catch (const json::exception&) {
    throw InputError("{}: is damaged. Run batch with the sheet again.", path.string());
  }
}

OptionsForRow options_of(const SavedBatch& saved, const StudyRun& run) {
  for (const auto& [path, hash] : saved.model_sha256s) {
    if (!fs::is_regular_file(path) || sha256_of_file(path) != hash) {
      throw InputError(
          "{}: the study is scored with this model, which has moved or changed. Put it back, or "
          "run batch with the sheet again.",
          path);
    }
  }
  return run.parse_options(saved.settings);
}

}  // namespace kinfant
