#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/image.hpp>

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

    static void keel_on_register(Assets& assets);
};

} // namespace keel
