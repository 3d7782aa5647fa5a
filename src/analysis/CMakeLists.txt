kinfant_library(analysis
  PUBLIC kinfant::loading
  PRIVATE kinfant::cleaning kinfant::drawing kinfant::formats kinfant::kinematics kinfant::norms
          kinfant::report
          kinfant::system nlohmann_json::nlohmann_json)
