add_executable(bench_memd EXCLUDE_FROM_ALL memd.cpp)
target_link_libraries(bench_memd PRIVATE kinfant::numeric)

add_executable(bench_overlaps EXCLUDE_FROM_ALL overlaps.cpp)
target_link_libraries(bench_overlaps PRIVATE kinfant::evaluation kinfant::formats kinfant::simulation)

add_executable(bench_review_list EXCLUDE_FROM_ALL review_list.cpp)
target_link_libraries(bench_review_list PRIVATE kinfant::review)

add_executable(bench_subspace EXCLUDE_FROM_ALL subspace.cpp)
target_link_libraries(bench_subspace PRIVATE kinfant::numeric)

add_executable(bench_parts EXCLUDE_FROM_ALL parts.cpp plain_parts.cpp)
target_link_libraries(bench_parts PRIVATE kinfant::loading)
set_source_files_properties(plain_parts.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-vectorize)
kinfant_tests(plain_parts SOURCES plain_parts_test.cpp plain_parts.cpp LINK kinfant::loading kinfant::simulation)

find_package(Python REQUIRED COMPONENTS Interpreter)
add_test(NAME bench_measure COMMAND Python::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/measure_test.py)
