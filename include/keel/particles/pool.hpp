#pragma once

#include <keel/core/math.hpp>

#include <array>
#include <vector>

namespace keel::detail {

/// The live particles of one emitter in `N` dimensions: one array a number, so that updating them is a few
/// vector loops. A dead particle is replaced by the last.
template <glm::length_t N>
class ParticlePool {
public:
    using Vector = glm::vec<N, float>;

    struct Particle {
        Vector position{};
        Vector velocity{};
        /// From 0 at birth to 1 at death.
        float age = 0;
        /// One over its lifetime.
        float ageing = 1;
        /// Radians: at birth, and gained over its life.
        float angle = 0;
        float turn = 0;
    };

    std::size_t size() const { return ages_.size(); }

    Particle operator[](std::size_t index) const {
        Particle particle{
            .age = ages_[index], .ageing = ageings_[index], .angle = angles_[index], .turn = turns_[index]};
        for (glm::length_t axis = 0; const Axis& along : axes_) {
            particle.position[axis] = along.positions[index];
            particle.velocity[axis++] = along.velocities[index];
        }
        return particle;
    }

    void add(const Particle& particle);
    void update(float dt, Vector gravity, float drag);

private:
    struct Axis {
        std::vector<float> positions;
        std::vector<float> velocities;
    };

    void remove(std::size_t index);

    std::array<Axis, static_cast<std::size_t>(N)> axes_;
    std::vector<float> ages_;
    std::vector<float> ageings_;
    std::vector<float> angles_;
    std::vector<float> turns_;
};

extern template class ParticlePool<2>;
extern template class ParticlePool<3>;

} // namespace keel::detail
