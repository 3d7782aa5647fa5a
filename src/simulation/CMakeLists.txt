kinfant_library(simulation
  PUBLIC kinfant::core opencv_core
  PRIVATE kinfant::formats kinfant::system kinfant::video opencv_imgproc
  TEST kinfant::numeric opencv_video)
# Shading is mostly sums of three-element vectors, which -O2 leaves as loops, and square roots,
# which stay out of line while they may set errno.
target_compile_options(simulation PRIVATE $<$<CONFIG:Release>:-O3> -fno-math-errno)
