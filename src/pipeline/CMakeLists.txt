kinfant_library(pipeline PUBLIC core formats report
                PRIVATE cleaning kinematics simulation video nlohmann_json::nlohmann_json)
