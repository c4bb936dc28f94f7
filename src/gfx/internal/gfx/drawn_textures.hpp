#pragma once

#include <keel/gfx/objects.hpp>

#include <unordered_map>

namespace keel::gfx {

/// A resource: the texture assets that a camera draws into. Their pictures exist only on the GPU, so this is
/// how one renderer shows what another drew.
struct DrawnTextures {
    /// Bytes with premultiplied alpha, top row first. They are good until the next frame's cameras draw.
    std::unordered_map<Handle<keel::Texture>, const Texture*> by_asset;
};

} // namespace keel::gfx
