#include "sheet_frames.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <vector>

namespace keel::animation {
namespace {

/// Aseprite counts its inner padding in the frame's size, but not in that of the frame's contents.
void remove_padding(PackedFrame& frame, json::Value contents) {
    if (!contents.find("w")) return;
    const IVec2 extra = frame.size - pixel_pair(contents, "w", "h");
    if (extra.x <= 0 || extra.x != extra.y || extra.x % 2 != 0) return;
    frame.position += extra / 2;
    frame.size -= extra;
}

/// Equal for frames that the export merged.
std::array<int, 10> picture_of(const PackedFrame& frame) {
    return {static_cast<int>(frame.page),
            frame.is_rotated,
            frame.position.x,
            frame.position.y,
            frame.size.x,
            frame.size.y,
            frame.trim.x,
            frame.trim.y,
            frame.whole_size.x,
            frame.whole_size.y};
}

void copy_frame(const Image& page, const PackedFrame& frame, Image& image, IVec2 corner) {
    // Trimming by a grid can reach past the canvas.
    for (int y = std::max(-frame.trim.y, 0); y < frame.size.y; ++y) {
        for (int x = std::max(-frame.trim.x, 0); x < frame.size.x; ++x) {
            const IVec2 from =
                frame.position + (frame.is_rotated ? IVec2{frame.size.y - 1 - y, x} : IVec2{x, y});
            const IVec2 to = corner + frame.trim + IVec2{x, y};
            image.at(to.x, to.y) = page.at(from.x, from.y);
        }
    }
}

} // namespace

IVec2 pixel_pair(json::Value object, std::string_view x, std::string_view y, int least) {
    const IVec2 pair{object[x].as<int>(), object[y].as<int>()};
    if (std::min(pair.x, pair.y) < least || std::max(pair.x, pair.y) > MAX_IMAGE_SIDE)
        object.fail(fmt::format("{} and {} must be from {} to {}", x, y, least, MAX_IMAGE_SIDE));
    return pair;
}

PackedFrame read_frame(json::Value frame, std::string_view name, std::size_t page) {
    PackedFrame packed{frame,
                       name,
                       page,
                       pixel_pair(frame["frame"], "x", "y"),
                       pixel_pair(frame["frame"], "w", "h"),
                       frame.get("rotated", false)};
    remove_padding(packed, frame.find("spriteSourceSize"));
    if (frame.get("trimmed", false)) {
        packed.trim = pixel_pair(frame["spriteSourceSize"], "x", "y", -MAX_IMAGE_SIDE);
        packed.whole_size = pixel_pair(frame["sourceSize"], "w", "h");
    }
    // Never empty, since a Sprite with an empty region shows its whole texture.
    packed.whole_size = glm::max(glm::max(packed.whole_size, packed.trim + packed.size), 1);
    packed.seconds = frame.get("duration", 100.0F) / 1000;
    if (!(packed.seconds > 0)) frame.fail("a frame's duration must be above zero");
    return packed;
}

void check_within(const PackedFrame& frame, IVec2 image_size) {
    const IVec2 extent = frame.is_rotated ? IVec2{frame.size.y, frame.size.x} : frame.size;
    if (std::min(extent.x, extent.y) > 0 && glm::any(glm::greaterThan(frame.position + extent, image_size)))
        frame.source.fail(fmt::format("the frame is not within the {}x{} image", image_size.x, image_size.y));
}

Image unpack(std::span<const Image> pages, std::span<PackedFrame> frames) {
    std::map<std::array<int, 10>, IVec2> corners;
    std::vector<const PackedFrame*> distinct;
    double area = 0;
    for (const PackedFrame& frame : frames) {
        check_within(frame, {pages[frame.page].width, pages[frame.page].height});
        if (!corners.try_emplace(picture_of(frame)).second) continue;
        distinct.push_back(&frame);
        area += static_cast<double>(frame.whole_size.x) * frame.whole_size.y;
    }

    // In rows of about a square's width, tallest first.
    std::ranges::stable_sort(distinct, std::greater(),
                             [](const PackedFrame* frame) { return frame->whole_size.y; });
    const double row_width = std::sqrt(area);
    IVec2 size{};
    IVec2 next{};
    for (const PackedFrame* frame : distinct) {
        if (next.x >= row_width || next.x + frame->whole_size.x > MAX_IMAGE_SIDE) next = {0, size.y};
        corners[picture_of(*frame)] = next;
        size = glm::max(size, next + frame->whole_size);
        next.x += frame->whole_size.x;
        if (std::max(size.x, size.y) > MAX_IMAGE_SIDE)
            frame->source.fail(
                fmt::format("untrimmed, the frames need more than {} pixels a side", MAX_IMAGE_SIDE));
    }

    Image image{size.x, size.y,
                std::vector<Pixel>(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y))};
    for (const PackedFrame* frame : distinct)
        copy_frame(pages[frame->page], *frame, image, corners[picture_of(*frame)]);
    for (PackedFrame& frame : frames) frame.position = corners[picture_of(frame)];
    return image;
}

} // namespace keel::animation
