#include "study/saved_batch.h"

#include <set>

#include "cohort/private_folder.h"
#include "core/error.h"
#include "formats/json_file.h"
#include "formats/text.h"
#include "system/sha256.h"

namespace kinfant::study {
namespace fs = std::filesystem;
namespace {

using nlohmann::json;
using Headers = std::vector<std::string>;

json value_json(const std::string& option, const std::string& value, const fs::path& study) {
  if (!names_a_file(option) || !fs::is_regular_file(value)) {
    return value;
  }
  json file = {{"path", path_json(value, study)}};
  if (option != "pose-model") {  // Each row names the hash of its own pose model.
    file["sha256"] = system::sha256_of_file(value);
  }
  return file;
}

cohort::CohortSheetOptions sheet_options_from(const json& file, const fs::path& study) {
  cohort::CohortSheetOptions options{
      .columns = file.at("columns"),
      .date_order = formats::none_if_null<formats::DateOrder>(file.at("date_order")),
      .worksheet = file.at("worksheet"),
      .encoding = file.value("encoding", ""),
      .ignored_columns = file.value("ignored_columns", Headers()),
      .shown = {
          .kept_before = file.at("keep_columns"),
          .inherited = formats::none_if_null<Headers>(file.value("inherited_columns", json()))}};
  for (const json& sheet : file.value("joined", json::array())) {
    options.joined.push_back({path_from(sheet.at("sheet"), study), sheet.at("worksheet")});
  }
  return options;
}

json sheet_options_json(const cohort::CohortSheetOptions& options, const fs::path& study) {
  const cohort::ColumnChoice& shown = options.shown;
  std::set<std::string> kept(shown.keep.begin(), shown.keep.end());
  std::ranges::copy_if(shown.kept_before, std::inserter(kept, kept.end()),
                       [&shown](const std::string& header) { return shown.names(header); });
  std::optional<Headers> inherited = shown.inherited;
  if (inherited) {
    std::erase_if(*inherited, [&shown](const std::string& name) { return !shown.inherits(name); });
  }
  json joined = json::array();
  for (const cohort::JoinedSheet& sheet : options.joined) {
    joined.push_back({{"sheet", path_json(sheet.path, study)}, {"worksheet", sheet.worksheet}});
  }
  return {{"columns", options.columns},     {"date_order", options.date_order},
          {"worksheet", options.worksheet}, {"encoding", options.encoding},
          {"joined", std::move(joined)},    {"ignored_columns", options.ignored_columns},
          {"keep_columns", kept},           {"inherited_columns", inherited}};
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

json path_json(const fs::path& path, const fs::path& study) {
  fs::path full = fs::absolute(path);
  full = full.has_filename() ? full : full.parent_path();
  std::string text = fs::relative(full.parent_path(), study) / full.filename();
  if (formats::valid_utf8(text) == text) {
    return text;
  }
  return std::vector<unsigned char>(text.begin(), text.end());
}

fs::path path_from(const json& stored, const fs::path& study) {
  const std::vector<unsigned char> bytes = stored.is_string() ? json::array() : stored;
  const std::string text =
      stored.is_string() ? stored.get<std::string>() : std::string(bytes.begin(), bytes.end());
  return (fs::canonical(study) / text).lexically_normal();
}

fs::path saved_batch_path(const fs::path& study) {
  return cohort::private_folder(study) / "batch.json";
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
  cohort::make_private_folder(study, cohort::private_folder(study));
  formats::write_json_file(saved_batch_path(study), file);
}

std::optional<SavedBatch> read_saved_batch(const fs::path& study) {
  const fs::path path = saved_batch_path(study);
  if (!fs::exists(path)) {
    return std::nullopt;
  }
  try {
    return saved_from(formats::read_json_file(path), study);
  } catch (const json::exception&) {
    throw input_error("{}: is damaged. Run batch with the sheet again.", path.string());
  }
}

}  // namespace kinfant::study
