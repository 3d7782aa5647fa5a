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
  - libtorch=2.10=cpu_generic*
  # Numerics
  - eigen=5.0
  - libboost-headers=1.91
  - libhwy=1.4
  # This BLAS starts no threads until it is asked to
  - libblas=*=*openblas
  - libopenblas=*=openmp*
  # Files and downloads
  - nlohmann_json=3.12
  - hdf5=2.2
  - highfive=3.3
  - pugixml=1.15
  - libcurl=8.23
  - libzip=1.12
  - openssl=3.6
  - sqlitecpp=3.3
  # Interface
  - cli11=2.7
  - fmt=12.1
  - inja=3.5
  - indicators=2.3
  - cpp-httplib=0.43
  # Configuring the tests. tools/packages.txt has what runs them.
  - gtest=1.17
  - python=3.11
