kinfant_library(pipeline PUBLIC core evaluation formats methods ratings report tracking
                PRIVATE cleaning kinematics sharing simulation study video
                        nlohmann_json::nlohmann_json)
kinfant_embed(pipeline parts/demo.parts kDemoPartModel BINARY)
if(TARGET pipeline_test)
  add_dependencies(pipeline_test kinfant)  # The tests of review have it analyse their studies.
  set_source_files_properties(review/update_study_test.cpp PROPERTIES
    COMPILE_DEFINITIONS KINFANT_STORED="${PROJECT_SOURCE_DIR}/tests/stored")
endif()
