kinfant_library(pipeline PUBLIC core PRIVATE formats simulation video)
