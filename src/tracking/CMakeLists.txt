kinfant_library(tracking
  PUBLIC kinfant::deep_learning kinfant::numeric kinfant::subject kinfant::system kinfant::video
  PRIVATE hwy::hwy opencv_imgproc opencv_video OnnxRuntime CURL::libcurl PkgConfig::Zip
          nlohmann_json::nlohmann_json
  TEST kinfant::cleaning kinfant::kinematics kinfant::simulation)
kinfant_embed(tracking network/models.json kModelList)
add_dependencies(tracking flow_module)
kinfant_vector_code(dpm/distance_transform.cpp dpm/filter_responses.cpp dpm/hog.cpp)
