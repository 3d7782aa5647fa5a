kinfant_library(report
  PUBLIC kinfant::evaluation kinfant::kinematics kinfant::norms
  PRIVATE kinfant::screening pantor::inja nlohmann_json::nlohmann_json)

# scripts/plot.js becomes embedded::kPlotJs, and so on. embedded/report_files.h declares them all.
file(GLOB files CONFIGURE_DEPENDS templates/*.html styles/*.css scripts/*.js)
set(includes "#pragma once\n")
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME name)
  string(REGEX MATCHALL "[a-z0-9]+" words ${name})
  set(symbol k)
  foreach(word IN LISTS words)
    string(SUBSTRING ${word} 0 1 initial)
    string(SUBSTRING ${word} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND symbol ${initial}${rest})
  endforeach()
  kinfant_embed(report ${file} ${symbol})
  string(APPEND includes "#include \"embedded/${name}.h\"\n")
endforeach()
file(CONFIGURE OUTPUT embedded/report_files.h CONTENT "${includes}")
