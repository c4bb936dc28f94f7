// On the ground, a character's velocity is over that ground. In the air it is its real motion, and so holds
// speed that the game never asked for: that of the platform it left, or of a slope that turned its fall
// aside. This keeps account of that share, so that it lasts through the flight and ends with it.
#pragma once

#include "physics/slide.hpp"
#include "physics/solver.hpp"

namespace keel::physics {

template <class Space>
class Momentum {
public:
    using Vec = typename Space::Vec;
    using Character = typename Space::Character;

    Momentum(Character& character, const Stance<Vec>& stance) : character_(character), stance_(stance) {}

    /// `asked` is the velocity that the game wrote for this tick.
    void take_off(Vec asked, Vec platform_velocity) {
        character_.velocity += platform_velocity;
        character_.inherited_velocity = stance_.flat(platform_velocity);
        character_.own_velocity = stance_.flat(asked);
        character_.rewrite_ticks = 1;
    }

    /// Begins a tick in the air. A game that writes its walking speed every tick wipes out the inherited
    /// share without meaning to, and shows it by repeating itself, so the share is put back. Any other write
    /// may have been worked out from the real velocity, and adding to it would feed back.
    void resume() {
        if (stance_.up == Vec(0)) return forget();
        if (character_.rewrite_ticks <= 0) return;
        const Vec written = stance_.flat(character_.velocity);
        const Vec inherited = character_.inherited_velocity;
        const Mask is_kept = are_equal(written, character_.own_velocity + inherited);
        if (glm::all(is_kept))
            character_.rewrite_ticks = 0;
        else if (glm::all(is_kept || are_equal(written, character_.own_velocity)))
            character_.rewrite_ticks = PATIENCE;
        else
            --character_.rewrite_ticks;
        if (character_.rewrite_ticks == 0) return;
        character_.own_velocity = mix(written, character_.own_velocity, is_kept);
        character_.velocity += stance_.flat(mix(inherited, Vec(0), is_kept));
    }

    /// Surfaces with these normals have changed the velocity in the air.
    void deflect(Vec velocity, std::span<const Vec> normals) {
        Vec own = own_share();
        character_.velocity = velocity;
        if (stance_.up == Vec(0)) return;
        for (const Vec normal : normals)
            if (!stance_.is_walkable(-normal)) own = clipped(own, normalize_or_zero(stance_.flat(normal)));
        if (normals.size() > 1 && length(stance_.flat(velocity)) < TOLERANCE) own = {};
        const Vec inherited = stance_.flat(velocity) - own;
        // What a slope or a push has added is not put back: the game has not been seen to wipe that out.
        if (length(inherited) > length(character_.inherited_velocity) + TOLERANCE)
            character_.rewrite_ticks = 0;
        if (character_.rewrite_ticks == 0) character_.own_velocity = own;
        character_.inherited_velocity = inherited;
    }

    void land() {
        character_.velocity = own_share();
        forget();
    }

private:
    using Mask = glm::vec<Vec::length(), bool>;

    static constexpr float TOLERANCE = Rules<Space>::TOLERANCE;
    /// Outlasts the one tick in which a player changes keys.
    static constexpr int PATIENCE = 2;

    static Mask are_equal(Vec a, Vec b) { return glm::lessThanEqual(glm::abs(a - b), Vec(TOLERANCE)); }

    void forget() {
        character_.inherited_velocity = character_.own_velocity = {};
        character_.rewrite_ticks = 0;
    }

    /// The flat velocity, less as much of the inherited share as the game has left in it.
    Vec own_share() const {
        const Vec now = stance_.flat(character_.velocity);
        const Vec inherited = character_.inherited_velocity;
        const Vec left =
            clamp(now - character_.own_velocity, glm::min(inherited, Vec(0)), glm::max(inherited, Vec(0)));
        const Vec own = now - stance_.flat(left);
        // Rounding must not leave a character that stood still creeping.
        return mix(own, character_.own_velocity, are_equal(own, character_.own_velocity));
    }

    Character& character_;
    Stance<Vec> stance_;
};

} // namespace keel::physics
