kinfant_library(drawing
  PUBLIC kinfant::video
  PRIVATE kinfant::numeric opencv_imgproc)
