# What the program shares with kinfant-demo, which has only the commands that ./dev demo runs and so
# is built in half the time.
set(shared analyze_command analyze_options cli11 config_option console flag_names help_examples main
           model_text models_command pose_options shared_options signals simulate_command
           version_text)
list(TRANSFORM shared APPEND .cpp)
add_library(cli OBJECT ${shared})
target_include_directories(cli PUBLIC ${PROJECT_SOURCE_DIR}/apps)
# CLI11's bodies are compiled once, in cli11.cpp. Nothing here is worth optimising.
target_compile_definitions(cli PUBLIC CLI11_COMPILE)
target_compile_options(cli PUBLIC -O0)
target_link_libraries(cli PUBLIC kinfant::analysis kinfant::screening kinfant::simulation
                      CLI11::CLI11 indicators::indicators nlohmann_json::nlohmann_json)
# For --version, which asks each of them.
target_link_libraries(cli PRIVATE PkgConfig::FFmpeg OnnxRuntime hdf5-shared SQLite3::SQLite3
                      CURL::libcurl OpenSSL::Crypto)

add_executable(kinfant-demo EXCLUDE_FROM_ALL demo_commands.cpp)
target_link_libraries(kinfant-demo PRIVATE cli)

file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cpp)
list(REMOVE_ITEM sources ${shared} demo_commands.cpp)
# The linker keeps the first copy of each template, so the optimised objects must come first.
get_property(optimised GLOBAL PROPERTY KINFANT_OBJECTS)
add_executable(kinfant ${optimised} ${sources})
target_link_libraries(kinfant PRIVATE cli kinfant::batch kinfant::commands kinfant::review
                      kinfant::sharing)
set_target_properties(kinfant kinfant-demo PROPERTIES
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
install(TARGETS kinfant)
