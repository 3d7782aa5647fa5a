kinfant_library(methods
  PUBLIC kinfant::deep_learning kinfant::numeric
  PRIVATE kinfant::cleaning kinfant::kinematics kinfant::motion kinfant::system Eigen3::Eigen
  TEST kinfant::formats kinfant::simulation)
