kinfant_library(formats
  PUBLIC kinfant::core
  PRIVATE kinfant::numeric kinfant::subject kinfant::system
          nlohmann_json::nlohmann_json HighFive::Include hdf5-shared PkgConfig::Zip
          pugixml::pugixml PkgConfig::Icu
  TEST pose_samples)
