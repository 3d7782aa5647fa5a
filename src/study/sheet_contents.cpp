#include "study/sheet_contents.h"

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "study/duplicates.h"
#include "study/withdrawals.h"
#include "system/parallel_map.h"

namespace kinfant::study {
namespace {

using Effect = cohort::Problem::Effect;

std::string place_of(const cohort::CohortRow& row) {
  return row.number > 0 ? fmt::format("row {}", row.number) : row.file;
}

cohort::Problem file_problem(Effect effect, const cohort::CohortRow& row,
                             const cohort::CohortSheet& sheet, const std::string& message) {
  return {effect, row.number, sheet.file_column,
          row.number > 0 ? message : fmt::format("{} {}", row.file, message)};
}

struct HashedInput {
  ContentHash hash;
  std::string failure;  // Why the file cannot be read.
};

HashedInput try_to_hash(const std::filesystem::path& input, const KnownHashes& known) {
  try {
    return {.hash = hash_input(input, known)};
  } catch (const InputError& error) {
    return {.failure = error.what()};
  }
}

}  // namespace

bool is_absent(const std::filesystem::path& input) {
  std::error_code unreachable;
  return !exists(input, unreachable);
}

SheetContents read_contents(cohort::CohortSheet sheet, const std::filesystem::path& study,
                            const RecallContent& recall, int threads, const Progress& progress) {
  const KnownHashes known = read_known_hashes(study);
  const Withdrawals withdrawals(study);
  const auto is_withdrawn = [&](const cohort::CohortRow& row) {
    return withdrawals.has_infant(row.number > 0 ? row.recording.infant : row.typed_id);
  };
  std::vector<cohort::CohortRow> rows = std::exchange(sheet.rows, {});
  const auto hash_row = [&](int i) {
    const cohort::CohortRow& row = rows[i];
    return row.input.empty() || is_withdrawn(row) ? HashedInput() : try_to_hash(row.input, known);
  };
  const std::vector<HashedInput> inputs = system::parallel_map(
      static_cast<int>(rows.size()), threads, "Checking the files", progress, hash_row);
  KnownHashes hashes;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    cohort::CohortRow& row = rows[i];
    auto [hash, failure] = inputs[i];
    if (!failure.empty() && is_absent(row.input)) {
      try {
        hash.sha256 = recall(row);
      } catch (const InputError& error) {
        failure = error.what();
      }
    }
    if (!failure.empty() && hash.sha256.empty()) {
      row.problems.push_back({Effect::kFailsRow, row.number, sheet.file_column, failure});
    }
    if (is_withdrawn(row) || withdrawals.has_content(hash.sha256)) {
      sheet.problems.push_back(
          file_problem(Effect::kWarning, row, sheet, "is of a withdrawn infant, and is left out."));
      continue;
    }
    if (!hash.stamp.empty()) {
      hashes[hash.stamp] = hash.sha256;
    }
    row.recording.input_sha256 = hash.sha256;
    sheet.rows.push_back(std::move(row));
  }
  return {std::move(sheet), std::move(hashes)};
}

cohort::CohortSheet flag_duplicates(cohort::CohortSheet sheet) {
  std::vector<std::string> hashes(sheet.rows.size());
  std::ranges::transform(sheet.rows, hashes.begin(),
                         [](const cohort::CohortRow& row) { return row.recording.input_sha256; });
  const auto earlier = find_duplicates(
      hashes, [&](std::size_t row) { return listed_selection(sheet.rows[row].options); },
      std::greater());
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    if (const std::optional<std::size_t> other = earlier[i]) {
      cohort::CohortRow& row = sheet.rows[i];
      const cohort::CohortRow& first = sheet.rows[*other];
      const bool same_infant = first.recording.infant == row.recording.infant;
      row.problems.push_back(file_problem(
          Effect::kWarning, row, sheet,
          fmt::format("is a duplicate, with the same content as {}{}", place_of(first),
                      same_infant ? ". Remove one, or it counts twice."
                                  : ", which is another infant's. Training would leak and is "
                                    "refused until one is corrected or removed.")));
    }
  }
  return sheet;
}

}  // namespace kinfant::study
