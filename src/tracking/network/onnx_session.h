#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "kinfant/control.h"

namespace kinfant::tracking {

/// The most that one ONNX file can hold.
inline constexpr std::uintmax_t kMaxNetworkBytes = 2ULL << 30;

/// A tensor's extent along each axis. One that the graph leaves open is negative.
using Shape = std::vector<std::int64_t>;

struct Tensor {
  Shape shape;
  std::vector<float> values;
};

/// An ONNX graph that takes one image. On a CPU its `Backbone`, if it has one, is run apart. Each
/// run uses only the calling thread, and any number of threads may run it at once.
class OnnxSession {
 public:
  /// Throws InputError if the file is no such graph or the device cannot be used.
  OnnxSession(const std::filesystem::path& path, Device device);
  /// From the bytes of such a file. `name` is for messages.
  OnnxSession(const std::string& name, std::string_view model, Device device);
  ~OnnxSession();

  /// The file's own metadata.
  [[nodiscard]] std::map<std::string, std::string> properties() const;

  [[nodiscard]] const Shape& input_shape() const;

  /// Throws InputError if the graph cannot take the image.
  [[nodiscard]] std::vector<Tensor> run(Tensor image) const;

 private:
  struct State;

  /// Null unless it has a backbone, and the rest can be loaded without that.
  [[nodiscard]] static std::unique_ptr<State> split(const std::string& name, std::string_view model,
                                                    Device device);

  std::unique_ptr<State> state_;
};

/// Throws InputError unless the installed ONNX Runtime has a provider for the device.
void require_device(Device device);

}  // namespace kinfant::tracking
