kinfant_library(tracking
  PUBLIC kinfant::deep_learning kinfant::numeric kinfant::subject kinfant::system kinfant::video
  PRIVATE hwy::hwy opencv_imgproc opencv_video OnnxRuntime CURL::libcurl PkgConfig::Zip
          nlohmann_json::nlohmann_json
  TEST kinfant::cleaning kinfant::kinematics kinfant::simulation)
kinfant_embed(tracking network/models.json kModelList)
add_dependencies(tracking flow_module)

# Built as the vector code of src/numeric is.
get_source_file_property(vector_sets ${PROJECT_SOURCE_DIR}/src/numeric/packed_vector.cpp
  TARGET_DIRECTORY numeric COMPILE_DEFINITIONS)
set_source_files_properties(dpm/distance_transform.cpp dpm/filter_responses.cpp dpm/hog.cpp
  PROPERTIES COMPILE_OPTIONS -O3 COMPILE_DEFINITIONS "${vector_sets}")
