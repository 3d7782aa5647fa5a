kinfant_library(numeric PUBLIC core PRIVATE Eigen3::Eigen)
