#include "pipeline/folds_file.h"

#include <algorithm>

#include "core/error.h"
#include "formats/csv_writer.h"
#include "formats/sheets/sheet.h"
#include "formats/text.h"
#include "pipeline/predictions_table.h"
#include "study/label.h"
#include "study/target.h"

namespace kinfant {
namespace {

constexpr std::string_view kTrainingFold = "train";

/// Each infant's first recording, by the infant's index.
std::map<int, const LabelledRecording*> infants_of(const ExampleSet& examples) {
  std::map<int, const LabelledRecording*> infants;
  for (const LabelledRecording& recording : examples.recordings) {
    infants.emplace(recording.infant_index, &recording);
  }
  return infants;
}

struct FoldRow {
  std::string where;
  const LabelledRecording* infant;
  std::string fold;
  std::string site;
};

/// Those of the study's infants.
std::vector<FoldRow> read_fold_rows(const std::filesystem::path& path, const ExampleSet& examples,
                                    const std::string& encoding) {
  const auto is_header = [](const std::vector<std::string>& keys) {
    return std::ranges::count(keys, "infant") > 0 && std::ranges::count(keys, "fold") > 0;
  };
  const std::string content =
      read_table_text(path, kMaxPredictionsBytes, {.is_header = is_header, .encoding = encoding});
  TableReader table(content, path.string(), is_header);
  const std::optional<int> infant_column = table.find_column("infant");
  const std::optional<int> fold_column = table.find_column("fold");
  const std::optional<int> site_column = table.find_column("held_out_site");
  if (!infant_column || !fold_column) {
    throw InputError("{}: a file of folds needs the columns 'infant' and 'fold'.", path.string());
  }
  std::map<std::string, const LabelledRecording*> by_name;
  for (const LabelledRecording& recording : examples.recordings) {
    by_name.emplace(label_key(recording.infant), &recording);
  }
  std::vector<FoldRow> rows;
  while (table.next_row()) {
    const auto found = by_name.find(label_key(table.text(*infant_column)));
    if (found != by_name.end() && !is_blank_label(table.text(*fold_column))) {
      rows.push_back({table.where(), found->second, table.text(*fold_column),
                      site_column ? table.text(*site_column) : ""});
    }
  }
  return rows;
}

/// The site as the study spells it, or nothing for none.
std::string known_site(const FoldRow& row, const Folds& folds) {
  if (is_blank_label(row.site) && !folds.groups_at_site.contains(row.site)) {
    return "";
  }
  for (const auto& [site, groups] : folds.groups_at_site) {
    if (label_key(site) == label_key(row.site)) {
      return site;
    }
  }
  throw InputError("{}: holds out the site '{}', where none of the study's recordings was made.",
                   row.where, excerpt(row.site));
}

void require_whole_families(const std::vector<FoldRow>& rows, const Target& names) {
  std::map<int, std::size_t> first_rows;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const std::size_t first = first_rows.emplace(rows[i].infant->group, i).first->second;
    if (names.labels[first] != names.labels[i]) {
      const FoldRow& other = rows[first];
      throw InputError(
          "{}: the infant '{}' is in the fold '{}', and at {} {} is in '{}'. A model would be "
          "tested on what it learned from. Put them in one fold.",
          rows[i].where, excerpt(rows[i].infant->infant), excerpt(rows[i].fold), other.where,
          other.infant == rows[i].infant
              ? "it"
              : fmt::format("'{}' of the same family", excerpt(other.infant->infant)),
          excerpt(other.fold));
    }
  }
}

}  // namespace

std::string to_folds_csv(const Folds& folds, const ExampleSet& examples) {
  CsvWriter csv;
  for (const char* name : {"infant", "fold", "label", "group", "held_out_site"}) {
    csv.add_text(name);
  }
  csv.end_row();
  for (const auto& [index, infant] : infants_of(examples)) {
    const int place = folds.of_infant.at(index);
    const Fold fold =
        place == Folds::kTrainingOnly ? Fold{std::string(kTrainingFold)} : folds.folds[place];
    csv.add_text(infant->infant);
    csv.add_text(fold.name);
    csv.add_text(examples.classes[infant->label]);
    csv.add_number(infant->group);
    csv.add_text(fold.site);
    csv.end_row();
  }
  return std::move(csv).finish();
}

Folds read_folds(const std::filesystem::path& path, const ExampleSet& examples,
                 const std::string& encoding) {
  const std::vector<FoldRow> rows = read_fold_rows(path, examples, encoding);
  std::vector<std::string> cells(rows.size());
  std::ranges::transform(rows, cells.begin(), &FoldRow::fold);
  const Target names = make_target("fold", cells);
  require_whole_families(rows, names);

  Folds folds{.groups_at_site = groups_by_site(examples)};
  std::vector<int> places;
  for (const std::string& name : names.classes) {
    const bool tested = label_key(name) != kTrainingFold;
    places.push_back(tested ? static_cast<int>(folds.folds.size()) : Folds::kTrainingOnly);
    if (tested) {
      folds.folds.push_back({name});
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const int place = places[*names.labels[i]];
    folds.of_infant[rows[i].infant->infant_index] = place;
    if (place != Folds::kTrainingOnly && folds.folds[place].site.empty()) {
      folds.folds[place].site = known_site(rows[i], folds);
    }
  }
  for (const auto& [index, infant] : infants_of(examples)) {
    if (!folds.of_infant.contains(index)) {
      throw InputError("{}: gives no fold for the infant '{}'. Add it, or make new folds.",
                       path.string(), excerpt(infant->infant));
    }
  }
  if (names.classes.size() < 2) {
    throw InputError("{}: all infants are in one fold. At least two are needed.", path.string());
  }
  return folds;
}

}  // namespace kinfant
