#include "tracking/network/model_store.h"

#include <gtest/gtest.h>
#include <zip.h>

#include "support/errors.h"
#include "support/files.h"
#include "support/loopback_server.h"
#include "system/sha256.h"

namespace kinfant::tracking {
namespace {

using testing::IsEmpty;

std::string ok(const std::string& body) { return http_answer(200, body); }

std::string zipped(const std::string& name, const std::string& content) {
  const TempFolder folder;
  zip_t* zip = zip_open((folder / "a.zip").c_str(), ZIP_CREATE, nullptr);
  zip_file_add(zip, name.c_str(), zip_source_buffer(zip, content.data(), content.size(), 0), 0);
  zip_close(zip);
  return read_text(folder / "a.zip");
}

class ModelStore : public testing::Test {
 protected:
  WeightsFile fetch(const std::string& answer, const Progress& progress = {}) const {
    const LoopbackServer server({answer});
    ListedModel served = model;
    served.addresses = {server.address()};
    return fetch_model(served, {.folder = folder.path()}, progress);
  }

  TempFolder folder;
  ModelStoreOptions offline{.folder = folder.path(), .offline = true};
  ListedModel model{.name = "tiny", .member = "end2end.onnx", .sha256 = system::sha256("weights")};
};

TEST_F(ModelStore, DownloadsOnceAndThenNeedsNoNetwork) {
  double reported = 0;
  const std::string archive = zipped("deep/folder/end2end.onnx", "weights");
  fetch(ok(archive), [&](std::string_view, double done, double) { reported = done; });

  EXPECT_EQ(reported, archive.size());
  EXPECT_EQ(read_text(fetch_model(model, offline, {}).path), "weights");
  EXPECT_EQ(list_folder(folder.path()), std::vector<std::string>{"tiny.onnx"});
}

TEST_F(ModelStore, TakesANetworkThatIsNotInAnArchive) {
  model.member = "";
  EXPECT_EQ(read_text(fetch(ok("weights")).path), "weights");
}

TEST_F(ModelStore, KeepsNothingOfAFailedDownloadAndSaysWhatToDo) {
  const std::vector<std::pair<std::string, std::string>> failures = {
      {"HTTP/1.1 403 Forbidden\r\nContent-Length: 0\r\n\r\n", "403"},
      {ok("<html>Please log in</html>"), "not a zip archive"},
      {ok("PK"), "could not be downloaded"},
      {ok(""), "A firewall must allow 127.0.0.1"},
      {ok(zipped("end2end.onnx", "other weights")), "does not have the listed SHA-256"}};
  for (const auto& [answer, cause] : failures) {
    EXPECT_THAT([&] { fetch(answer); }, FailsWith(cause));
    EXPECT_THAT([&] { fetch(answer); }, FailsWith((folder / "tiny.onnx").string()));
    EXPECT_THAT(list_folder(folder.path()), IsEmpty());
  }
}

TEST(ListedModels, HaveAPinnedMirrorThatAnEndpointReplacesAndTheMakersAddress) {
  for (const ListedModel& model : listed_models()) {
    for (const char* hub : {"http://mirror.test/hub", "http://mirror.test/hub/"}) {
      EXPECT_THAT(
          addresses_of(model, {.hub = hub}),
          testing::ElementsAre(
              testing::MatchesRegex("http://mirror.test/hub/Tau-J/RTMPose/resolve/[0-9a-f]{40}/.*"),
              testing::StartsWith("https://download.openmmlab.com/")));
    }
    EXPECT_EQ(addresses_of(model, {}), model.addresses);
  }
}

TEST_F(ModelStore, RefusesADamagedCopyAndLeavesItAlone) {
  folder.write("tiny.onnx", "weighs");
  EXPECT_THAT([&] { (void)fetch_model(model, offline, {}); }, FailsWith("is damaged"));
  EXPECT_EQ(read_text(folder / "tiny.onnx"), "weighs");
}

TEST_F(ModelStore, FindsAUsersNetworkByPathByNameAndAsTheDefault) {
  const std::string path = folder.write("tuned.onnx", "mine");
  EXPECT_EQ(find_model(path, offline, {}).sha256, system::sha256("mine"));
  EXPECT_EQ(find_model("tuned", offline, {}).path, path);
  offline.default_model = "tuned";
  EXPECT_EQ(find_model("", offline, {}).name, "tuned");
  EXPECT_THAT([&] { (void)find_model("typo", offline, {}); }, FailsWith("rtmpose-s"));
}

}  // namespace
}  // namespace kinfant::tracking
