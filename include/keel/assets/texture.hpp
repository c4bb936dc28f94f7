#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/image.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

#include <functional>
#include <optional>

namespace keel {

class Assets;

enum class Filter { Nearest, Linear };
KEEL_REFLECT_ENUM(keel::Filter, Nearest, Linear)

enum class Wrap { Clamp, Repeat, Mirror };
KEEL_REFLECT_ENUM(keel::Wrap, Clamp, Repeat, Mirror)

/// How the smaller copies of a texture are used from afar, in 3D: two blended, the nearest one, or none.
enum class Mipmaps { Linear, Nearest, Off };
KEEL_REFLECT_ENUM(keel::Mipmaps, Linear, Nearest, Off)

struct TextureOptions {
    Filter filter = Filter::Nearest;
    Wrap wrap = Wrap::Clamp;
    /// From top to bottom, if that differs from `wrap`.
    std::optional<Wrap> wrap_y{};
    /// In 3D, where a texel is smaller than a pixel. With none: `Linear` within mipmaps, or else `filter`.
    std::optional<Filter> min_filter{};
    Mipmaps mipmaps = Mipmaps::Linear;

    bool operator==(const TextureOptions&) const = default;
};
KEEL_REFLECT(keel::TextureOptions, filter, wrap, wrap_y, min_filter, mipmaps)

/// An image and how to sample it. It lives in main memory; a renderer keeps its own copy on the GPU.
struct Texture {
    using LoadOptions = TextureOptions;

    Image image{};
    TextureOptions options{};

    /// `shade` gives the colour at the middle of each texel, in reading order. Its points run from (-1, -1)
    /// at the top left to (1, 1), so `length(point)` is 1 on the largest circle that fits.
    static Texture generate(IVec2 size, const std::function<Color(Vec2 point)>& shade,
                            TextureOptions options = {.filter = Filter::Linear});

    static void keel_on_register(Assets& assets);
};

} // namespace keel
