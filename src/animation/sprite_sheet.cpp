// Where sheets come from: Aseprite's JSON export, or a grid.
#include "assets/json_document.hpp"

#include <keel/animation/sprite_animation.hpp>
#include <keel/assets/assets.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace {

/// A frame as the export packed it.
struct PackedFrame {
    json::Value source;
    IVec2 position{};
    IVec2 size{};
    /// Where the packed part lies in the whole frame, and that frame's size.
    IVec2 trim{};
    IVec2 whole_size{};
    float seconds = 0;
};

IVec2 pixel_pair(json::Value object, std::string_view x, std::string_view y) {
    const IVec2 pair{object[x].as<int>(), object[y].as<int>()};
    if (std::min(pair.x, pair.y) < 0 || std::max(pair.x, pair.y) > MAX_IMAGE_SIDE)
        object.fail(fmt::format("{} and {} must be from 0 to {}", x, y, MAX_IMAGE_SIDE));
    return pair;
}

PackedFrame read_frame(json::Value frame) {
    if (frame.get("rotated", false)) frame.fail("rotated frames are not supported: export without rotation");
    PackedFrame packed{frame, pixel_pair(frame["frame"], "x", "y"), pixel_pair(frame["frame"], "w", "h")};
    const bool is_trimmed = frame.get("trimmed", false);
    packed.trim = is_trimmed ? pixel_pair(frame["spriteSourceSize"], "x", "y") : IVec2{};
    packed.whole_size = is_trimmed
                            ? glm::max(pixel_pair(frame["sourceSize"], "w", "h"), packed.trim + packed.size)
                            : packed.size;
    packed.seconds = frame.get("duration", 100.0F) / 1000;
    if (!(packed.seconds > 0)) frame.fail("a frame's duration must be above zero");
    return packed;
}

std::vector<PackedFrame> read_frames(json::Value frames) {
    std::vector<PackedFrame> packed;
    if (frames.is(json::Kind::Array)) {
        for (const json::Value frame : frames.elements()) packed.push_back(read_frame(frame));
    } else {
        for (const json::Member frame : frames.members()) packed.push_back(read_frame(frame.value));
    }
    if (packed.empty()) frames.fail("the sheet has no frames");
    return packed;
}

SpriteClip read_tag(json::Value tag, int frames) {
    constexpr std::array<std::string_view, 4> DIRECTIONS{"forward", "reverse", "pingpong",
                                                         "pingpong_reverse"};
    SpriteClip clip{std::string(tag["name"].string()), tag["from"].as<int>(), tag["to"].as<int>()};
    if (!clip.is_within(frames))
        tag.fail(fmt::format("the tag '{}' is not within the sheet's {} frames", clip.name, frames));

    const auto* direction = std::ranges::find(DIRECTIONS, tag.get<std::string>("direction", "forward"));
    if (direction == DIRECTIONS.end())
        tag["direction"].fail_expecting("forward, reverse, pingpong or pingpong_reverse");
    clip.direction = static_cast<ClipDirection>(direction - DIRECTIONS.begin());

    // Aseprite writes this number as a string.
    if (const json::Value repeat = tag.find("repeat")) {
        const auto passes = repeat.is(json::Kind::String) ? json::parse_number<std::uint16_t>(repeat.text())
                                                          : repeat.as<std::uint16_t>();
        if (!passes) repeat.fail_expecting("a count");
        clip.passes = *passes;
    }
    return clip;
}

void check_within(const std::vector<PackedFrame>& frames, IVec2 image_size) {
    for (const PackedFrame& frame : frames) {
        if (glm::any(glm::greaterThan(frame.position + frame.size, image_size)))
            frame.source.fail(
                fmt::format("the frame is not within the {}x{} image", image_size.x, image_size.y));
    }
}

/// Gives trimmed frames their margins back in a new image, so that a Sprite need know nothing of trimming.
Image untrimmed(const Image& packed, std::vector<PackedFrame>& frames) {
    check_within(frames, {packed.width, packed.height});
    IVec2 cell{1, 1};
    for (const PackedFrame& frame : frames) cell = glm::max(cell, frame.whole_size);
    const auto columns = static_cast<int>(std::ceil(std::sqrt(frames.size())));
    const IVec2 size = cell * IVec2{columns, (static_cast<int>(frames.size()) + columns - 1) / columns};
    if (std::max(size.x, size.y) > MAX_IMAGE_SIDE)
        frames[0].source.fail(
            fmt::format("untrimmed, the frames need more than {} pixels a side", MAX_IMAGE_SIDE));

    Image image{size.x, size.y,
                std::vector<Pixel>(static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y))};
    for (int index = 0; PackedFrame & frame : frames) {
        const IVec2 corner = cell * IVec2{index % columns, index / columns};
        for (int y = 0; y < frame.size.y && frame.size.x > 0; ++y) {
            std::copy_n(&packed.at(frame.position.x, frame.position.y + y), frame.size.x,
                        &image.at(corner.x + frame.trim.x, corner.y + frame.trim.y + y));
        }
        frame.position = corner;
        ++index;
    }
    return image;
}

SpriteSheet load_aseprite(LoadContext& file) {
    const json::Document document(std::string(file.text()), file.path().string());
    const json::Value meta = document.root()["meta"];
    std::vector<PackedFrame> frames = read_frames(document.root()["frames"]);
    if (const json::Value size = meta.find("size")) check_within(frames, pixel_pair(size, "w", "h"));
    const std::filesystem::path image = meta["image"].string();
    const auto options = file.options<TextureOptions>();

    SpriteSheet sheet;
    if (std::ranges::any_of(frames,
                            [](const PackedFrame& frame) { return frame.size != frame.whole_size; })) {
        const std::string bytes = file.read(image);
        sheet.texture = file.add(
            "untrimmed", Texture{untrimmed(decode_image(std::as_bytes(std::span(bytes))), frames), options});
    } else {
        sheet.texture = file.load<Texture>(image, options);
    }
    for (const PackedFrame& frame : frames)
        sheet.frames.push_back({{frame.position, frame.whole_size}, frame.seconds});
    if (const json::Value tags = meta.find("frameTags")) {
        for (const json::Value tag : tags.elements())
            sheet.clips.push_back(read_tag(tag, static_cast<int>(frames.size())));
    }
    return sheet;
}

} // namespace

void SpriteSheet::keel_on_register(Assets& assets) {
    assets.add_loader<SpriteSheet, Texture>({".json"}, load_aseprite);
    const Texture magenta{{1, 1, {Pixel{255, 0, 255, 255}}}};
    assets.set_placeholder(SpriteSheet{assets.add("keel:missing sheet", magenta), {SpriteFrame{}}});
}

SpriteSheet SpriteSheet::from_grid(Handle<Texture> texture, const SheetGrid& grid,
                                   std::vector<SpriteClip> clips) {
    if (std::min({grid.frame_size.x, grid.frame_size.y, grid.columns, grid.rows}) < 1 || !(grid.seconds > 0))
        throw Error("a SheetGrid's frame_size, columns, rows and seconds must all be above zero");
    const Vec2 stride = Vec2(grid.frame_size) + Vec2(grid.spacing);
    const Vec2 extent = Vec2(grid.frame_size) * Vec2(IVec2{grid.columns, grid.rows});
    if (std::max(extent.x, extent.y) > MAX_IMAGE_SIDE)
        throw Error(fmt::format("a SheetGrid must fit in an image, of {} pixels a side", MAX_IMAGE_SIDE));
    for (const SpriteClip& clip : clips) {
        if (!clip.is_within(grid.columns * grid.rows))
            throw Error(fmt::format("the clip '{}' is not within the grid's {} frames", clip.name,
                                    grid.columns * grid.rows));
    }

    SpriteSheet sheet{.texture = texture, .clips = std::move(clips)};
    for (int row = 0; row < grid.rows; ++row) {
        for (int column = 0; column < grid.columns; ++column) {
            const Vec2 corner = Vec2(grid.margin) + Vec2(IVec2{column, row}) * stride;
            sheet.frames.push_back({{corner, grid.frame_size}, grid.seconds});
        }
    }
    return sheet;
}

} // namespace keel
