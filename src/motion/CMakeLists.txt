kinfant_library(motion PUBLIC numeric TEST cleaning)
