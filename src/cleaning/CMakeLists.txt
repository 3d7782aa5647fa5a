kinfant_library(cleaning
  PUBLIC kinfant::motion kinfant::numeric)
