holdfast_part(report USES core PRIVATE nlohmann_json::nlohmann_json)
