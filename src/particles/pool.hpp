#pragma once

#include <keel/core/math.hpp>

#include <array>
#include <vector>

namespace keel::particles {

template <glm::length_t N>
struct Particle {
    glm::vec<N, float> position{};
    glm::vec<N, float> velocity{};
    /// From 0 at birth to 1 at death.
    float age = 0;
    /// One over its lifetime.
    float ageing = 1;
    /// Radians: at birth, and gained over its life.
    float angle = 0;
    float turn = 0;
};

/// The particles of one emitter in `N` dimensions: one array a number, so that updating them is a few vector
/// loops. They keep the order of their births, since smoke flickers if overlapping puffs change places. So
/// the dead stay where they are until there are enough of them to be worth a sweep.
template <glm::length_t N>
class Pool {
public:
    using Vector = glm::vec<N, float>;

    /// How many are alive.
    std::size_t count() const { return alive_; }

    void add(const Particle<N>& particle);
    void update(float dt, Vector gravity, float drag);

    /// The living, oldest first.
    template <class Visitor>
    void each(Visitor visit) const {
        for (std::size_t i = 0; i < used_; ++i) {
            if (!is_alive(columns_[AGE][i])) continue;
            Particle<N> particle{.age = columns_[AGE][i],
                                 .ageing = columns_[AGEING][i],
                                 .angle = columns_[ANGLE][i],
                                 .turn = columns_[TURN][i]};
            for (glm::length_t axis = 0; axis < N; ++axis) {
                particle.position[axis] = columns_[position_column(axis)][i];
                particle.velocity[axis] = columns_[velocity_column(axis)][i];
            }
            visit(particle);
        }
    }

private:
    static constexpr std::size_t AGE = 0;
    static constexpr std::size_t AGEING = 1;
    static constexpr std::size_t ANGLE = 2;
    static constexpr std::size_t TURN = 3;
    static constexpr std::size_t position_column(glm::length_t axis) { return 4 + 2 * std::size_t(axis); }
    static constexpr std::size_t velocity_column(glm::length_t axis) { return position_column(axis) + 1; }

    static bool is_alive(float age) { return age < 1; }
    void sweep();

    std::array<std::vector<float>, 4 + 2 * std::size_t{N}> columns_;
    std::size_t used_ = 0;
    std::size_t alive_ = 0;
};

extern template class Pool<2>;
extern template class Pool<3>;

} // namespace keel::particles
