kinfant_library(video PUBLIC core opencv_core PRIVATE numeric opencv_imgcodecs opencv_imgproc PkgConfig::FFmpeg)
set_source_files_properties(read_image.cpp PROPERTIES
  COMPILE_DEFINITIONS KINFANT_OPENCV_IMGCODECS="$<TARGET_SONAME_FILE_NAME:opencv_imgcodecs>")
