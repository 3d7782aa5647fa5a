# Loaded on first use, since linking libtorch would add 0.4 s to the start of every command.
if(NOT KINFANT_NETWORKS)
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
kinfant_module(torch_module SOURCES ${sources} LINK kinfant::system LibTorch)
