kinfant_library(screening
  PUBLIC kinfant::methods
  PRIVATE kinfant::evaluation kinfant::formats kinfant::numeric kinfant::system)
