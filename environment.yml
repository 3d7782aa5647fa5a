name: kinfant
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Build
  - cxx-compiler=2.0
  - cmake=4.4
  - ninja=1.13
  - pkg-config=0.29
  - ccache=4.14
  # Video, images and networks
  - ffmpeg=8.1=lgpl*
  - libopencv=4.13=headless*
  - onnxruntime-cpp=1.24=*cpu*
  # Numerics
  - eigen=5.0
  - libboost-headers=1.91
  - libhwy=1.4
  # OpenCV needs a BLAS, and this one starts no threads
  - libblas=*=*netlib
  # Files and downloads
  - nlohmann_json=3.12
  - hdf5=2.2
  - highfive=3.3
  - pugixml=1.15
  - libcurl=8.23
  - libzip=1.12
  - openssl=3.6
  # Interface
  - cli11=2.7
  - fmt=12.1
  - inja=3.5
  - indicators=2.3
  # Tests
  - gtest=1.18
  - nodejs=26
  - python=3.11
  - pip
  # Linters and type checkers
  - clang=22.1
  - clangxx=22.1
  - clang-tools=22.1
  - compiler-rt=22.1
  - biome=2.4
  - typescript=5.9
  - ruff=0.16
  - mypy=2.3
  - shellcheck=0.11
