kinfant_library(deep_learning
  PUBLIC kinfant::core hwy::hwy
  PRIVATE kinfant::numeric kinfant::system protobuf::libprotobuf-lite)
target_sources(deep_learning PRIVATE onnx_model.proto)
protobuf_generate(TARGET deep_learning APPEND_PATH OUT_VAR generated)
add_custom_target(onnx_model_header DEPENDS ${generated})
add_dependencies(deep_learning onnx_model_header)
add_dependencies(embedded_files onnx_model_header)
target_include_directories(deep_learning SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
if(KINFANT_NETWORKS)
  set_source_files_properties(module.cpp PROPERTIES COMPILE_DEFINITIONS KINFANT_NETWORKS)
  target_include_directories(deep_learning SYSTEM PRIVATE ${LibTorch_INCLUDE})
endif()

# Unlike the other vector code, this gains from AVX3_DL, which multiplies and adds integers at once.
set_source_files_properties(backbone/channelwise.cpp backbone/convolution.cpp PROPERTIES
  COMPILE_OPTIONS "-O3;-fno-math-errno;-ffp-contract=off"
  COMPILE_DEFINITIONS
  "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
