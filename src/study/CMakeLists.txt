kinfant_library(study
  PUBLIC kinfant::cohort kinfant::formats kinfant::loading kinfant::methods kinfant::ratings
  PRIVATE kinfant::analysis kinfant::cleaning kinfant::kinematics kinfant::report kinfant::system
          nlohmann_json::nlohmann_json)
