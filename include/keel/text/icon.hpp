#pragma once

#include <keel/assets/texture.hpp>

namespace keel {

/// A picture, or a part of one.
struct Icon {
    Handle<Texture> texture{};
    /// In texels from the top-left. With no size, the whole texture.
    Rect region{};

    bool operator==(const Icon&) const = default;
};
KEEL_REFLECT(keel::Icon, texture, region)

} // namespace keel
