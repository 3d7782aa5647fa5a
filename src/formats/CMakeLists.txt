kinfant_library(formats PUBLIC core
  PRIVATE nlohmann_json::nlohmann_json HighFive::Include hdf5-shared PkgConfig::Zip pugixml::pugixml
          PkgConfig::Icu
  TEST pose_samples)
