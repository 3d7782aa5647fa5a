#include "study/sheet_contents.h"

#include <map>

#include "core/error.h"
#include "core/worker_pool.h"
#include "study/withdrawals.h"

namespace kinfant {
namespace {

using Effect = Problem::Effect;

std::string place_of(const CohortRow& row) {
  return row.number > 0 ? fmt::format("row {}", row.number) : row.file;
}

Problem file_problem(Effect effect, const CohortRow& row, const CohortSheet& sheet,
                     const std::string& message) {
  return {effect, row.number, sheet.file_column,
          row.number > 0 ? message : fmt::format("{} {}", row.file, message)};
}

}  // namespace

SheetContents read_contents(CohortSheet sheet, const std::filesystem::path& study, int threads,
                            const Progress& progress) {
  const KnownHashes known = read_known_hashes(study);
  const Withdrawals withdrawals(study);
  const auto is_withdrawn = [&](const CohortRow& row) {
    return withdrawals.has_infant(row.number > 0 ? row.recording.infant : row.typed_id);
  };
  std::vector<CohortRow> rows = std::exchange(sheet.rows, {});
  WorkerPool pool(threads);
  std::deque<std::future<ContentHash>> pending;
  KnownHashes hashes;
  for (std::size_t next = 0, done = 0; done < rows.size(); ++done) {
    report_progress(progress, "Checking the files", static_cast<double>(done),
                    static_cast<double>(rows.size()));
    for (; next < rows.size() && std::ssize(pending) < 2 * threads; ++next) {
      pending.push_back(
          pool.submit([&known, input = is_withdrawn(rows[next]) ? "" : rows[next].input] {
            return input.empty() ? ContentHash() : hash_input(input, known);
          }));
    }
    CohortRow& row = rows[done];
    ContentHash hash;
    try {
      hash = pending.front().get();
    } catch (const InputError& error) {
      row.problems.push_back({Effect::kFailsRow, row.number, sheet.file_column, error.what()});
    }
    pending.pop_front();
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

CohortSheet flag_duplicates(CohortSheet sheet) {
  std::map<std::string, const CohortRow*> first_with;
  for (CohortRow& row : sheet.rows) {
    const CohortRow* first = first_with.try_emplace(row.recording.input_sha256, &row).first->second;
    const bool same_infant = first->recording.infant == row.recording.infant;
    if (first != &row && !row.recording.input_sha256.empty() &&
        (!same_infant || first->options == row.options)) {
      row.problems.push_back(file_problem(
          Effect::kWarning, row, sheet,
          fmt::format("is a duplicate, with the same content as {}{}", place_of(*first),
                      same_infant ? ". Remove one, or it counts twice."
                                  : ", which is another infant's. Training would leak and is "
                                    "refused until one is corrected or removed.")));
    }
  }
  return sheet;
}

}  // namespace kinfant
