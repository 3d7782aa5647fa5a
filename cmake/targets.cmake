# How a folder becomes a library, and its *_test.cpp files a test program.

add_custom_target(tests)
add_custom_target(embedded_files)
if(KINFANT_TESTS)
  enable_testing()
  include(GoogleTest)
endif()

# The tests of these have the label "quick". Together they must take under a minute on two cores.
set(KINFANT_QUICK_TESTS analysis batch cleaning cohort core deep_learning experiment formats
    kinematics motion numeric ratings report screening simulation study system)

# kinfant_tests(NAME SOURCES file... LINK library...)
function(kinfant_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  if(NOT KINFANT_TESTS OR NOT arg_SOURCES)
    return()
  endif()
  add_executable(${name}_test EXCLUDE_FROM_ALL ${arg_SOURCES})
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)
  # Optimising the assertion macros takes far longer than running them.
  target_compile_options(${name}_test PRIVATE -O0)
  target_link_libraries(${name}_test PRIVATE ${arg_LINK} test_support GTest::gmock_main)
  if(name IN_LIST KINFANT_QUICK_TESTS)
    set(label PROPERTIES LABELS quick)
  endif()
  gtest_discover_tests(${name}_test DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
                       TEST_PREFIX ${name}. NO_PRETTY_VALUES ${label})
  add_dependencies(tests ${name}_test)
endfunction()

# kinfant_library(NAME [PUBLIC library...] [PRIVATE library...] [TEST library...])
#
# Makes kinfant::NAME of every source below the current folder. TEST names what only its tests link.
function(kinfant_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE;TEST")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  set(test_sources ${sources})
  list(FILTER sources EXCLUDE REGEX "_test\\.cpp$")
  list(FILTER test_sources INCLUDE REGEX "_test\\.cpp$")

  add_library(${name} STATIC ${sources})
  add_library(kinfant::${name} ALIAS ${name})
  set_property(GLOBAL APPEND PROPERTY KINFANT_OBJECTS $<TARGET_OBJECTS:${name}>)
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  kinfant_tests(${name} SOURCES ${test_sources} LINK ${name} ${arg_PRIVATE} ${arg_TEST})
endfunction()

# kinfant_vector_code(file...)
#
# On x86, Highway builds these for SSE2, AVX2 and AVX-512 only: the other sets add nothing to them.
# At -O3 their short loops are unrolled.
function(kinfant_vector_code)
  set_source_files_properties(${ARGN} PROPERTIES
    COMPILE_OPTIONS -O3
    COMPILE_DEFINITIONS
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)")
endfunction()

# kinfant_module(NAME SOURCES file... LINK library...)
#
# Makes lib/kinfant/NAME.so, for code that links libraries which are slow to load.
function(kinfant_module name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LINK")
  add_library(${name} MODULE ${arg_SOURCES})
  set_target_properties(${name} PROPERTIES
    PREFIX ""
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/kinfant
    INSTALL_RPATH "$ORIGIN/..;${KINFANT_ENVIRONMENT_LIBRARIES}")
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  target_link_options(${name} PRIVATE LINKER:--exclude-libs,ALL ${KINFANT_NO_UNDEFINED})
  install(TARGETS ${name} LIBRARY DESTINATION lib/kinfant)
endfunction()

# kinfant_embed(TARGET FILE SYMBOL [BINARY])
#
# Compiles a file into TARGET, which gets it as kinfant::embedded::SYMBOL, a string_view, by
# including "embedded/<file name>.h".
function(kinfant_embed target file symbol)
  cmake_parse_arguments(PARSE_ARGV 3 arg BINARY "" "")
  cmake_path(ABSOLUTE_PATH file)
  cmake_path(GET file FILENAME name)
  set(header ${CMAKE_CURRENT_BINARY_DIR}/embedded/${name}.h)
  set(script ${PROJECT_SOURCE_DIR}/cmake/embed.cmake)
  add_custom_command(OUTPUT ${header} DEPENDS ${file} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${header} -DSYMBOL=${symbol}
            -DBINARY=${arg_BINARY} -P ${script})
  add_custom_target(embed_${symbol} DEPENDS ${header})
  add_dependencies(${target} embed_${symbol})
  add_dependencies(embedded_files embed_${symbol})
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()
