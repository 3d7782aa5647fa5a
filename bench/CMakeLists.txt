add_executable(bench_memd EXCLUDE_FROM_ALL memd.cpp)
target_link_libraries(bench_memd PRIVATE numeric)
