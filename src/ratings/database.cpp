#include "ratings/database.h"

#include <SQLiteCpp/Transaction.h>

#include "cohort/private_folder.h"
#include "core/error.h"

namespace kinfant::ratings {
namespace fs = std::filesystem;
namespace {

// docs/reference/ratings.md describes these tables.
constexpr const char* kSchema = R"(
CREATE TABLE writes (count INTEGER NOT NULL) STRICT;
INSERT INTO writes VALUES (0);
CREATE TABLE recordings (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, input_sha256 TEXT NOT NULL,
  recording TEXT NOT NULL, infant TEXT NOT NULL, subject TEXT NOT NULL, trim TEXT NOT NULL,
  upload_file TEXT NOT NULL, upload_age_days INTEGER) STRICT;
CREATE TABLE corrections (
  key TEXT PRIMARY KEY REFERENCES recordings (key) ON DELETE CASCADE,
  infant TEXT, age_days INTEGER, has_view INTEGER NOT NULL, subject_x REAL, subject_y REAL,
  rotate_deg REAL, mirror INTEGER NOT NULL, start_s REAL, end_s REAL) STRICT;
CREATE TABLE raters (rater_key TEXT PRIMARY KEY, rater TEXT NOT NULL) STRICT;
CREATE TABLE disclosures (
  key TEXT NOT NULL REFERENCES recordings (key) ON DELETE CASCADE,
  rater_key TEXT NOT NULL REFERENCES raters,
  disclosure TEXT NOT NULL CHECK (disclosure IN ('skipped', 'revealed')),
  shown_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  PRIMARY KEY (key, rater_key)) STRICT;
CREATE TABLE ratings (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL REFERENCES recordings (key) ON DELETE CASCADE,
  rater_key TEXT NOT NULL REFERENCES raters,
  is_consensus INTEGER NOT NULL, version INTEGER NOT NULL,
  saved_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ')),
  disclosure TEXT NOT NULL CHECK (disclosure IN ('blind', 'skipped', 'revealed')),
  category TEXT NOT NULL, mos_r INTEGER, gmos_r INTEGER, note TEXT NOT NULL) STRICT;
CREATE INDEX ratings_by_key ON ratings (key);
CREATE TABLE marks (
  rating INTEGER NOT NULL REFERENCES ratings ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('crying', 'pacifier', 'handling', 'fidgety')),
  start_s REAL NOT NULL, end_s REAL NOT NULL) STRICT;
CREATE INDEX marks_by_rating ON marks (rating);
CREATE TRIGGER ratings_stay BEFORE UPDATE ON ratings
  BEGIN SELECT RAISE(ABORT, 'a rating gets a new version, and is never changed'); END;
)";

// A file gains these at its first write. Until then it may lack them.
constexpr const char* kTrackSchema = R"(
CREATE TABLE IF NOT EXISTS track_edits (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  key TEXT NOT NULL REFERENCES recordings (key) ON DELETE CASCADE, rater TEXT NOT NULL,
  saved_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ'))) STRICT;
CREATE TABLE IF NOT EXISTS track_corrections (
  edit INTEGER NOT NULL REFERENCES track_edits ON DELETE CASCADE,
  kind TEXT NOT NULL CHECK (kind IN ('place', 'hide', 'swap')), joint TEXT NOT NULL,
  frame INTEGER NOT NULL, last_frame INTEGER, x REAL, y REAL) STRICT;
CREATE INDEX IF NOT EXISTS track_corrections_by_edit ON track_corrections (edit);
)";

/// Longer than `batch` takes to register the largest cohort.
constexpr int kPatienceMs = 60'000;

fs::path file_of(const fs::path& study) { return cohort::private_folder(study) / "ratings.sqlite"; }

/// Even a reader may write, as it must undo what a killed writer left. SQLite opens a file that
/// cannot be written for reading alone.
void with_connection(const fs::path& file, int flags, const DatabaseWork& work) {
  try {
    SQLite::Database database(fs::absolute(file).string(), SQLite::OPEN_READWRITE | flags,
                              kPatienceMs);
    // The default journal is gone after each write, and unlike a write-ahead log it works on a
    // network's disk. EXTRA makes its removal, which is the commit, outlast a power cut.
    database.exec(
        "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA synchronous = EXTRA");
    work(database);
  } catch (const SQLite::Exception& error) {
    throw input_error(
        "{}: cannot be used: {}. Check the permissions and the free space. If it is damaged, "
        "restore it from a backup, since ratings cannot be made again.",
        file.string(), error.what());
  }
}

/// False for a file whose first write was cut off.
bool has_tables(SQLite::Database& database) {
  const int format = database.execAndGet("PRAGMA user_version").getInt();
  if (format > kRatingsFormat) {
    throw input_error(
        "{}: the ratings have format {}, and this Kinfant reads up to {}. Use a newer Kinfant.",
        database.getFilename(), format, kRatingsFormat);
  }
  return format > 0;
}

}  // namespace

void read_database(const fs::path& study, const DatabaseWork& work) {
  if (!fs::exists(file_of(study))) {
    return;
  }
  with_connection(file_of(study), 0, [&work](SQLite::Database& database) {
    const SQLite::Transaction transaction(database);
    if (has_tables(database)) {
      work(database);
    }
  });
}

void write_database(const fs::path& study, const DatabaseWork& work) {
  cohort::make_private_folder(study, cohort::private_folder(study));
  with_connection(file_of(study), SQLite::OPEN_CREATE, [&](SQLite::Database& database) {
    cohort::protect_private_path(study,
                                 file_of(study));  // SQLite gives no group the right to write.
    SQLite::Transaction transaction(database, SQLite::TransactionBehavior::IMMEDIATE);
    if (!has_tables(database)) {
      database.exec(fmt::format("{} PRAGMA user_version = {}", kSchema, kRatingsFormat));
    }
    database.exec(kTrackSchema);
    work(database);
    database.exec("UPDATE writes SET count = count + 1");
    transaction.commit();
  });
}

void compact_database(const fs::path& study) {
  with_connection(file_of(study), 0, [](SQLite::Database& database) { database.exec("VACUUM"); });
}

}  // namespace kinfant::ratings
