kinfant_library(system
  PUBLIC kinfant::core
  PRIVATE OpenSSL::Crypto ${CMAKE_DL_LIBS})
