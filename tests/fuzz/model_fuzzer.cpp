// Any bytes are a model or an InputError, and a model survives being written and read again. They
// are also tried under a right checksum, which the fuzzer could not find.

#include <cstdint>
#include <cstdlib>
#include <optional>

#include "formats/model_file.h"

namespace kinfant {
namespace {

std::optional<formats::ModelFile> try_to_parse(std::string_view bytes) {
  try {
    return formats::parse_model(bytes, "fuzz");
  } catch (const InputError&) {
    return std::nullopt;
  }
}

void check(std::string_view bytes) {
  if (const std::optional<formats::ModelFile> model = try_to_parse(bytes)) {
    const std::string written = formats::to_model_bytes(*model);
    if (formats::to_model_bytes(formats::parse_model(written, "written")) != written) {
      std::abort();
    }
  }
}

}  // namespace
}  // namespace kinfant

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view bytes(reinterpret_cast<const char*>(data), size);
  kinfant::check(bytes);
  kinfant::check(kinfant::formats::sealed_model(bytes));
  return 0;
}
