kinfant_library(numeric
  PUBLIC kinfant::core hwy::hwy
  PRIVATE kinfant::system Eigen3::Eigen hwy::hwy_contrib opencv_ml)

file(GLOB vectorised memd/*.cpp classifiers/subspace_s*.cpp packed_vector.cpp)
list(FILTER vectorised EXCLUDE REGEX "_test\\.cpp$")
kinfant_vector_code(${vectorised})
