# Compiler and linker settings for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
# Only what is marked KINFANT_API leaves libkinfant.
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Most of a first build would go on parsing the same headers again, so files are compiled a dozen at
# a time. The names in a folder's anonymous namespaces must therefore differ.
set(CMAKE_UNITY_BUILD ON CACHE BOOL "Compile several files as one")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 12)
set(CMAKE_UNITY_BUILD_RELOCATABLE ON)

find_program(CCACHE ccache)
if(CCACHE)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CCACHE})
endif()

# Designated initialisers leave members at their defaults on purpose, and a unity build would take
# each source file for a header.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
# Also what keeps a library out of the start-up if it is called only through SharedLibrary.
add_link_options(LINKER:--as-needed)

if(KINFANT_SANITIZE)
  add_compile_options(-fsanitize=${KINFANT_SANITIZE} -fno-sanitize-recover=all -O1 -g1)
  add_compile_definitions(_GLIBCXX_ASSERTIONS KINFANT_SANITIZED)
  add_link_options(-fsanitize=${KINFANT_SANITIZE})
else()
  # Clang leaves a sanitizer's functions for the program to bring.
  set(KINFANT_NO_UNDEFINED LINKER:--no-undefined)
endif()

# The run paths let the program find its libraries when no environment is activated: first those of
# an environment that it is installed in, then those that it was built against.
set(CMAKE_INSTALL_RPATH "$ORIGIN/../lib")
# Otherwise CMake pads the build's with empty entries, which mean the working folder.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON)
if(DEFINED ENV{CONDA_PREFIX})
  set(KINFANT_ENVIRONMENT $ENV{CONDA_PREFIX} CACHE PATH "The conda environment to build against")
endif()
if(KINFANT_ENVIRONMENT)
  list(APPEND CMAKE_PREFIX_PATH ${KINFANT_ENVIRONMENT})
  set(KINFANT_ENVIRONMENT_LIBRARIES ${KINFANT_ENVIRONMENT}/lib)
  list(APPEND CMAKE_INSTALL_RPATH ${KINFANT_ENVIRONMENT_LIBRARIES})
endif()
