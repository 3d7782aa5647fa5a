add_executable(bench_memd EXCLUDE_FROM_ALL memd.cpp)
target_link_libraries(bench_memd PRIVATE numeric)

add_executable(bench_subspace EXCLUDE_FROM_ALL subspace.cpp)
target_link_libraries(bench_subspace PRIVATE numeric)
