kinfant_library(experiment
  PUBLIC kinfant::evaluation kinfant::formats kinfant::methods kinfant::study
  PRIVATE kinfant::cohort kinfant::numeric kinfant::report kinfant::screening kinfant::system
          nlohmann_json::nlohmann_json)
