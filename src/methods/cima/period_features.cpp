#include "methods/cima/period_features.h"

#include <fmt/format.h>

#include "numeric/hilbert.h"
#include "numeric/memd/memd.h"

namespace kinfant::methods {
namespace {

constexpr int kModes = 11;
static_assert(numeric::kMemdChannels == 2 * kSegmentCount);

enum class Kind { kAmplitude, kFrequency, kCovariation };

// One of a mode's features. Only a covariation has two different channels.
struct Column {
  Kind kind;
  int first;
  int second;
};

std::vector<Column> columns_of_a_mode() {
  std::vector<Column> columns;
  for (const Kind kind : {Kind::kAmplitude, Kind::kFrequency}) {
    for (int channel = 0; channel < numeric::kMemdChannels; ++channel) {
      columns.push_back({kind, channel, channel});
    }
  }
  for (int first = 0; first < numeric::kMemdChannels; ++first) {
    for (int second = first + 1; second < numeric::kMemdChannels; ++second) {
      columns.push_back({Kind::kCovariation, first, second});
    }
  }
  return columns;
}

std::string channel_name(int channel) {
  return fmt::format("{}_{}", kBodySegments[channel / 2], channel % 2 == 0 ? 'x' : 'y');
}

std::string name_of(Column column) {
  if (column.kind == Kind::kCovariation) {
    return fmt::format("{}_{}_covariation", channel_name(column.first),
                       channel_name(column.second));
  }
  return channel_name(column.first) +
         (column.kind == Kind::kAmplitude ? "_amplitude" : "_frequency_hz");
}

LimbSet limb_of_channel(int channel) {
  const int limb = channel / 2 - kFirstLimbSegment;
  return limb < 0 ? LimbSet() : LimbSet().set(limb);
}

std::vector<numeric::AnalyticSignal> analytic_channels(std::span<const numeric::MemdSample> mode,
                                                       numeric::HilbertTransform& transform) {
  std::vector<numeric::AnalyticSignal> channels;
  std::vector<double> series(mode.size());
  for (int channel = 0; channel < numeric::kMemdChannels; ++channel) {
    for (std::size_t t = 0; t < mode.size(); ++t) {
      series[t] = mode[t][channel];
    }
    channels.push_back(transform.analytic_signal(series));
  }
  return channels;
}

double value_of(Column column, std::span<const numeric::AnalyticSignal> channels,
                const Period& period) {
  const auto during = [&](int channel) {
    return std::span(channels[channel]).subspan(period.first_sample, kPeriodSamples);
  };
  if (column.kind == Kind::kCovariation) {
    return numeric::covariation(during(column.first), during(column.second));
  }
  return column.kind == Kind::kAmplitude
             ? numeric::mean_amplitude(during(column.first))
             : numeric::mean_frequency_hz(during(column.first), kCimaRateHz);
}

}  // namespace

std::vector<FeatureInfo> period_feature_infos() {
  std::vector<FeatureInfo> infos;
  for (int mode = 1; mode <= kModes; ++mode) {
    for (const Column column : columns_of_a_mode()) {
      infos.push_back({fmt::format("mode{}_{}", mode, name_of(column)),
                       limb_of_channel(column.first) | limb_of_channel(column.second)});
    }
  }
  return infos;
}

numeric::Matrix<float> period_features(const SegmentSignal& signal) {
  const std::vector<Column> columns = columns_of_a_mode();
  const int per_mode = static_cast<int>(columns.size());
  const numeric::MemdResult decomposed = numeric::memd(signal.samples, {.max_modes = kModes});
  numeric::HilbertTransform transform(static_cast<int>(signal.samples.size()));

  auto features =
      numeric::Matrix<float>::zeros(static_cast<int>(signal.periods.size()), kModes * per_mode);
  for (int mode = 0; mode < kModes; ++mode) {
    const std::vector<numeric::AnalyticSignal> channels =
        mode < std::ssize(decomposed.modes) ? analytic_channels(decomposed.modes[mode], transform)
                                            : std::vector<numeric::AnalyticSignal>();
    for (int row = 0; row < features.rows(); ++row) {
      const Period& period = signal.periods[row];
      float* value = &features.row(row)[mode * per_mode];
      for (const Column column : columns) {
        const bool seen = period.seen[column.first / 2] && period.seen[column.second / 2];
        *value++ = static_cast<float>(seen && !channels.empty() ? value_of(column, channels, period)
                                                                : kMissing);
      }
    }
  }
  return features;
}

}  // namespace kinfant::methods
