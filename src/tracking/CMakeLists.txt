kinfant_library(tracking
  PUBLIC core video
  PRIVATE numeric networks hwy::hwy opencv_imgproc opencv_video OnnxRuntime CURL::libcurl PkgConfig::Zip
          nlohmann_json::nlohmann_json
  TEST cleaning kinematics simulation)
kinfant_embed(tracking network/models.json kModelList)
set_source_files_properties(flow/optical_flow.cpp PROPERTIES
  COMPILE_DEFINITIONS KINFANT_OPENCV_VIDEO="$<TARGET_SONAME_FILE_NAME:opencv_video>")

# Built as the vector code of src/numeric is.
get_source_file_property(vector_sets ${PROJECT_SOURCE_DIR}/src/numeric/packed_vector.cpp
  TARGET_DIRECTORY numeric COMPILE_DEFINITIONS)
set_source_files_properties(parts/distance_transform.cpp parts/filter_responses.cpp parts/hog.cpp
  PROPERTIES COMPILE_OPTIONS -O3 COMPILE_DEFINITIONS "${vector_sets}")
