kinfant_library(cohort
  PUBLIC kinfant::formats
  PRIVATE kinfant::system nlohmann_json::nlohmann_json)
