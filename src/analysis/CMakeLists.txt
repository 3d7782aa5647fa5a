kinfant_library(analysis
  PUBLIC kinfant::core
  PRIVATE kinfant::cleaning kinfant::formats kinfant::kinematics kinfant::loading kinfant::report
          kinfant::system nlohmann_json::nlohmann_json)
