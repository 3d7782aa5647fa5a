# Writes the text file INPUT to the header OUTPUT as the constant SYMBOL.

file(READ ${INPUT} text)
file(WRITE ${OUTPUT} "#pragma once
#include <string_view>
namespace kinfant::embedded {
using namespace std::string_view_literals;
inline constexpr std::string_view ${SYMBOL} = R\"kinfant(${text})kinfant\"sv;  // NOLINT
}
")
