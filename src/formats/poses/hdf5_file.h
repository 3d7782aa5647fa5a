#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace HighFive {
class File;
class DataSet;
}  // namespace HighFive

namespace kinfant::formats {

/// The most numbers that one array may hold, however well it is compressed.
inline constexpr std::size_t kMaxHdf5Values = 60'000'000;

struct NumberArray {
  std::vector<std::size_t> shape;
  std::vector<double> values;  // The last axis varies fastest.
};

/// Reads arrays from one HDF5 file and from nothing else: it follows no link, reads no dataset
/// that is stored in other files and loads no plugin. Paths are like "group/dataset". Every
/// method throws InputError, and HDF5 itself prints nothing.
class Hdf5File {
 public:
  explicit Hdf5File(const std::filesystem::path& path);
  ~Hdf5File();

  [[nodiscard]] std::vector<std::string> top_names() const;
  [[nodiscard]] bool has(const std::string& path) const;

  /// A group's or a dataset's attribute, if it is there and is one string.
  [[nodiscard]] std::optional<std::string> text_attribute(const std::string& path,
                                                          const std::string& name) const;

  [[nodiscard]] std::vector<std::string> strings(const std::string& path) const;
  [[nodiscard]] NumberArray numbers(const std::string& path) const;

  /// One field of a table, as rows by values. Nothing if there is no such field of numbers.
  [[nodiscard]] std::optional<NumberArray> field(const std::string& path,
                                                 const std::string& name) const;

 private:
  template <typename Action>
  auto guarded(const std::string& path, Action action) const;
  [[nodiscard]] HighFive::DataSet dataset(const std::string& path) const;

  std::string name_;
  std::unique_ptr<HighFive::File> file_;
};

}  // namespace kinfant::formats
