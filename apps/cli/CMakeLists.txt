file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(kinfant ${sources})
set_target_properties(kinfant PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
target_include_directories(kinfant PRIVATE ${PROJECT_SOURCE_DIR}/apps)
# CLI11's bodies are compiled once, in cli11.cpp. Nothing here is worth optimising.
target_compile_definitions(kinfant PRIVATE CLI11_COMPILE)
target_compile_options(kinfant PRIVATE -O0)
target_link_libraries(kinfant PRIVATE kinfant::batch kinfant::commands kinfant::sharing
                      kinfant::screening kinfant::review CLI11::CLI11
                      indicators::indicators nlohmann_json::nlohmann_json opencv_core)
# For --version, which asks each of them.
target_link_libraries(kinfant PRIVATE PkgConfig::FFmpeg OnnxRuntime hdf5-shared SQLite3::SQLite3
                      CURL::libcurl OpenSSL::Crypto)
install(TARGETS kinfant)
