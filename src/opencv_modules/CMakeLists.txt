kinfant_module(flow_module SOURCES flow_module.cpp LINK opencv_video)
kinfant_module(image_module SOURCES image_module.cpp LINK opencv_imgcodecs)
