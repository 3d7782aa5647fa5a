#include "system/shared_library.h"

#include "support/errors.h"

namespace kinfant::system {
namespace {

using RealFunction = double (*)(double);

TEST(SharedLibrary, GivesAFunctionByItsName) {
  EXPECT_EQ(SharedLibrary("libm.so.6").function<RealFunction>("sqrt")(9), 3);
}

TEST(SharedLibrary, NamesWhatIsMissing) {
  EXPECT_THAT([] { return SharedLibrary("libabsent.so.1"); }, FailsWith("libabsent.so.1"));
  EXPECT_THAT([] { return SharedLibrary("libm.so.6").function<RealFunction>("absent"); },
              FailsWith("undefined symbol: absent"));
}

}  // namespace
}  // namespace kinfant::system
