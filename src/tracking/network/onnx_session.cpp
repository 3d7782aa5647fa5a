#include "tracking/network/onnx_session.h"

#include <onnxruntime/core/session/onnxruntime_cxx_api.h>

#include <algorithm>

#include "core/error.h"
#include "deep_learning/backbone/backbone.h"
#include "deep_learning/onnx_model.h"
#include "system/input_file.h"

namespace kinfant::tracking {
namespace {

Ort::Env& environment() {
  static Ort::Env env = [] {
    Ort::Env created(ORT_LOGGING_LEVEL_FATAL, "kinfant");
    created.DisableTelemetryEvents();
    return created;
  }();
  return env;
}

Ort::SessionOptions session_options(Device device) {
  Ort::SessionOptions options;
  // Single-threaded runs side by side are faster than one run on several threads, and their
  // results do not depend on how many there are.
  options.SetIntraOpNumThreads(1);
  options.SetInterOpNumThreads(1);
  // The fused activation lacks the convolutions' blocked layout, so each layer would convert twice.
  options.AddConfigEntry("optimization.disable_specified_optimizers", "QuickGeluFusion");
  if (device == Device::kCuda) {
    options.AppendExecutionProvider_CUDA(OrtCUDAProviderOptions());
  }
  return options;
}

std::vector<const char*> c_strings(const std::vector<std::string>& names) {
  std::vector<const char*> pointers(names.size());
  std::ranges::transform(names, pointers.begin(), &std::string::c_str);
  return pointers;
}

}  // namespace

struct OnnxSession::State {
  std::string file;
  std::optional<deep_learning::Backbone>
      backbone;  // The session then has only the layers after it.
  Ort::Session session;
  std::vector<std::string> input_names = session.GetInputNames();
  std::vector<std::string> output_names = session.GetOutputNames();
  Shape input_shape = session.GetInputTypeInfo(0).GetTensorTypeAndShapeInfo().GetShape();
};

void require_device(Device device) {
  const std::vector<std::string> providers = Ort::GetAvailableProviders();
  if (device == Device::kCuda &&
      std::ranges::find(providers, "CUDAExecutionProvider") == providers.end()) {
    throw input_error(
        "`device` cuda: the installed ONNX Runtime was built without CUDA. Use `device` cpu, or "
        "build Kinfant against a CUDA build of onnxruntime-cpp.");
  }
}

std::unique_ptr<OnnxSession::State> OnnxSession::split(const std::string& name,
                                                       std::string_view model, Device device) try {
  std::optional<deep_learning::Backbone> backbone =
      device == Device::kCuda ? std::nullopt
                              : deep_learning::Backbone::of(deep_learning::read_graph(model));
  if (!backbone) {
    return nullptr;
  }
  const std::string rest = deep_learning::after_value(model, backbone->output());
  return std::make_unique<State>(
      name, std::move(backbone),
      Ort::Session(environment(), rest.data(), rest.size(), session_options(device)));
} catch (const std::exception&) {
  return nullptr;  // As for weights in other files. Only ONNX Runtime can tell if it is sound.
}

OnnxSession::OnnxSession(const std::filesystem::path& path, Device device) {
  require_device(device);
  state_ = split(path.string(), system::read_file(path, kMaxNetworkBytes), device);
  try {
    if (!state_) {
      state_ = std::make_unique<State>(
          path.string(), std::nullopt,
          Ort::Session(environment(), path.c_str(), session_options(device)));
    }
  } catch (const Ort::Exception& error) {
    throw input_error("{}: cannot be loaded as an ONNX network: {}", path.string(), error.what());
  }
}

OnnxSession::OnnxSession(const std::string& name, std::string_view model, Device device)
    : state_(split(name, model, device)) {
  if (!state_) {
    state_ = std::make_unique<State>(
        name, std::nullopt,
        Ort::Session(environment(), model.data(), model.size(), session_options(device)));
  }
}

OnnxSession::~OnnxSession() = default;

std::map<std::string, std::string> OnnxSession::properties() const {
  const Ort::AllocatorWithDefaultOptions allocator;
  const Ort::ModelMetadata metadata = state_->session.GetModelMetadata();
  std::map<std::string, std::string> all;
  for (const Ort::AllocatedStringPtr& key : metadata.GetCustomMetadataMapKeysAllocated(allocator)) {
    all[key.get()] = metadata.LookupCustomMetadataMapAllocated(key.get(), allocator).get();
  }
  return all;
}

const Shape& OnnxSession::input_shape() const { return state_->input_shape; }

std::vector<Tensor> OnnxSession::run(Tensor image) const try {
  const Ort::MemoryInfo memory = Ort::MemoryInfo::CreateCpu(OrtArenaAllocator, OrtMemTypeDefault);
  std::vector<Ort::Value> inputs;
  inputs.push_back(Ort::Value::CreateTensor(memory, image.values.data(), image.values.size(),
                                            image.shape.data(), image.shape.size()));
  // ViTPose+ has a second input, which picks one of its training sets. 0 is COCO.
  std::int64_t data_set = 0;
  const std::int64_t one = 1;
  if (state_->input_names.size() > (state_->backbone ? 2 : 1)) {
    inputs.push_back(Ort::Value::CreateTensor(memory, &data_set, 1, &one, 1));
  }
  deep_learning::GraphArray features;
  if (state_->backbone) {
    features = state_->backbone->run(image.values, image.shape.at(2), image.shape.at(3));
    inputs.push_back(Ort::Value::CreateTensor(memory, features.reals.data(), features.reals.size(),
                                              features.shape.data(), features.shape.size()));
  }
  const std::vector<Ort::Value> outputs = state_->session.Run(
      Ort::RunOptions(), c_strings(state_->input_names).data(), inputs.data(), inputs.size(),
      c_strings(state_->output_names).data(), state_->output_names.size());

  std::vector<Tensor> tensors;
  for (const Ort::Value& output : outputs) {
    const Ort::TensorTypeAndShapeInfo info = output.GetTensorTypeAndShapeInfo();
    if (info.GetElementType() != ONNX_TENSOR_ELEMENT_DATA_TYPE_FLOAT) {
      throw input_error("{}: the network's outputs must be 32-bit floats.", state_->file);
    }
    const auto* values = output.GetTensorData<float>();
    tensors.push_back({info.GetShape(), {values, values + info.GetElementCount()}});
  }
  return tensors;
} catch (const Ort::Exception& error) {
  throw input_error("{}: the network cannot be run on a picture: {}", state_->file, error.what());
}

}  // namespace kinfant::tracking
