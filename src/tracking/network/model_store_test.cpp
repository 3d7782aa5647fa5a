#include "tracking/network/model_store.h"

#include <arpa/inet.h>
#include <gtest/gtest.h>
#include <sys/socket.h>
#include <unistd.h>
#include <zip.h>

#include <thread>

#include "core/sha256.h"
#include "support/errors.h"
#include "support/files.h"

namespace kinfant {
namespace {

using testing::IsEmpty;

/// Gives one answer to one request, on the loopback address.
class OneShotServer {
 public:
  explicit OneShotServer(const std::string& answer) {
    sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    auto* generic = reinterpret_cast<sockaddr*>(&address);
    EXPECT_EQ(bind(socket_, generic, size), 0);
    listen(socket_, 1);
    getsockname(socket_, generic, &size);
    hub = fmt::format("http://127.0.0.1:{}", ntohs(address.sin_port));
    thread_ = std::thread([this, answer] {
      if (const int client = accept(socket_, nullptr, nullptr); client >= 0) {
        std::array<char, 4096> request{};
        EXPECT_GT(read(client, request.data(), request.size()), 0);
        EXPECT_EQ(write(client, answer.data(), answer.size()), answer.size());
        close(client);
      }
    });
  }

  ~OneShotServer() {
    shutdown(socket_, SHUT_RDWR);
    thread_.join();
    close(socket_);
  }

  std::string hub;

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
  std::thread thread_;
};

std::string ok(const std::string& body, std::size_t extra_length = 0) {
  return fmt::format("HTTP/1.1 200 OK\r\nContent-Length: {}\r\n\r\n{}", body.size() + extra_length,
                     body);
}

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
    const OneShotServer server(answer);
    return fetch_model(model, {.folder = folder.path(), .hub = server.hub}, progress);
  }

  TempFolder folder;
  ModelStoreOptions offline{.folder = folder.path(), .offline = true};
  ListedModel model{.name = "tiny",
                    .address = "https://huggingface.co/tiny.zip",
                    .member = "end2end.onnx",
                    .sha256 = sha256("weights")};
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
      {ok("PK", 1000), "could not be downloaded"},
      {ok(zipped("end2end.onnx", "other weights")), "does not have the listed SHA-256"}};
  for (const auto& [answer, cause] : failures) {
    EXPECT_THAT([&] { fetch(answer); }, FailsWith(cause));
    EXPECT_THAT([&] { fetch(answer); }, FailsWith((folder / "tiny.onnx").string()));
    EXPECT_THAT(list_folder(folder.path()), IsEmpty());
  }
}

TEST_F(ModelStore, RefusesADamagedCopyAndLeavesItAlone) {
  folder.write("tiny.onnx", "weighs");
  EXPECT_THAT([&] { (void)fetch_model(model, offline, {}); }, FailsWith("is damaged"));
  EXPECT_EQ(read_text(folder / "tiny.onnx"), "weighs");
}

TEST_F(ModelStore, FindsAUsersNetworkByPathByNameAndAsTheDefault) {
  const std::string path = folder.write("tuned.onnx", "mine");
  EXPECT_EQ(find_model(path, offline, {}).sha256, sha256("mine"));
  EXPECT_EQ(find_model("tuned", offline, {}).path, path);
  offline.default_model = "tuned";
  EXPECT_EQ(find_model("", offline, {}).name, "tuned");
  EXPECT_THAT([&] { (void)find_model("typo", offline, {}); }, FailsWith("rtmpose-s"));
}

}  // namespace
}  // namespace kinfant
