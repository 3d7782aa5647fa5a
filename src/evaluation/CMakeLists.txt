kinfant_library(evaluation PUBLIC core methods numeric PRIVATE cleaning kinematics)
