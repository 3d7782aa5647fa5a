#include "study/withdrawals.h"

#include <algorithm>
#include <random>

#include "cohort/id_spellings.h"
#include "cohort/loose_key.h"
#include "core/error.h"
#include "core/file_names.h"
#include "formats/json_file.h"
#include "system/sha256.h"

namespace kinfant::study {

Withdrawals::Withdrawals(const std::filesystem::path& study) : file_(study / kWithdrawalsFileName) {
  if (!std::filesystem::exists(file_)) {
    std::random_device random;
    salt_ = fmt::format("{:08x}{:08x}{:08x}{:08x}", random(), random(), random(), random());
    return;
  }
  try {
    const nlohmann::json file = formats::read_json_file(file_);
    file.at("salt").get_to(salt_);
    file.at("infants").get_to(infants_);
    file.at("contents").get_to(contents_);
  } catch (const nlohmann::json::exception&) {
    throw input_error(
        "{}: is damaged. Restore it from a backup, or delete it once the sheet lists no withdrawn "
        "infant.",
        file_.string());
  }
}

bool Withdrawals::has_infant(std::string_view infant) const {
  return !infants_.empty() &&
         std::ranges::any_of(cohort::id_spellings(infant),
                             [this](const auto& id) { return infants_.contains(salted(id)); });
}

bool Withdrawals::has_content(std::string_view input_sha256) const {
  return contents_.contains(salted(input_sha256));
}

void Withdrawals::add(std::string_view infant, const std::set<std::string>& input_sha256s) {
  if (!has_infant(infant)) {
    infants_.insert(salted(cohort::loose_key(infant)));
  }
  for (const std::string& content : input_sha256s) {
    contents_.insert(salted(content));
  }
  formats::write_json_file(file_,
                           {{"salt", salt_}, {"infants", infants_}, {"contents", contents_}});
}

std::string Withdrawals::salted(std::string_view text) const {
  return system::sha256(salt_ + std::string(text));
}

}  // namespace kinfant::study
