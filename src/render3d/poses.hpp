// Where things appear between two ticks. The previous poses live here, by entity id, so that games need no
// extra component and the simulation cannot see them.
#pragma once

#include <keel/render3d/renderer3d.hpp>

#include <bit>
#include <vector>

namespace keel::render3d {

class Poses {
public:
    Poses(World& world, const Renderer3DOptions& options);

    void before_tick();
    void begin_frame(float alpha, const EventRange<Teleported>& teleports);

    /// `now`, drawn back towards where the entity was a tick ago. The rotation is not of unit length.
    Transform3D blend(Entity entity, const Transform3D& now) const {
        if (lag_ == 0 || entity.id() >= before_.size()) return now;
        const auto& [before, generation, tick] = before_[entity.id()];
        if (tick != tick_ || generation != entity.generation()) return now;

        // Nearly every change is small and leaves the scale alone. Then position and rotation are just
        // numbers to blend, four at a time.
        using Numbers = std::array<float, sizeof(Transform3D) / sizeof(float)>;
        auto numbers = std::bit_cast<Numbers>(now);
        const auto old = std::bit_cast<Numbers>(before);
        std::array<float, 4> squares{};
        for (std::size_t i = 0; i < 8; ++i) {
            const float change = numbers[i] - old[i];
            squares[i % 4] += change * change;
            numbers[i] -= change * lag_;
        }
        if ((squares[0] + squares[2]) + (squares[1] + squares[3]) <= small_change_squared_ &&
            now.scale == before.scale) [[likely]]
            return std::bit_cast<Transform3D>(numbers);
        return blend_large_change(before, now);
    }

    /// Blended at every level of the hierarchy. The identity for NULL_ENTITY.
    Mat4 in_world(Entity entity);

private:
    struct Before {
        Transform3D transform;
        std::uint32_t generation = 0;
        std::uint32_t tick = 0;
    };

    struct Resolved {
        Mat4 matrix{1};
        std::uint64_t frame = 0;
    };

    Transform3D blend_large_change(const Transform3D& before, const Transform3D& now) const;

    const World& world_;
    bool interpolates_;
    float longest_move_squared_;
    /// No teleport is this small, nor is the change from a quaternion to its negative.
    float small_change_squared_ = std::min(longest_move_squared_, 1.0F);
    Query<Entity, const Transform3D> transforms_;
    std::vector<Before> before_;
    std::uint32_t tick_ = 1;
    /// One less alpha: how much of the last tick's change is not yet shown.
    float lag_ = 0;
    std::vector<Resolved> resolved_;
    std::vector<Entity> unresolved_;
    std::uint64_t frame_ = 1;
};

} // namespace keel::render3d
