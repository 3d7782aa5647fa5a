#include "cohort/loose_key.h"

#include "cohort/label.h"
#include "formats/encoding.h"

namespace kinfant::cohort {

std::string loose_key(std::string_view text) {
  const std::string key = label_key(formats::to_nfkc(text));
  const std::size_t last = key.find_last_not_of('.');
  return last == std::string::npos ? key : key.substr(0, last + 1);
}

}  // namespace kinfant::cohort
