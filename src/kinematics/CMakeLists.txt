kinfant_library(kinematics
  PUBLIC kinfant::motion
  PRIVATE kinfant::numeric
  TEST kinfant::cleaning kinfant::formats kinfant::simulation)
set_source_files_properties(kinematics_test.cpp PROPERTIES
  COMPILE_DEFINITIONS KINFANT_MEASURES_MANUAL="${PROJECT_SOURCE_DIR}/docs/reference/measures.md")
