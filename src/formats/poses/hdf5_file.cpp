#include "formats/poses/hdf5_file.h"

#include <hdf5.h>

#include <algorithm>
#include <highfive/H5File.hpp>

#include "core/error.h"
#include "formats/text.h"

namespace kinfant::formats {
namespace {

constexpr double kMaxArrayBytes = kMaxHdf5Values * sizeof(double);

/// Owns a datatype that HDF5's C interface made.
class OwnedType : public HighFive::DataType {
 public:
  explicit OwnedType(hid_t id) { _hid = id; }
};

/// In floating point, since the lengths that a file claims can overflow any integer.
template <typename Lengths>
double product(const Lengths& lengths) {
  double count = 1;
  for (const auto length : lengths) {
    count *= static_cast<double>(std::max<std::size_t>(length, 1));
  }
  return count;
}

double chunk_elements(hid_t properties) {
  std::vector<hsize_t> lengths(H5S_MAX_RANK, 1);
  if (H5Pget_layout(properties) == H5D_CHUNKED) {
    H5Pget_chunk(properties, H5S_MAX_RANK, lengths.data());
  }
  return product(lengths);
}

template <typename Object>
std::optional<std::string> text_attribute_of(const Object& object, const std::string& name) {
  if (!object.hasAttribute(name)) {
    return std::nullopt;
  }
  const HighFive::Attribute attribute = object.getAttribute(name);
  if (attribute.getDataType().getClass() != HighFive::DataTypeClass::String ||
      attribute.getSpace().getElementCount() != 1) {
    return std::nullopt;
  }
  return attribute.read<std::string>();
}

}  // namespace

template <typename Action>
auto Hdf5File::guarded(const std::string& path, Action action) const {
  try {
    return action();
  } catch (const HighFive::Exception&) {
    throw input_error(
        "{}: '{}' cannot be read: the HDF5 file is damaged or cut short, or compressed with "
        "something other than gzip. Copy it again, or export the poses as CSV.",
        name_, excerpt(path));
  }
}

Hdf5File::Hdf5File(const std::filesystem::path& path) : name_(path.string()) {
  H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr);
  H5PLset_loading_state(0);
  file_ = guarded("/", [&] {
    HighFive::RawPropertyList<HighFive::PropertyType::FILE_ACCESS> access;
    access.add(H5Pset_file_locking, false, true);  // Network drives often cannot lock.
    return std::make_unique<HighFive::File>(name_, HighFive::File::ReadOnly, access);
  });
}

Hdf5File::~Hdf5File() = default;

std::vector<std::string> Hdf5File::top_names() const {
  return guarded("/", [&] { return file_->listObjectNames(); });
}

bool Hdf5File::has(const std::string& path) const {
  // Step by step, since HDF5 would follow a link on the way to the last name.
  for (std::size_t end = 0; end != std::string::npos;) {
    end = path.find('/', end + 1);
    H5L_info2_t link;
    if (H5Lget_info2(file_->getId(), path.substr(0, end).c_str(), &link, H5P_DEFAULT) < 0 ||
        link.type != H5L_TYPE_HARD) {
      return false;
    }
  }
  return true;
}

HighFive::DataSet Hdf5File::dataset(const std::string& path) const {
  if (!has(path)) {
    throw input_error("{}: '{}' is not in the file. Export the poses again.", name_, excerpt(path));
  }
  HighFive::DataSet data = file_->getDataSet(path);
  const HighFive::DataSetCreateProps properties = data.getCreatePropertyList();
  if (H5Pget_layout(properties.getId()) == H5D_VIRTUAL ||
      H5Pget_external_count(properties.getId()) != 0) {
    throw input_error("{}: '{}' is stored in other files, which are not read. Export it again.",
                      name_, excerpt(path));
  }
  const double element_bytes = std::max(data.getDataType().getSize(), sizeof(double));
  const double count = std::max(product(data.getDimensions()), chunk_elements(properties.getId()));
  if (count * element_bytes > kMaxArrayBytes) {
    throw input_error(
        "{}: '{}' holds more than {} numbers, which is the limit. Split the recording.", name_,
        excerpt(path), kMaxHdf5Values);
  }
  return data;
}

std::optional<std::string> Hdf5File::text_attribute(const std::string& path,
                                                    const std::string& name) const {
  return guarded(path, [&]() -> std::optional<std::string> {
    if (!has(path)) {
      return std::nullopt;
    }
    return file_->getObjectType(path) == HighFive::ObjectType::Group
               ? text_attribute_of(file_->getGroup(path), name)
               : text_attribute_of(file_->getDataSet(path), name);
  });
}

std::vector<std::string> Hdf5File::strings(const std::string& path) const {
  constexpr std::size_t kMaxStrings = 100'000;
  return guarded(path, [&] {
    const HighFive::DataSet data = dataset(path);
    std::vector<std::string> texts;
    if (data.getElementCount() > kMaxStrings) {
      throw input_error("{}: '{}' holds more than {} names, which is the limit.", name_,
                        excerpt(path), kMaxStrings);
    }
    if (data.getElementCount() > 0) {  // NumPy gives an empty list the type of numbers.
      data.read(texts);
    }
    for (std::string& text : texts) {
      text.erase(std::min(text.find('\0'), text.size()));
      require_utf8(text, name_);
    }
    return texts;
  });
}

NumberArray Hdf5File::numbers(const std::string& path) const {
  return guarded(path, [&] {
    const HighFive::DataSet data = dataset(path);
    NumberArray array = {data.getDimensions(), std::vector<double>(data.getElementCount())};
    if (!array.values.empty()) {
      data.read_raw(array.values.data(), HighFive::AtomicType<double>());
    }
    return array;
  });
}

std::optional<NumberArray> Hdf5File::field(const std::string& path, const std::string& name) const {
  return guarded(path, [&]() -> std::optional<NumberArray> {
    const HighFive::DataSet data = dataset(path);
    const HighFive::DataType row = data.getDataType();
    const int index = H5Tget_member_index(row.getId(), name.c_str());
    if (index < 0) {
      return std::nullopt;
    }
    const OwnedType stored(H5Tget_member_type(row.getId(), index));
    const H5T_class_t kind = H5Tget_class(stored.getId());
    hsize_t width = 1;
    if (kind == H5T_ARRAY && H5Tget_array_ndims(stored.getId()) == 1) {
      H5Tget_array_dims2(stored.getId(), &width);
    } else if (kind != H5T_INTEGER && kind != H5T_FLOAT) {
      return std::nullopt;
    }
    const std::size_t rows = data.getElementCount();
    if (product(std::vector<std::size_t>{rows, width}) > kMaxHdf5Values) {
      throw input_error("{}: '{}' holds more than {} numbers, which is the limit.", name_,
                        excerpt(path), kMaxHdf5Values);
    }
    const OwnedType value(kind == H5T_ARRAY ? H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &width)
                                            : H5Tcopy(H5T_NATIVE_DOUBLE));
    const OwnedType wanted(H5Tcreate(H5T_COMPOUND, width * sizeof(double)));
    H5Tinsert(wanted.getId(), name.c_str(), 0, value.getId());
    NumberArray array = {{rows, width}, std::vector<double>(rows * width)};
    if (!array.values.empty()) {
      data.read_raw(array.values.data(), wanted);
    }
    return array;
  });
}

}  // namespace kinfant::formats
