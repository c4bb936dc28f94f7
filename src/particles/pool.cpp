#include "pool.hpp"

#include <algorithm>
#include <cstdint>

namespace keel::particles {

template <glm::length_t N>
void Pool<N>::add(const Particle<N>& particle) {
    if (used_ == columns_[AGE].size()) {
        for (std::vector<float>& column : columns_) column.resize(used_ + used_ / 2 + 16);
    }
    columns_[AGE][used_] = particle.age;
    columns_[AGEING][used_] = particle.ageing;
    columns_[ANGLE][used_] = particle.angle;
    columns_[TURN][used_] = particle.turn;
    for (glm::length_t axis = 0; axis < N; ++axis) {
        columns_[position_column(axis)][used_] = particle.position[axis];
        columns_[velocity_column(axis)][used_] = particle.velocity[axis];
    }
    ++used_;
    if (is_alive(particle.age)) ++alive_;
}

template <glm::length_t N>
void Pool<N>::update(float dt, Vector gravity, float drag) {
    const float kept = std::exp(-drag * dt);
    for (glm::length_t axis = 0; axis < N; ++axis) {
        float* positions = columns_[position_column(axis)].data();
        float* velocities = columns_[velocity_column(axis)].data();
        const float gained = gravity[axis] * dt;
        for (std::size_t i = 0; i < used_; ++i) {
            velocities[i] = velocities[i] * kept + gained;
            positions[i] += velocities[i] * dt;
        }
    }

    float* ages = columns_[AGE].data();
    const float* ageings = columns_[AGEING].data();
    // As wide as a float, so that it shares their vector loop.
    std::uint32_t alive = 0;
    for (std::size_t i = 0; i < used_; ++i) {
        ages[i] += ageings[i] * dt;
        alive += is_alive(ages[i]) ? 1U : 0U;
    }
    alive_ = alive;
    if (used_ - alive_ > alive_ / 4) sweep();
}

template <glm::length_t N>
void Pool<N>::sweep() {
    // Deaths come at random, so each row is copied and then kept or not, with no branch to mispredict.
    std::size_t kept = 0;
    for (std::size_t i = 0; i < used_; ++i) {
        const bool stays = is_alive(columns_[AGE][i]);
        for (std::vector<float>& column : columns_) column[kept] = column[i];
        kept += stays ? 1 : 0;
    }
    used_ = kept;
}

template class Pool<2>;
template class Pool<3>;

} // namespace keel::particles
