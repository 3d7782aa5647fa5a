kinfant_library(methods PUBLIC core numeric PRIVATE cleaning kinematics motion Eigen3::Eigen
                TEST formats simulation)
