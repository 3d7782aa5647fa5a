kinfant_library(cleaning PUBLIC numeric PRIVATE motion)
