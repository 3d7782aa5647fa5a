kinfant_library(norms
  PUBLIC kinfant::numeric
  PRIVATE kinfant::formats kinfant::kinematics kinfant::system Eigen3::Eigen
          nlohmann_json::nlohmann_json)
