kinfant_library(cleaning
  PUBLIC kinfant::motion kinfant::numeric
  PRIVATE kinfant::subject)
