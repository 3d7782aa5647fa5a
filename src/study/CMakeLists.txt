kinfant_library(study
  PUBLIC kinfant::analysis kinfant::cohort kinfant::formats kinfant::loading kinfant::methods
         kinfant::ratings
  PRIVATE kinfant::cleaning kinfant::kinematics kinfant::report kinfant::system
          nlohmann_json::nlohmann_json)
