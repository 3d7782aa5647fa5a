kinfant_library(simulation PUBLIC core opencv_core PRIVATE opencv_imgproc)
# Nothing here reads errno, and setting it keeps square roots out of line.
target_compile_options(simulation PRIVATE -fno-math-errno)
