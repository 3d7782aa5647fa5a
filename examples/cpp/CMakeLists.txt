cmake_minimum_required(VERSION 3.20)
project(kinfant_example LANGUAGES CXX)

find_package(kinfant REQUIRED)

add_executable(measures measures.cpp)
target_link_libraries(measures PRIVATE kinfant::kinfant)
