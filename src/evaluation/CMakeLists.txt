kinfant_library(evaluation PUBLIC core methods numeric PRIVATE cleaning kinematics Eigen3::Eigen
                TEST formats simulation)
