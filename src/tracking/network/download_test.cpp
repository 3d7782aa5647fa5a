// Every address here is on loopback, and no test knows the list of models.

#include "tracking/network/download.h"

#include <gmock/gmock.h>

#include <regex>

#include "commands/command_checks.h"
#include "core/error.h"
#include "core/version.h"
#include "support/errors.h"
#include "support/loopback_server.h"
#include "tracking/network/http_get.h"

namespace kinfant::tracking {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

constexpr std::string_view kFile = "0123456789";

std::string whole() { return http_answer(200, kFile); }

/// Promises the file from `start` on, and breaks off at `end`.
std::string piece(std::size_t start, std::size_t end) {
  return http_answer(start > 0 ? 206 : 200, kFile.substr(start, end - start),
                     start > 0 ? fmt::format("Content-Range: bytes {}-9/10\r\n", start) : "",
                     kFile.size() - end);
}

std::string redirect(const std::string& address) {
  return http_answer(302, "Found", "Location: " + address + "\r\n");
}

class Download : public testing::Test {
 protected:
  ~Download() override {
    for (const auto& [name, value] : variables_) {
      setenv(name.c_str(), value.c_str(), 1);
    }
  }

  std::string get(const std::vector<std::string>& addresses) {
    const auto unpack = [](const std::string& arrived) {
      return arrived == kFile ? arrived : throw input_error("wrong bytes");
    };
    return download({"tiny", addresses, unpack, [this](double s) { waits_s.push_back(s); }}, {});
  }

  /// For this test alone.
  void set_variable(const std::string& name, const std::string& value) {
    const char* earlier = std::getenv(name.c_str());
    variables_.try_emplace(name, earlier == nullptr ? "" : earlier);
    setenv(name.c_str(), value.c_str(), 1);
  }

  void name_no_certificates() {
    for (const char* name : {"SSL_CERT_FILE", "CURL_CA_BUNDLE", "REQUESTS_CA_BUNDLE"}) {
      set_variable(name, "");
    }
  }

  std::vector<double> waits_s;

 private:
  std::map<std::string, std::string> variables_;
};

TEST_F(Download, SaysWhoItIsAndAsksNoOtherHostWithoutNeed) {
  const LoopbackServer first({whole()});
  const LoopbackServer second({whole()});

  EXPECT_EQ(get({first.address(), second.address()}), kFile);

  EXPECT_THAT(first.requests(),
              ElementsAre(AllOf(HasSubstr(fmt::format("User-Agent: kinfant/{}\r\n", version())),
                                Not(HasSubstr("Range")))));
  EXPECT_THAT(second.requests(), IsEmpty());
}

TEST_F(Download, ResumesThroughAFreshRedirectForAsLongAsItGains) {
  std::vector<std::string> pieces;
  pieces.reserve(kFile.size());
  for (std::size_t start = 0; start < kFile.size(); ++start) {
    pieces.push_back(piece(start, start + 1));
  }
  const LoopbackServer storage(pieces);
  const LoopbackServer hub({redirect(storage.address())});

  EXPECT_EQ(get({hub.address()}), kFile);

  EXPECT_THAT(hub.requests(), SizeIs(10));
  EXPECT_THAT(storage.requests().at(7), HasSubstr("Range: bytes=7-\r\n"));
  EXPECT_THAT(waits_s, IsEmpty());
}

TEST_F(Download, StartsAnewWhereResumingFailsOrGivesAWrongFile) {
  for (const std::vector<std::string>& answers :
       {std::vector{piece(0, 4), whole()}, std::vector{piece(0, 4), http_answer(416), whole()},
        std::vector{http_answer(200, "<htm", "", 6), piece(4, 10), whole()}}) {
    const LoopbackServer server(answers);
    EXPECT_EQ(get({server.address()}), kFile);
    EXPECT_THAT(server.requests(),
                ElementsAre(testing::_, HasSubstr("Range"), Not(HasSubstr("Range"))));
  }
}

TEST_F(Download, KeepsWhatItHasThroughAnErrorPage) {
  const LoopbackServer server({piece(0, 4), http_answer(503, "Busy"), "", piece(4, 10)});
  EXPECT_EQ(get({server.address()}), kFile);
  EXPECT_THAT(waits_s, ElementsAre(1, 2));
}

TEST_F(Download, WaitsAsLongAsTheServerAsks) {
  const LoopbackServer server({http_answer(429, "", "Retry-After: 7\r\n"),
                               http_answer(429, "", "ratelimit: \"resolvers\";r=0;t=255\r\n"),
                               http_answer(503, "", "RateLimit: \"resolvers\";r=9;t=200\r\n"),
                               whole()});
  EXPECT_EQ(get({server.address()}), kFile);
  EXPECT_THAT(waits_s, ElementsAre(7, 255, 4));
}

TEST_F(Download, TurnsToTheNextAddressRatherThanWaitLongOrAskInVain) {
  for (const std::string& answer :
       {http_answer(429, "", "Retry-After: 60\r\n"), http_answer(404), http_answer(403),
        http_answer(200, "<html>Please log in</html>")}) {
    const LoopbackServer first({answer});
    const LoopbackServer second({whole()});
    EXPECT_EQ(get({first.address(), second.address()}), kFile);
    EXPECT_THAT(first.requests(), SizeIs(1));
  }
  EXPECT_THAT(waits_s, IsEmpty());
}

TEST_F(Download, ComesBackToAHostThatAskedForTime) {
  const LoopbackServer first({http_answer(429, "", "Retry-After: 60\r\n"), whole()});
  const LoopbackServer second({http_answer(500)});
  EXPECT_EQ(get({first.address(), second.address()}), kFile);
  EXPECT_THAT(waits_s, ElementsAre(1, 2, 4, 53));
}

TEST_F(Download, GivesUpWithEachHostsCauseAndNoPassword) {
  const LoopbackServer blocked({http_answer(403)});
  const LoopbackServer hub({redirect(blocked.address("localhost"))});
  const LoopbackServer limited({http_answer(429, "", "Retry-After: 3600\r\n")});
  const LoopbackServer broken({http_answer(502)});
  const auto fails = [&] {
    get({hub.address("me:secret@127.0.0.1"), limited.address(), broken.address()});
  };

  EXPECT_THAT(
      fails, testing::ThrowsMessage<InputError>(
                 AllOf(HasSubstr("127.0.0.1: it redirects to localhost"), HasSubstr("403"),
                       HasSubstr("a wait of 3600 s"), HasSubstr("502"), Not(HasSubstr("secret")))));
  EXPECT_THAT(waits_s, ElementsAre(1, 2, 4));
}

TEST_F(Download, SaysThatItIsTheProxyThatRefuses) {
  const LoopbackServer host({whole()});
  const LoopbackServer proxy({http_answer(403)});
  set_variable("no_proxy", "none.test");
  set_variable("https_proxy", proxy.address());
  EXPECT_THAT([&] { get({"https" + host.address().substr(4)}); }, FailsWith("the proxy refuses"));
  EXPECT_THAT(proxy.requests(), ElementsAre(testing::StartsWith("CONNECT 127.0.0.1:")));
}

TEST_F(Download, EndsThoughAServerAlwaysBreaksOffAtOnePlace) {
  const LoopbackServer server({piece(0, 4)});
  EXPECT_THAT([&] { get({server.address()}); }, FailsWith("127.0.0.1"));
  EXPECT_THAT(server.requests(), SizeIs(9));
}

TEST_F(Download, TrustsTheSystemsBundleUnlessAnotherIsNamed) {
  const TempFolder folder;
  const std::string absent = folder / "absent.pem";
  const std::string system = folder.write("system.pem", "x");
  const std::vector<std::string_view> bundles = {absent, system};
  name_no_certificates();
  EXPECT_EQ(certificate_bundle(bundles), system);
  EXPECT_EQ(certificate_bundle({}), "");
  set_variable("REQUESTS_CA_BUNDLE", "named.pem");
  EXPECT_EQ(certificate_bundle(bundles), "named.pem");
}

TEST_F(Download, RefusesAnUnknownCertificateAtOnceAndAcceptsANamedOne) {
  const TempFolder folder;
  folder.write("file", kFile);
  const Arguments there = {"env", "-C", folder.path()};
  ASSERT_TRUE(
      succeeded(run(there + Arguments{"openssl", "req", "-x509", "-newkey", "ed25519", "-noenc",
                                      "-keyout", "key.pem", "-out", "cert.pem", "-subj", "/CN=test",
                                      "-addext", "subjectAltName=IP:127.0.0.1"})));
  const Process server(
      there +
      Arguments{"sh", "-c",
                "exec openssl s_server -accept 127.0.0.1:0 -WWW -key key.pem -cert cert.pem >&2"});
  std::string told;
  std::smatch place;
  ASSERT_TRUE(wait_until([&] {
    told = server.err();
    return std::regex_search(told, place, std::regex(R"(ACCEPT (127\.0\.0\.1:\d+)\n)"));
  }));
  const std::string address = fmt::format("https://{}/file", place.str(1));
  set_variable("no_proxy", "*");
  name_no_certificates();

  EXPECT_THAT([&] { get({address}); }, FailsWith("certificate"));
  set_variable("SSL_CERT_FILE", folder / "cert.pem");
  EXPECT_EQ(get({address}), kFile);
  EXPECT_THAT(waits_s, IsEmpty());
}

}  // namespace
}  // namespace kinfant::tracking
