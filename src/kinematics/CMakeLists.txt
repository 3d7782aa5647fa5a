kinfant_library(kinematics PUBLIC core PRIVATE motion TEST cleaning formats)
