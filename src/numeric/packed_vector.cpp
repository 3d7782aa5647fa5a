#include "numeric/packed_vector.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "numeric/packed_vector.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace kinfant::numeric::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::ScalableTag<float>;

// A bfloat16 is the upper half of a float.
float unpack_one(std::uint16_t packed) { return hwy::BitCastScalar<float>(packed * 0x10000U); }

hn::Vec<Lanes> unpack(const std::uint16_t* packed) {
  const auto halves = hn::LoadU(hn::Rebind<std::uint16_t, Lanes>(), packed);
  return hn::BitCast(Lanes(),
                     hn::ShiftLeft<16>(hn::PromoteTo(hn::RebindToUnsigned<Lanes>(), halves)));
}

}  // namespace

float run_dot(const std::uint16_t* a, const std::uint16_t* b, std::size_t size) {
  const Lanes d;
  auto sums = hn::Zero(d);
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) {
    sums = hn::MulAdd(unpack(a + i), unpack(b + i), sums);
  }
  float sum = hn::ReduceSum(d, sums);
  for (; i < size; ++i) {
    sum += unpack_one(a[i]) * unpack_one(b[i]);
  }
  return sum;
}

float run_dot_floored(const std::uint16_t* run, const float* values, const float* floors,
                      std::size_t size) {
  const Lanes d;
  auto sums = hn::Zero(d);
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) {
    sums = hn::MulAdd(unpack(run + i), hn::Max(hn::LoadU(d, values + i), hn::LoadU(d, floors + i)),
                      sums);
  }
  float sum = hn::ReduceSum(d, sums);
  for (; i < size; ++i) {
    sum += unpack_one(run[i]) * std::max(values[i], floors[i]);
  }
  return sum;
}

void add_run(const std::uint16_t* run, float factor, float* values, std::size_t size) {
  const Lanes d;
  std::size_t i = 0;
  for (; i + hn::Lanes(d) <= size; i += hn::Lanes(d)) {
    hn::StoreU(hn::MulAdd(unpack(run + i), hn::Set(d, factor), hn::LoadU(d, values + i)), d,
               values + i);
  }
  for (; i < size; ++i) {
    values[i] += factor * unpack_one(run[i]);
  }
}

}  // namespace kinfant::numeric::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace kinfant::numeric {

HWY_EXPORT(run_dot);
HWY_EXPORT(run_dot_floored);
HWY_EXPORT(add_run);

PackedVector::PackedVector(const std::map<int, std::vector<float>>& runs) {
  int count = 0;
  for (const auto& [offset, values] : runs) {
    runs_.push_back({offset, static_cast<int>(values.size()), count});
    count += runs_.back().size;
  }
  values_.resize(count);
  auto next = values_.begin();
  for (const auto& [offset, values] : runs) {
    next = std::transform(values.begin(), values.end(), next, [](float value) {
      return (hwy::BitCastScalar<std::uint32_t>(value) + 0x8000U) >> 16;  // To the nearest.
    });
  }
}

std::size_t PackedVector::end() const {
  return runs_.empty() ? 0 : runs_.back().offset + runs_.back().size;
}

double PackedVector::dot(const PackedVector& other) const {
  double sum = 0;
  for (const Run& run : runs_) {
    const auto match = std::ranges::lower_bound(other.runs_, run.offset, {}, &Run::offset);
    if (match != other.runs_.end() && match->offset == run.offset) {
      sum += HWY_DYNAMIC_DISPATCH(run_dot)(&values_[run.first_value],
                                           &other.values_[match->first_value], run.size);
    }
  }
  return sum;
}

double PackedVector::dot_floored(std::span<const float> values,
                                 std::span<const float> floors) const {
  double sum = 0;
  for (const Run& run : runs_) {
    sum += HWY_DYNAMIC_DISPATCH(run_dot_floored)(&values_[run.first_value], &values[run.offset],
                                                 &floors[run.offset], run.size);
  }
  return sum;
}

void PackedVector::add_to(std::span<float> values, float factor) const {
  for (const Run& run : runs_) {
    HWY_DYNAMIC_DISPATCH(add_run)(&values_[run.first_value], factor, &values[run.offset], run.size);
  }
}

}  // namespace kinfant::numeric
#endif
