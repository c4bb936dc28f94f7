#pragma once

#include <keel/assets/handle.hpp>
#include <keel/assets/texture.hpp>
#include <keel/core/math.hpp>
#include <keel/ecs/entity.hpp>
#include <keel/render2d/sprite.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace keel {

struct SpriteFrame {
    /// In the sheet's texture, as for a Sprite.
    Rect region{};
    float seconds = 0.1F;
};

enum class ClipDirection { Forward, Reverse, PingPong, PingPongReverse };

/// A named run of a sheet's frames: a tag, in Aseprite.
struct SpriteClip {
    std::string name{};
    /// Both included.
    int first = 0;
    int last = 0;
    ClipDirection direction = ClipDirection::Forward;
    /// Finishes after this many passes, a ping and a pong counting as two. Zero leaves it to the component.
    int passes = 0;

    bool is_within(int frames) const { return first >= 0 && first <= last && last < frames; }
};

struct SheetGrid {
    IVec2 frame_size{};
    int columns = 1;
    int rows = 1;
    float seconds = 0.1F;
    /// Around the grid, and between its cells.
    IVec2 margin{};
    IVec2 spacing{};
};

/// An asset: loaded from Aseprite's JSON export, in its hash or its array form, or made from a grid.
struct SpriteSheet {
    using LoadOptions = TextureOptions;

    Handle<Texture> texture{};
    std::vector<SpriteFrame> frames{};
    std::vector<SpriteClip> clips{};

    /// Frames are numbered in reading order. Throws for a clip that runs off the grid.
    static SpriteSheet from_grid(Handle<Texture> texture, const SheetGrid& grid,
                                 std::vector<SpriteClip> clips = {});
    static void keel_on_register(Assets& assets);
};

/// Sets the texture and region of the entity's Sprite each tick. The sprite keeps its own size.
struct SpriteAnimation {
    Handle<SpriteSheet> sheet{};
    /// Empty is every frame in turn.
    std::string clip{};
    bool loop = true;
    /// Zero holds the frame. Below zero it plays backwards, from the end if the clip has not begun.
    float speed = 1;

    /// The sheet's frame that is showing.
    int frame = 0;
    bool finished = false;
    /// Its place: how many frames from the clip's start, and how many seconds into that frame.
    int step = 0;
    float frame_time = 0;

    /// Starts a clip, unless it is the current one: safe to call every tick.
    void play(std::string_view name, bool loops = true) {
        if (name != clip) restart();
        clip = name;
        loop = loops;
    }
    void restart() {
        finished = false;
        step = 0;
        frame_time = 0;
    }
};
KEEL_REFLECT(keel::SpriteAnimation, sheet, clip, loop, speed, frame, finished, step, frame_time)
KEEL_NEEDS(SpriteAnimation, keel::setup_animation, Sprite)

/// The last frame of a clip that does not loop has had its time, or the first if it plays backwards. It
/// stays on show.
struct SpriteAnimationFinished {
    Entity entity{};
    std::string clip{};
};
KEEL_REFLECT(keel::SpriteAnimationFinished, entity, clip)

} // namespace keel
