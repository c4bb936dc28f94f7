#pragma once

#include <keel/core/math.hpp>

#include <span>
#include <vector>

namespace keel {

struct HdrImage {
    IVec2 size{};
    /// Linear light, row by row from the top.
    std::vector<Vec3> pixels{};
};

/// A Radiance (.hdr) file.
HdrImage decode_hdr_image(std::span<const std::byte> bytes);

} // namespace keel
