kinfant_library(tracking
  PUBLIC core video
  PRIVATE numeric opencv_imgproc opencv_video OnnxRuntime CURL::libcurl PkgConfig::Zip
          nlohmann_json::nlohmann_json
  TEST cleaning kinematics simulation)
kinfant_embed(tracking network/models.json kModelList)
