kinfant_library(video PUBLIC core opencv_core PRIVATE opencv_imgcodecs opencv_imgproc PkgConfig::FFmpeg)
# Its loops run on every frame, and need vectorising.
set_source_files_properties(resample.cpp PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
