kinfant_library(study PUBLIC core PRIVATE formats nlohmann_json::nlohmann_json)
