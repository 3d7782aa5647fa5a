#include "simulation/looks.h"

#include <array>
#include <cmath>
#include <numbers>

#include "simulation/chance.h"
#include "simulation/easing.h"

namespace kinfant::simulation {
namespace {

using Colour = cv::Vec3f;

const std::array<Colour, 4> kSkinTones = {
    {{246, 204, 184}, {226, 172, 140}, {178, 122, 90}, {116, 76, 56}}};
const Colour kNappy = {240, 240, 236};

Colour mix(const Colour& from, const Colour& to, float share) { return from + share * (to - from); }

constexpr int kGrainSide = 32;

int grain_cell(int x, int y, int z) {
  constexpr int kWrap = kGrainSide - 1;
  return ((y & kWrap) * kGrainSide + (x & kWrap)) * kGrainSide + (z & kWrap);
}

/// A cube of random values that repeats. Each cell holds the four corners of its face across x and
/// y, so that a look-up is two loads.
std::vector<cv::Vec4f> make_grain_lattice() {
  const auto value = [](int x, int y, int z) {
    return static_cast<float>(Chance(0).at(grain_cell(x, y, z)).uniform(-1.4, 1.4));
  };
  std::vector<cv::Vec4f> lattice(std::size_t{kGrainSide} * kGrainSide * kGrainSide);
  for (int y = 0; y < kGrainSide; ++y) {
    for (int x = 0; x < kGrainSide; ++x) {
      for (int z = 0; z < kGrainSide; ++z) {
        lattice[grain_cell(x, y, z)] = {value(x, y, z), value(x + 1, y, z), value(x, y + 1, z),
                                        value(x + 1, y + 1, z)};
      }
    }
  }
  return lattice;
}

/// Smooth noise in space, from about -1 to 1, with features a few hundredths of a trunk across.
float grain(const cv::Vec3f& point) {
  constexpr float kCellsPerTrunk = 30;
  // Whole periods that make every position positive, where a cast is a quick floor.
  constexpr float kShift = 8 * kGrainSide;
  static const std::vector<cv::Vec4f> lattice = make_grain_lattice();

  const cv::Vec3f position = kCellsPerTrunk * point + cv::Vec3f::all(kShift);
  const cv::Vec3i cell(static_cast<int>(position[0]), static_cast<int>(position[1]),
                       static_cast<int>(position[2]));
  const cv::Vec3f share = position - cv::Vec3f(cell);
  const cv::Vec4f& below = lattice[grain_cell(cell[0], cell[1], cell[2])];
  const cv::Vec4f& above = lattice[grain_cell(cell[0], cell[1], cell[2] + 1)];
  const cv::Vec4f face = below + share[2] * (above - below);
  const float first = face[0] + share[0] * (face[1] - face[0]);
  const float second = face[2] + share[0] * (face[3] - face[2]);
  return first + share[1] * (second - first);
}

/// 1 inside an ellipse, fading to 0 across the outer share `blur` of it.
float spot(float x, float y, float half_width, float half_height, float blur) {
  if (std::abs(x) > half_width || std::abs(y) > half_height) {
    return 0;
  }
  const float u = x / half_width;
  const float v = y / half_height;
  return ease(1.0F, 1 - blur, std::sqrt(u * u + v * v));
}

/// 1 where `inside` is positive, with a hem soft enough not to alias.
float hem(float inside) { return ease(-0.012F, 0.012F, inside); }

Colour paint_face(const Looks& looks, Colour colour, float x, float y) {
  const Colour flushed = looks.skin.mul({0.95F, 0.68F, 0.70F});
  const Colour dark = {34, 24, 22};
  const float eye_x = x - static_cast<float>(kEyeOnHead[0]);
  const float eye_y = y - static_cast<float>(kEyeOnHead[1]);
  colour = mix(colour, flushed, 0.35F * spot(x - 0.27F, y - 0.25F, 0.17F, 0.15F, 1));
  colour *= 1 - 0.2F * spot(eye_x, eye_y + 0.01F, 0.17F, 0.12F, 0.9F);
  const float brow_y = eye_y + 0.135F - 2.2F * eye_x * eye_x;
  colour = mix(colour, looks.hair, 0.5F * spot(eye_x, brow_y, 0.13F, 0.028F, 0.9F));
  colour = mix(colour, dark, 0.85F * spot(eye_x, eye_y + 0.008F, 0.105F, 0.06F, 0.35F));
  colour = mix(colour, {222, 216, 212}, spot(eye_x, eye_y - 0.005F, 0.09F, 0.045F, 0.4F));
  colour = mix(colour, dark, spot(eye_x, eye_y, 0.056F, 0.056F, 0.35F));
  colour = mix(colour, 0.35F * flushed, 0.8F * spot(x - 0.04F, y - 0.245F, 0.034F, 0.024F, 0.8F));
  colour = mix(colour, 0.9F * flushed, spot(x, y - 0.385F, 0.135F, 0.065F, 0.5F));
  colour = mix(colour, 0.3F * flushed, spot(x, y - 0.38F, 0.115F, 0.024F, 0.7F));
  return colour;
}

Colour paint_head(const Looks& looks, Colour colour, const cv::Vec3f& p) {
  if (p[2] > 0.15F && p[1] > -0.2F) {
    colour = paint_face(looks, colour, std::abs(p[0]), p[1]);
  }
  const float past_hairline = -p[1] - 0.6F * p[2] - 0.06F;
  if (past_hairline < -0.1F) {
    return colour;
  }
  const float strands = grain(p.mul({0.9F, 0.2F, 0.4F}));
  const float cover = looks.hair_density * ease(-0.03F, 0.13F, past_hairline + 0.04F * strands);
  return mix(colour, looks.hair * (1 + 0.25F * strands), cover);
}

Colour paint_cloth(const Looks& looks, const cv::Vec3f& p, float texture) {
  constexpr float kStripesPerTrunk = 8;
  const float pattern = looks.striped
                            ? std::sin(2 * std::numbers::pi_v<float> * kStripesPerTrunk * p[1])
                            : 1.5F * grain(0.4F * p + looks.grain_offset);
  return mix(looks.cloth, looks.print, ease(0.2F, 1.0F, pattern)) * (1 + 0.04F * texture);
}

Colour paint_trunk(const Looks& looks, Colour colour, const cv::Vec3f& p, float texture) {
  const float x = std::abs(p[0]);
  const float y = p[1];
  if (looks.vest) {
    const float neckline = 1 - spot(x, y + 0.12F, 0.21F, 0.21F, 0.12F);
    return mix(colour, paint_cloth(looks, p, texture), neckline);
  }
  const Colour darker = looks.skin.mul({0.72F, 0.56F, 0.54F});
  colour = mix(colour, darker, spot(x, y - 0.66F, 0.032F, 0.036F, 0.8F));
  const float below_waist = y - 0.78F + 0.35F * x * x;
  if (below_waist < -0.02F) {
    return colour;
  }
  const float band = hem(below_waist - 0.04F) * hem(0.13F - below_waist);
  const Colour nappy =
      mix(kNappy, looks.print, band * ease(-0.6F, 0.6F, grain(0.6F * p + looks.grain_offset)));
  return mix(colour, nappy * (1 + 0.04F * texture), hem(below_waist));
}

}  // namespace

Looks make_looks(std::uint64_t seed) {
  const Chance chance = Chance(seed).of("looks");
  const auto uniform = [&](std::string_view name, double low, double high) {
    return static_cast<float>(chance.of(name).uniform(low, high));
  };
  const auto any_colour = [&](std::string_view name, double low, double high) {
    const Chance channels = chance.of(name);
    return Colour(cv::Vec3d(channels.at(0).uniform(low, high), channels.at(1).uniform(low, high),
                            channels.at(2).uniform(low, high)));
  };
  const double tone = chance.of("tone").uniform(0, kSkinTones.size() - 1);
  const int lighter = static_cast<int>(tone);
  const Colour skin =
      mix(kSkinTones[lighter], kSkinTones[lighter + 1], static_cast<float>(tone - lighter));
  const Colour light = any_colour("cast", 0.96, 1.04) * uniform("exposure", 0.88, 1.05);
  const float fairness = lighter == 0 ? uniform("fairness", 0, 1) : uniform("fairness", 0, 0.2);
  return {.skin = skin.mul(light),
          .hair = mix({30, 24, 22}, {150, 108, 66}, fairness),
          .hair_density = uniform("hair", 0.5, 1),
          .cloth = any_colour("cloth", 170, 245).mul(light),
          .print = any_colour("print", 70, 210).mul(light),
          .vest = chance.of("vest").uniform() < 0.5,
          .striped = chance.of("stripes").uniform() < 0.5,
          .sleeve = uniform("sleeve", 0.04, 0.2),
          .grain_offset = any_colour("grain", 0, 1),
          .to_light = cv::normalize(
              cv::Vec3f(uniform("light x", -0.6, 0.6), uniform("light y", -0.6, 0.6), 1)),
          .ambient = uniform("ambient", 0.35, 0.55)};
}

cv::Vec3f surface_colour(const Looks& looks, Region region, const cv::Vec3f& local) {
  const float texture = grain(local + looks.grain_offset);
  // Blood under the skin mottles green and blue more than red.
  const Colour skin = looks.skin + texture * looks.skin.mul({0.028F, 0.045F, 0.045F});
  switch (region) {
    case Region::kHead:
      return paint_head(looks, mix(looks.skin, skin, 0.6F), local);
    case Region::kTrunk:
      return paint_trunk(looks, skin, local, texture);
    case Region::kUpperArm:
      return looks.vest
                 ? mix(skin, paint_cloth(looks, local, texture), hem(looks.sleeve - local[1]))
                 : skin;
    case Region::kThigh:
      return mix(skin, looks.vest ? looks.cloth : kNappy, hem(0.02F - local[1]));
    case Region::kBare:
      break;
  }
  return skin;
}

}  // namespace kinfant::simulation
