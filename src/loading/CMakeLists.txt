kinfant_library(loading
  PUBLIC kinfant::formats kinfant::tracking kinfant::video
  PRIVATE kinfant::cleaning kinfant::system nlohmann_json::nlohmann_json
  TEST kinfant::numeric kinfant::simulation)
kinfant_embed(loading demo.parts kDemoPartModel BINARY)
if(TARGET loading_test)
  add_dependencies(loading_test kinfant)  # It simulates a video.
endif()
