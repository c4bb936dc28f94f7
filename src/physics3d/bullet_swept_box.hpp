#pragma once

#include <btBulletCollisionCommon.h>

#include <algorithm>

namespace keel::physics::bullet {

/// The bounds of a shape that moves in a straight line, for searching a tree.
class SweptBox {
public:
    SweptBox(const btVector3& start_low, const btVector3& start_high, const btVector3& translation)
        : start_(btDbvtVolume::FromMM(start_low, start_high)), whole_(start_), translation_(translation) {
        whole_.SignedExpand(translation);
        const btVector3 size = start_.Lengths();
        is_short_ = translation.length() <= size[size.minAxis()];
    }

    /// Around the whole way.
    const btDbvtVolume& bounds() const { return whole_; }
    /// It moves less than its own size, so `bounds` holds little that it does not pass through.
    bool is_short() const { return is_short_; }

    bool meets(const btDbvtVolume& other) const {
        btVector3 gaps = other.Mins() - whole_.Maxs();
        gaps.setMax(whole_.Mins() - other.Maxs());
        if (std::max({gaps.x(), gaps.y(), gaps.z()}) > 0) return false;
        return is_short_ || is_in_line(other);
    }

private:
    /// Whether the way's line passes through the other box, grown by this one.
    bool is_in_line(const btDbvtVolume& other) const {
        const btVector3 half = other.Extents() + start_.Extents();
        const btVector3 along = translation_.absolute();
        const btVector3 aside = translation_.cross(other.Center() - start_.Center()).absolute();
        return aside.x() <= half.y() * along.z() + half.z() * along.y() &&
               aside.y() <= half.z() * along.x() + half.x() * along.z() &&
               aside.z() <= half.x() * along.y() + half.y() * along.x();
    }

    btDbvtVolume start_;
    btDbvtVolume whole_;
    btVector3 translation_;
    bool is_short_ = false;
};

} // namespace keel::physics::bullet
