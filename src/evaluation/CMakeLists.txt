kinfant_library(evaluation
  PUBLIC kinfant::methods kinfant::numeric kinfant::system
  PRIVATE kinfant::cleaning kinfant::kinematics Eigen3::Eigen
  TEST kinfant::formats kinfant::simulation)
