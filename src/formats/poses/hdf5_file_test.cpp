#include "formats/poses/hdf5_file.h"

#include <highfive/H5File.hpp>

#include "support/errors.h"
#include "support/files.h"

namespace kinfant::formats {
namespace {

class Hdf5FileTest : public testing::Test {
 protected:
  Hdf5FileTest() {
    HighFive::File(other, HighFive::File::Truncate).createDataSet("group/data", std::vector{1.0});
  }

  /// Makes a dataset "data" of `count` numbers, stored as `set_up` says.
  template <typename SetUp>
  void create(std::size_t count, SetUp set_up) {
    const HighFive::File file(path, HighFive::File::Truncate);
    const HighFive::DataSpace space(count);
    const hid_t properties = H5Pcreate(H5P_DATASET_CREATE);
    ASSERT_GE(set_up(properties, space.getId()), 0);
    ASSERT_GE(H5Dclose(H5Dcreate2(file.getId(), "data", H5T_NATIVE_DOUBLE, space.getId(),
                                  H5P_DEFAULT, properties, H5P_DEFAULT)),
              0);
    H5Pclose(properties);
  }

  [[nodiscard]] auto reading(const char* name) const {
    return [this, name] { return Hdf5File(path).numbers(name); };
  }

  const TempFolder folder;
  const std::string path = folder / "poses.h5";
  const std::string other = folder / "other.h5";
};

TEST_F(Hdf5FileTest, FollowsNoLinkToAnotherFile) {
  HighFive::File(path, HighFive::File::Truncate).createExternalLink("group", other, "group");
  EXPECT_EQ(Hdf5File(other).numbers("group/data").values, std::vector{1.0});
  EXPECT_THAT(reading("group/data"), FailsWith("is not in the file"));
}

TEST_F(Hdf5FileTest, ReadsNoDataThatIsStoredInAnotherFile) {
  create(1,
         [&](hid_t properties, hid_t) { return H5Pset_external(properties, other.c_str(), 0, 8); });
  EXPECT_THAT(reading("data"), FailsWith("stored in other files"));
  create(1, [&](hid_t properties, hid_t space) {
    return H5Pset_virtual(properties, space, other.c_str(), "group/data", space);
  });
  EXPECT_THAT(reading("data"), FailsWith("stored in other files"));
}

TEST_F(Hdf5FileTest, RefusesAHugeArrayInASmallFile) {
  const hsize_t chunk = 100;
  create(1ULL << 40, [&](hid_t properties, hid_t) { return H5Pset_chunk(properties, 1, &chunk); });
  EXPECT_THAT(reading("data"), FailsWith("which is the limit"));
}

}  // namespace
}  // namespace kinfant::formats
