kinfant_library(video
  PUBLIC kinfant::core opencv_core
  PRIVATE kinfant::numeric kinfant::system opencv_imgproc PkgConfig::FFmpeg)
add_dependencies(video image_module)
