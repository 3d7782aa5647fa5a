kinfant_library(video PUBLIC core opencv_core PRIVATE opencv_imgcodecs opencv_imgproc PkgConfig::FFmpeg)
