#pragma once

#include "atlas.hpp"

#include <memory_resource>

namespace keel::text {

/// The pictures of one layout's glyphs at one size. They do not depend on where the label stands, so a label
/// that is drawn again looks nothing up.
struct Stamps {
    struct Key {
        /// In texels.
        Vec2 em{};
        /// In ems.
        float outline = 0;
        /// Whether texels are the target's pixels.
        bool is_exact = false;
        std::uint64_t atlas_generation = 0;

        bool operator==(const Key&) const = default;
    };

    struct Stamp {
        /// Null until the glyph first comes into view.
        const Atlas::Slot* slot = nullptr;
        /// In texels.
        Rect place{};
    };

    Key key{};
    std::pmr::vector<Stamp> of_glyphs{};
    std::uint64_t last_used = 0;
};

} // namespace keel::text
