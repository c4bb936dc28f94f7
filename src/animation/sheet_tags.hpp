// Aseprite lists every tag with its place on the sprite's timeline, whichever frames were exported. Only the
// frames' names say where those came from: by default, "title (layer) #tag 3.aseprite".
#pragma once

#include <keel/animation/sprite_animation.hpp>
#include <keel/assets/load_context.hpp>

#include <optional>
#include <span>

namespace keel::animation {

struct FrameName {
    /// All before the number.
    std::string_view stem{};
    std::optional<int> number{};
    /// Whether it ends as Aseprite's own names do, and so counts from zero.
    bool is_default = false;

    static FrameName parse(std::string_view name);
};

/// From tags on the timeline to clips of the exported frames. It warns of each tag that loses frames.
std::vector<SpriteClip> clips_of(std::span<const SpriteClip> tags,
                                 std::span<const std::string_view> frame_names, LoadContext& file);

} // namespace keel::animation
