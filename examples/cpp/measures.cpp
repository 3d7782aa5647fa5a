// Prints the movement measures of a pose file, with a line "name value" for each.

#include <kinfant/kinfant.h>

#include <iostream>
#include <limits>

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: measures POSE_FILE\n";
    return 2;
  }
  try {
    const kinfant::AnalysisResult result = kinfant::analyze(kinfant::read_poses(argv[1]));
    for (const kinfant::Finding& finding : result.findings) {
      std::cerr << finding.message << '\n';
    }
    std::cout.precision(std::numeric_limits<double>::digits10);
    for (const kinfant::Measure& measure : result.measures) {
      // A measure that the recording cannot support has no value, and is printed as nan.
      std::cout << measure.name << ' ' << measure.value.value_or(kinfant::kMissing) << '\n';
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
