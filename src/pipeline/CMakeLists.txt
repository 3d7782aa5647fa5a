kinfant_library(pipeline PUBLIC core formats methods report tracking
                PRIVATE cleaning kinematics simulation study video nlohmann_json::nlohmann_json)
