#include "system/checksummed_file.h"

#include <gtest/gtest.h>

#include "support/files.h"

namespace kinfant::system {
namespace {

// The example in FIPS 180-2.
const std::string kHashOfAbc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad";

TEST(ChecksummedFile, StartsWithItsContentsHash) {
  const TempFolder folder;
  write_checksummed_file(folder / "kept", "abc");

  EXPECT_EQ(read_text(folder / "kept"), kHashOfAbc + "abc");
  EXPECT_EQ(read_checksummed_file(folder / "kept"), "abc");
}

TEST(ChecksummedFile, GivesNothingIfAbsentCutOrChanged) {
  const TempFolder folder;
  EXPECT_FALSE(read_checksummed_file(folder / "absent"));
  for (const std::string& bytes : {std::string(), kHashOfAbc.substr(1), kHashOfAbc + "abd"}) {
    EXPECT_FALSE(read_checksummed_file(folder.write("damaged", bytes)));
  }
}

}  // namespace
}  // namespace kinfant::system
