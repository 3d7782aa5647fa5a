#include "formats/model_file.h"

#include "formats/array_file.h"
#include "formats/model_card_json.h"

namespace kinfant::formats {
namespace {

using Json = nlohmann::json;

constexpr ArrayFileKind kModelKind = {"model", kModelFormat, "kinfant train"};

}  // namespace

std::string sealed_model(std::string_view body) { return sealed(kModelKind, body); }

std::string to_model_bytes(const ModelFile& model) {
  Json header = {{"card", card_to_json(model.card)}};
  if (model.same_answer) {
    header["same_answer"] = *model.same_answer;
  }
  return to_array_file(kModelKind, std::move(header), model.arrays);
}

ModelFile parse_model(std::string_view bytes, std::string_view name) {
  ModelFile model;
  parse_array_file(kModelKind, bytes, name, [&model](const Json& header, NamedArrays arrays) {
    model = {.card = card_from_json(header.at("card")), .arrays = std::move(arrays)};
    if (header.contains("same_answer")) {
      const int last = static_cast<int>(model.card.classes.size()) - 1;
      model.same_answer = whole_number(header.at("same_answer"), 0, last);
    }
  });
  return model;
}

bool is_model_file(const std::filesystem::path& path) { return is_array_file(kModelKind, path); }

}  // namespace kinfant::formats
