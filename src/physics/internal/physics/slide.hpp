// What is left of a character's motion once surfaces have had their say.
#pragma once

#include <keel/core/math.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace keel::physics {

/// A cosine below which a direction is along a surface.
inline constexpr float GRAZING = 1e-3F;
/// How many surfaces one move may meet.
inline constexpr std::size_t MAX_SLIDES = 6;

template <class Vec>
Vec clipped(Vec v, Vec normal) {
    return v - normal * std::min(dot(v, normal), 0.0F);
}

/// Which way is up for one character, and what it can stand on.
template <class Vec>
struct Stance {
    /// Zero without gravity.
    Vec up{};
    /// Of the steepest ground.
    float cosine = 1;

    Vec vertical(Vec v) const { return up * dot(v, up); }
    Vec flat(Vec v) const { return v - vertical(v); }
    bool is_walkable(Vec normal) const { return dot(normal, up) >= cosine; }
    /// It faces up, but cannot be stood on.
    bool is_steep_slope(Vec normal) const { return dot(normal, up) >= GRAZING && !is_walkable(normal); }
    /// Whether a line is steeper than any ground.
    bool is_steep_line(Vec along) const { return length(flat(along)) < cosine * length(along); }
    /// Raised or lowered into a walkable surface, at the same speed over the ground.
    Vec along_ground(Vec v, Vec normal) const { return v - up * (dot(v, normal) / dot(up, normal)); }
};

/// The surfaces that one move has met. Falling and rising turn into sideways motion along them, but pressing
/// against a steep one never turns into height, or characters would climb cliffs.
template <class Vec>
class Slide {
public:
    explicit Slide(const Stance<Vec>& stance) : stance_(stance) {}

    std::span<const Vec> normals() const { return {normals_.data(), count_}; }
    bool is_full() const { return count_ == MAX_SLIDES; }
    void add(Vec normal) { normals_.at(count_++) = normal; }

    /// Along one surface if the others allow it, or else along the crease between two.
    Vec along(Vec v) const {
        if (allows(v)) return v;
        for (std::size_t i = count_; i-- > 0;)
            if (const Vec tried = along_surface(v, normals_[i]); allows(tried)) return tried;
        if constexpr (Vec::length() == 3) {
            for (std::size_t i = count_; i-- > 0;) {
                for (std::size_t j = i; j-- > 0;) {
                    const Vec crease = cross(normals_[i], normals_[j]);
                    if (length(crease) < GRAZING) continue;
                    if (const Vec tried = along_crease(v, normalize(crease)); allows(tried)) return tried;
                }
            }
        }
        return {};
    }

    /// Whether steep slopes hold a character between them.
    bool is_wedge() const { return count_ > 1 && !stance_.is_steep_line(along(-stance_.up)); }

private:
    bool allows(Vec v) const {
        const float most = GRAZING * length(v);
        return std::ranges::all_of(normals(), [&](Vec normal) { return -dot(v, normal) <= most; });
    }

    Vec along_surface(Vec v, Vec normal) const {
        if (dot(v, normal) >= 0) return v;
        // A jump ends at a gentle roof.
        if (stance_.is_walkable(-normal)) return clipped(clipped(v, -stance_.up), normal);
        const Vec wall = normalize_or_zero(stance_.flat(normal));
        if (dot(stance_.vertical(v), normal) < 0) return clipped(clipped(v, wall), normal);
        return v - wall * (dot(v, normal) / dot(wall, normal));
    }

    Vec along_crease(Vec v, Vec crease) const {
        if (stance_.is_steep_line(crease)) return crease * (dot(v, stance_.up) / dot(crease, stance_.up));
        return crease * dot(v, crease);
    }

    Stance<Vec> stance_;
    std::array<Vec, MAX_SLIDES> normals_{};
    std::size_t count_ = 0;
};

} // namespace keel::physics
