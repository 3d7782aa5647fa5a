#include "study/content_hashes.h"

#include <thread>

#include "support/errors.h"
#include "support/files.h"
#include "system/sha256.h"

namespace kinfant::study {
namespace {

namespace fs = std::filesystem;

TEST(ContentHashes, TrustsAStampUntilTheFileChangesEvenWithTheSameSizeAndDate) {
  const TempFolder folder;
  const std::string start(5000, 'a');
  const fs::path kept = folder.write("kept", start + "old");
  const fs::path replaced = folder.write("replaced", start + "old");
  const auto modified = fs::last_write_time(replaced);
  const auto settle = [](const fs::path& path) {
    while (hash_input(path, {}).stamp.empty()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    return hash_input(path, {}).stamp;
  };
  const KnownHashes known = {{settle(kept), "remembered"}, {settle(replaced), "remembered"}};

  folder.write("replaced", start + "new");
  fs::last_write_time(replaced, modified);
  settle(replaced);

  EXPECT_EQ(hash_input(kept, known).sha256, "remembered");
  EXPECT_EQ(hash_input(replaced, known).sha256, system::sha256(start + "new"));
}

}  // namespace
}  // namespace kinfant::study
