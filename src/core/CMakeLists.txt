kinfant_library(core
  PUBLIC fmt::fmt Threads::Threads
  TEST kinfant::system)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS KINFANT_VERSION="${PROJECT_VERSION}")
