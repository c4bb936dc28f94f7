#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/image.hpp>
#include <keel/core/color.hpp>
#include <keel/core/math.hpp>

#include <functional>

namespace keel {

class Assets;

enum class Filter { Nearest, Linear };
KEEL_REFLECT_ENUM(keel::Filter, Nearest, Linear)

enum class Wrap { Clamp, Repeat, Mirror };
KEEL_REFLECT_ENUM(keel::Wrap, Clamp, Repeat, Mirror)

struct TextureOptions {
    Filter filter = Filter::Nearest;
    Wrap wrap = Wrap::Clamp;

    bool operator==(const TextureOptions&) const = default;
};
KEEL_REFLECT(keel::TextureOptions, filter, wrap)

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
