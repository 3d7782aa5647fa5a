#include "deep_learning/backbone/backbone.h"

#include <gmock/gmock.h>
#include <hwy/targets.h>

#include <cmath>
#include <numeric>
#include <random>

namespace kinfant::deep_learning {
namespace {

using Numbers = std::vector<std::int64_t>;

std::int64_t size_of(const Numbers& shape) { return shape[0] * shape[1] * shape[2] * shape[3]; }

/// Builds a graph, and works out each of its values from the operator's definition, in doubles.
class PlainGraph {
 public:
  struct Map {
    std::string name;
    int channels;
    int height;
    int width;
    std::vector<double> values = std::vector<double>(channels * height * width);

    [[nodiscard]] bool has(int y, int x) const {
      return y >= 0 && y < height && x >= 0 && x < width;
    }
    [[nodiscard]] double at(int c, int y, int x) const {
      return values[(c * height + y % height) * width + x % width];
    }
  };

  explicit PlainGraph(int seed) : random_(seed) {}

  int pick(int low, int high) { return std::uniform_int_distribution(low, high)(random_); }

  std::vector<float> noise(std::int64_t count, float mean, float deviation) {
    std::vector<float> values(count);
    for (float& value : values) {
      value = mean + deviation * std::normal_distribution<float>()(random_);
    }
    return values;
  }

  Map image(int height, int width, float mean = 0, float deviation = 1) {
    return image(noise(3 * height * width, mean, deviation), width);
  }

  Map image(std::vector<float> pixels, int width) {
    pixels_ = std::move(pixels);
    const int height = std::ssize(pixels_) / 3 / width;
    return input_ = {graph.input = "image", 3, height, width, {pixels_.begin(), pixels_.end()}};
  }

  Map convolve(const Map& in, const Numbers& shape, int stride, const std::vector<float>& weights,
               const std::vector<float>& biases) {
    const std::string name = std::to_string(graph.nodes.size());
    graph.arrays["w" + name] = {shape, weights};
    graph.arrays["b" + name] = {{shape[0]}, biases};
    const int side = shape[2];
    const int groups = in.channels / shape[1];
    return add(
        {"Conv",
         {in.name, "w" + name, "b" + name},
         {},
         {{"pads", Numbers(4, side / 2)}, {"strides", {stride, stride}}, {"group", {groups}}}},
        {"", static_cast<int>(shape[0]), (in.height - 1) / stride + 1, (in.width - 1) / stride + 1},
        [&](int c, int y, int x) {
          double sum = biases[c];
          for (int i = 0; i < shape[1] * side * side; ++i) {
            const int row = y * stride + i / side % side - side / 2;
            const int column = x * stride + i % side - side / 2;
            const int from = groups > 1 ? c : i / side / side;
            sum += in.has(row, column)
                       ? weights[c * shape[1] * side * side + i] * in.at(from, row, column)
                       : 0;
          }
          return sum;
        });
  }

  Map convolve(const Map& in, const Numbers& shape, int stride = 1) {
    const float deviation = std::sqrt(1.0F * shape[0] / size_of(shape));
    const std::vector<float> weights = noise(size_of(shape), 0, deviation);
    return convolve(in, shape, stride, weights, noise(shape[0], 0, 0.5));
  }

  Map each(const std::string& operation, const Map& in, double (*function)(double)) {
    return add({operation, {in.name}}, in,
               [&](int c, int y, int x) { return function(in.at(c, y, x)); });
  }

  Map swish(const Map& in) {
    return each("Swish", in, [](double x) { return x / (1 + std::exp(-x)); });
  }

  Map add(GraphNode node, Map out, const std::function<double(int, int, int)>& value_at) {
    for (int i = 0; i < std::ssize(out.values); ++i) {
      out.values[i] =
          value_at(i / (out.height * out.width), i / out.width % out.height, i % out.width);
    }
    out.name = std::to_string(graph.nodes.size());
    graph.outputs = node.outputs = {out.name};
    graph.nodes.push_back(std::move(node));
    return out;
  }

  [[nodiscard]] GraphArray run() const {
    return Backbone::of(graph).value().run(pixels_, input_.height, input_.width);
  }

  /// The largest. Each set of instructions that this processor has must give the same values.
  [[nodiscard]] double error_in(const Map& expected) const {
    const GraphArray found = run();
    for (std::int64_t left = hwy::SupportedTargets(); left != 0; left &= left - 1) {
      hwy::SetSupportedTargetsForTest(left);
      EXPECT_EQ(run().reals, found.reals) << hwy::TargetName(left & -left);
    }
    hwy::SetSupportedTargetsForTest(0);
    EXPECT_EQ(found.shape, Numbers({1, expected.channels, expected.height, expected.width}));
    double worst = 0;
    for (std::size_t i = 0; i < found.reals.size(); ++i) {
      const double error = std::abs(found.reals[i] - expected.values.at(i));
      worst = std::max(worst, std::isnan(error) ? HUGE_VAL : error);
    }
    return worst;
  }

  Graph graph;

 private:
  std::mt19937 random_;
  std::vector<float> pixels_;
  Map input_{};
};

TEST(Backbone, ConvolvesMapsOfAnySizeToAThousandth) {
  for (int seed = 0; seed < 40; ++seed) {
    PlainGraph plain(seed);
    const int height = plain.pick(1, 9);
    auto map = plain.image(height, plain.pick(1, 15));
    for (int layer = 0; layer < 2; ++layer) {
      const int side = 2 * plain.pick(0, 2) + 1;
      const int outputs = plain.pick(1, 37);
      map = plain.convolve(map, {outputs, map.channels, side, side}, plain.pick(1, 2));
      map = plain.pick(0, 1) == 1 ? plain.swish(map) : map;
    }
    // The values have deviations of about 1, and the worst of thousands is four times the usual.
    EXPECT_LT(plain.error_in(map), 0.004) << seed;
  }
}

TEST(Backbone, RunsABlockOfEveryKindOfLayer) {
  for (const int width : {5, 16, 19}) {
    PlainGraph plain(width);
    const auto stem = plain.swish(plain.convolve(plain.image(11, 14), {width, 3, 3, 3}, 2));
    const auto filtered = plain.swish(plain.convolve(stem, {width, 1, 5, 5}));
    const auto mixed = plain.convolve(filtered, {width, width, 1, 1});
    const auto sum = plain.add({"Add", {mixed.name, stem.name}}, stem, [&](int c, int y, int x) {
      return mixed.at(c, y, x) + stem.at(c, y, x);
    });
    const auto highest =
        plain.add({"MaxPool", {sum.name}, {}, {{"kernel_shape", {3, 3}}, {"pads", {1, 1, 1, 1}}}},
                  sum, [&](int c, int y, int x) {
                    double most = -HUGE_VAL;
                    for (int i = 0; i < 9; ++i) {
                      const int row = y + i / 3 - 1;
                      const int column = x + i % 3 - 1;
                      most = sum.has(row, column) ? std::max(most, sum.at(c, row, column)) : most;
                    }
                    return most;
                  });
    const auto both = plain.add(
        {"Concat", {highest.name, stem.name}, {}, {{"axis", {1}}}}, {"", 2 * width, 6, 7},
        [&](int c, int y, int x) { return (c < width ? highest : stem).at(c % width, y, x); });
    const auto mean =
        plain.add({"GlobalAveragePool", {both.name}}, {"", 2 * width, 1, 1}, [&](int c, int, int) {
          return std::reduce(&both.values[42 * c], &both.values[42 * c] + 42) / 42;
        });
    const auto gate = plain.each("HardSigmoid", plain.convolve(mean, {2 * width, 2 * width, 1, 1}),
                                 [](double x) { return std::clamp(0.2 * x + 0.5, 0.0, 1.0); });
    const auto gated = plain.add({"Mul", {gate.name, both.name}}, both, [&](int c, int y, int x) {
      return gate.at(c, y, x) * both.at(c, y, x);
    });
    EXPECT_LT(plain.error_in(gated), 0.004) << width;
  }
}

TEST(Backbone, TheLargestPossibleSumDoesNotOverflow) {
  for (const int side : {1, 3, 7}) {
    for (const float level : {-1e6F, 1e-6F, 1.0F}) {
      PlainGraph plain(0);
      const auto even = [&](const PlainGraph::Map& in, int outputs, int each_side) {
        const Numbers shape = {outputs, in.channels, each_side, each_side};
        const float share = 1.0F * outputs / size_of(shape);
        return plain.convolve(in, shape, 1, plain.noise(size_of(shape), share, 0),
                              plain.noise(outputs, 0, 0));
      };
      // Each filter is parallel to the patches that it sees.
      const auto mean = even(even(plain.image(8, 8, level, 0), 64, 1), 2, side);
      EXPECT_LT(plain.error_in(mean), 0.002 * std::abs(level)) << side << ", " << level;
    }
  }
}

TEST(Backbone, WinogradsPartialSumsDoNotOverflow) {
  // The form adds up four neighbours in 16 bits, which one strong channel tries, and multiplies
  // them by a corner's weight, which leaves 32 bits where all the channels are alike. The
  // image is a chessboard of 2 x 2 pixels, in which the four never cancel.
  std::vector<float> board(3 * 8 * 8);
  for (int i = 0; i < std::ssize(board); ++i) {
    board[i] = (i / 16 + i / 2) % 2 == 0 ? 1 : -1;
  }
  for (const int strong : {1, 8}) {
    PlainGraph plain(0);
    std::vector<float> spread(8 * 3);
    std::vector<float> corner(8 * 9);
    for (int c = 0; c < strong; ++c) {
      spread[3 * c] = 1;
      corner[9 * c] = 1.0F / strong;
    }
    const auto level =
        plain.convolve(plain.image(board, 8), {8, 3, 1, 1}, 1, spread, plain.noise(8, 0, 0));
    EXPECT_LT(plain.error_in(plain.convolve(level, {1, 8, 3, 3}, 1, corner, {0})), 0.002) << strong;
  }
}

TEST(Backbone, KeepsSmallChangesOfChannelsWithLargeMeans) {
  PlainGraph plain(1);
  const auto map = plain.convolve(plain.image(8, 8), {32, 3, 1, 1});
  const std::vector<float> faint = plain.noise(32 * 9, 0, 0.01);
  const auto offset = plain.convolve(map, {32, 1, 3, 3}, 1, faint, plain.noise(32, 10, 0));
  const std::vector<float> weights = plain.noise(32, 0, 6);
  const float bias = -10 * std::reduce(weights.begin(), weights.end());
  // Rounding these weights to 16 bits, with the means left in, would give about 0.02.
  EXPECT_LT(plain.error_in(plain.convolve(offset, {1, 32, 1, 1}, 1, weights, {bias})), 0.002);
}

TEST(Backbone, BrokenWeightsGiveNoPlausibleOutput) {
  PlainGraph plain(1);
  plain.convolve(plain.swish(plain.convolve(plain.image(4, 4), {16, 3, 3, 3})), {4, 16, 3, 3});
  plain.graph.arrays["w0"].reals[5] = NAN;
  EXPECT_THAT(plain.run().reals, testing::Each(testing::IsNan()));
}

TEST(Backbone, EndsWhereOneMapIsAllThatTheRestNeeds) {
  PlainGraph plain(1);
  const auto stem = plain.convolve(plain.image(4, 4), {8, 3, 3, 3});
  const auto unknown = plain.each("Tanh", plain.convolve(stem, {8, 8, 1, 1}), std::tanh);
  EXPECT_EQ(Backbone::of(plain.graph).value().output(), "1");
  plain.add({"Add", {unknown.name, stem.name}}, stem, [](int, int, int) { return 0; });
  EXPECT_EQ(Backbone::of(plain.graph).value().output(), stem.name);
}

TEST(Backbone, LeavesOtherFormsOfConvolutionAlone) {
  PlainGraph plain(1);
  plain.convolve(plain.image(4, 4), {6, 3, 3, 3});
  const std::vector<std::function<void(Graph&)>> changes = {
      [](Graph& graph) { graph.nodes[0].integers.erase("pads"); },
      [](Graph& graph) { graph.nodes[0].integers["pads"] = {0, 0, 1, 1}; },
      [](Graph& graph) { graph.nodes[0].integers["strides"] = {1, 2}; },
      [](Graph& graph) { graph.nodes[0].integers["dilations"] = {2, 2}; },
      [](Graph& graph) { graph.nodes[0].integers["group"] = {3}; },
      [](Graph& graph) { graph.arrays["w0"].shape = {6, 3, 1, 9}; },
      [](Graph& graph) { graph.arrays["w0"].reals.pop_back(); },
      [](Graph& graph) { graph.arrays["b0"].reals.pop_back(); },
      [](Graph& graph) { graph.arrays.erase("w0"); }};
  for (int index = 0; const auto& change : changes) {
    Graph graph = plain.graph;
    change(graph);
    EXPECT_FALSE(Backbone::of(graph)) << index++;
  }
}

}  // namespace
}  // namespace kinfant::deep_learning
