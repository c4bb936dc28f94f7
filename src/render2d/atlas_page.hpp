#pragma once

#include <keel/gfx/objects.hpp>

#include <optional>
#include <vector>

namespace keel::render2d {

/// One texture that holds many images, so that quads which show any of them share a draw call and a sampler.
/// Images lie on shelves with no gap between them, since a quad's samples never leave its image.
class AtlasPage {
public:
    /// Every GPU allows this, and a power of two keeps the coordinates of texels exact.
    static constexpr int SIDE = 2048;

    AtlasPage(Window& window, Filter filter)
        : texture_(window, IVec2{SIDE}, {.filter = filter}), filter_(filter) {}

    /// Whether it is small enough, and does not repeat.
    static bool suits(const Texture& asset);

    /// Returns its corner. Nothing if there is no room, or it needs another filter.
    std::optional<IVec2> add(const Texture& asset);
    /// Only an image of the same size can take its place, as one that is edited or reloaded does.
    void remove(IVec2 corner, IVec2 size);
    bool is_mostly_holes() const;

    const gfx::Texture& texture() const { return texture_; }

private:
    struct Shelf {
        /// Where its next image goes.
        IVec2 next{};
        int height = 0;
    };
    struct Hole {
        IVec2 corner{};
        IVec2 size{};
    };

    std::optional<IVec2> allocate(IVec2 size);

    gfx::Texture texture_;
    Filter filter_;
    std::vector<Shelf> shelves_;
    std::vector<Hole> holes_;
    int texels_in_use_ = 0;
};

} // namespace keel::render2d
