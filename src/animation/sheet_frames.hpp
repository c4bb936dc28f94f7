#pragma once

#include "json/document.hpp"

#include <keel/assets/image.hpp>
#include <keel/core/math.hpp>

#include <span>
#include <string_view>

namespace keel::animation {

/// A frame as the export packed it.
struct PackedFrame {
    json::Value source{};
    std::string_view name{};
    /// Which of the sheet's images it is in.
    std::size_t page = 0;
    IVec2 position{};
    /// When upright.
    IVec2 size{};
    /// A quarter turn clockwise.
    bool is_rotated = false;
    /// Where the packed part lies in the whole frame, and that frame's size.
    IVec2 trim{};
    IVec2 whole_size{};
    float seconds = 0;

    bool needs_unpacking() const { return is_rotated || page > 0 || trim != IVec2(0) || size != whole_size; }
};

IVec2 pixel_pair(json::Value object, std::string_view x, std::string_view y, int least = 0);
PackedFrame read_frame(json::Value frame, std::string_view name, std::size_t page);
void check_within(const PackedFrame& frame, IVec2 image_size);

/// Puts the frames in a new image, upright and with their margins, so that a Sprite need know nothing of
/// packing. It changes their positions to match.
Image unpack(std::span<const Image> pages, std::span<PackedFrame> frames);

} // namespace keel::animation
