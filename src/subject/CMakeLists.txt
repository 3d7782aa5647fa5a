kinfant_library(subject
  PUBLIC kinfant::core
  PRIVATE kinfant::numeric
  TEST kinfant::formats kinfant::simulation kinfant::tracking pose_samples)
