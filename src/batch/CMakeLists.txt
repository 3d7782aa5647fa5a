kinfant_library(batch
  PUBLIC kinfant::analysis kinfant::cohort kinfant::loading kinfant::ratings kinfant::study
  PRIVATE kinfant::norms kinfant::formats kinfant::system nlohmann_json::nlohmann_json)
