kinfant_library(motion
  PUBLIC kinfant::numeric
  TEST kinfant::cleaning)
