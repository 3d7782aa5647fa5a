kinfant_library(sharing
  PUBLIC kinfant::loading kinfant::numeric kinfant::ratings kinfant::study kinfant::system
         kinfant::tracking kinfant::video
  PRIVATE kinfant::cleaning kinfant::cohort kinfant::drawing kinfant::formats opencv_imgproc
          nlohmann_json::nlohmann_json
  TEST kinfant::drawing kinfant::simulation)
