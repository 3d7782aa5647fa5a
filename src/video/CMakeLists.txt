kinfant_library(video
  PUBLIC kinfant::core opencv_core
  PRIVATE kinfant::numeric kinfant::system opencv_imgproc PkgConfig::FFmpeg)
add_dependencies(video image_module)
kinfant_vector_code(sample_rows.cpp)
set_property(SOURCE sample_rows.cpp APPEND PROPERTY COMPILE_OPTIONS -ffp-contract=off)
set_source_files_properties(picture.cpp PROPERTIES COMPILE_OPTIONS -O3)
