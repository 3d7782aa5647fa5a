#include "experiment/io/folds_file.h"

#include <algorithm>

#include "cohort/label.h"
#include "cohort/target.h"
#include "core/error.h"
#include "experiment/io/predictions_table.h"
#include "formats/csv_writer.h"
#include "formats/sheets/sheet.h"
#include "formats/text.h"

namespace kinfant::experiment {
namespace {

constexpr std::string_view kTrainingFold = "train";

/// Each infant's first recording, by the infant's index.
std::map<int, const methods::LabelledRecording*> infants_of(const methods::ExampleSet& examples) {
  std::map<int, const methods::LabelledRecording*> infants;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    infants.emplace(recording.infant_index, &recording);
  }
  return infants;
}

struct FoldRow {
  std::string where;
  const methods::LabelledRecording* infant;
  std::string fold;
  std::string site;
};

/// Those of the study's infants.
std::vector<FoldRow> read_fold_rows(const std::filesystem::path& path,
                                    const methods::ExampleSet& examples,
                                    const std::string& encoding) {
  const auto is_header = [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "infant") > 0 && std::ranges::count(keys, "fold") > 0;
  };
  const std::string content = formats::read_table_text(
      path, kMaxPredictionsBytes, {.is_header = is_header, .encoding = encoding});
  formats::TableReader table(content, path.string(), is_header);
  const std::optional<int> infant_column = table.find_column("infant");
  const std::optional<int> fold_column = table.find_column("fold");
  const std::optional<int> site_column = table.find_column("held_out_site");
  if (!infant_column || !fold_column) {
    throw input_error("{}: a file of folds needs the columns 'infant' and 'fold'.", path.string());
  }
  std::map<std::string, const methods::LabelledRecording*> by_name;
  for (const methods::LabelledRecording& recording : examples.recordings) {
    by_name.emplace(cohort::label_key(recording.infant), &recording);
  }
  std::vector<FoldRow> rows;
  while (table.next_row()) {
    const auto found = by_name.find(cohort::label_key(table.text(*infant_column)));
    if (found != by_name.end() && !cohort::is_blank_label(table.text(*fold_column))) {
      rows.push_back({table.where(), found->second, table.text(*fold_column),
                      site_column ? table.text(*site_column) : ""});
    }
  }
  return rows;
}

/// The site as the study spells it, or nothing for none.
std::string known_site(const FoldRow& row, const evaluation::Folds& folds) {
  if (cohort::is_blank_label(row.site) && !folds.groups_at_site.contains(row.site)) {
    return "";
  }
  for (const auto& [site, groups] : folds.groups_at_site) {
    if (cohort::label_key(site) == cohort::label_key(row.site)) {
      return site;
    }
  }
  throw input_error("{}: holds out the site '{}', where none of the study's recordings was made.",
                    row.where, formats::excerpt(row.site));
}

void require_whole_families(const std::vector<FoldRow>& rows, const Target& names) {
  std::map<int, std::size_t> first_rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t first = first_rows.emplace(rows[i].infant->group, i).first->second;
    if (names.labels[first] != names.labels[i]) {
      const FoldRow& other = rows[first];
      throw input_error(
          "{}: the infant '{}' is in the fold '{}', and at {} {} is in '{}'. A model would be "
          "tested on what it learned from. Put them in one fold.",
          rows[i].where, formats::excerpt(rows[i].infant->infant), formats::excerpt(rows[i].fold),
          other.where,
          other.infant == rows[i].infant
              ? "it"
              : fmt::format("'{}' of the same family", formats::excerpt(other.infant->infant)),
          formats::excerpt(other.fold));
    }
  }
}

}  // namespace

std::string to_folds_csv(const evaluation::Folds& folds, const methods::ExampleSet& examples) {
  formats::CsvWriter csv;
  for (const char* name : {"infant", "fold", "label", "group", "held_out_site"}) {
    csv.add_text(name);
  }
  csv.end_row();
  for (const auto& [index, infant] : infants_of(examples)) {
    const int place = folds.of_infant.at(index);
    const evaluation::Fold fold = place == evaluation::Folds::kTrainingOnly
                                      ? evaluation::Fold{std::string(kTrainingFold)}
                                      : folds.folds[place];
    csv.add_text(infant->infant);
    csv.add_text(fold.name);
    csv.add_text(examples.classes[infant->label]);
    csv.add_number(infant->group);
    csv.add_text(fold.site);
    csv.end_row();
  }
  return std::move(csv).finish();
}

evaluation::Folds read_folds(const std::filesystem::path& path, const methods::ExampleSet& examples,
                             const std::string& encoding) {
  const std::vector<FoldRow> rows = read_fold_rows(path, examples, encoding);
  std::vector<std::string> cells(rows.size());
  std::ranges::transform(rows, cells.begin(), &FoldRow::fold);
  const Target names = cohort::make_target("fold", cells);
  require_whole_families(rows, names);

  evaluation::Folds folds{.groups_at_site = evaluation::groups_by_site(examples)};
  std::vector<int> places;
  for (const std::string& name : names.classes) {
    const bool tested = cohort::label_key(name) != kTrainingFold;
    places.push_back(tested ? static_cast<int>(folds.folds.size())
                            : evaluation::Folds::kTrainingOnly);
    if (tested) {
      folds.folds.push_back({name});
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int place = places[*names.labels[i]];
    folds.of_infant[rows[i].infant->infant_index] = place;
    if (place != evaluation::Folds::kTrainingOnly && folds.folds[place].site.empty()) {
      folds.folds[place].site = known_site(rows[i], folds);
    }
  }
  for (const auto& [index, infant] : infants_of(examples)) {
    if (!folds.of_infant.contains(index)) {
      throw input_error("{}: gives no fold for the infant '{}'. Add it, or make new folds.",
                        path.string(), formats::excerpt(infant->infant));
    }
  }
  if (names.classes.size() < 2) {
    throw input_error("{}: all infants are in one fold. At least two are needed.", path.string());
  }
  return folds;
}

}  // namespace kinfant::experiment
