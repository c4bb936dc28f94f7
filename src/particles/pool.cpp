#include <keel/particles/pool.hpp>

namespace keel::detail {

template <glm::length_t N>
void ParticlePool<N>::add(const Particle& particle) {
    for (glm::length_t axis = 0; Axis & along : axes_) {
        along.positions.push_back(particle.position[axis]);
        along.velocities.push_back(particle.velocity[axis++]);
    }
    ages_.push_back(particle.age);
    ageings_.push_back(particle.ageing);
    angles_.push_back(particle.angle);
    turns_.push_back(particle.turn);
}

template <glm::length_t N>
void ParticlePool<N>::remove(std::size_t index) {
    const auto fill_gap = [index](std::vector<float>& column) {
        column[index] = column.back();
        column.pop_back();
    };
    for (Axis& along : axes_) {
        fill_gap(along.positions);
        fill_gap(along.velocities);
    }
    for (std::vector<float>* column : {&ages_, &ageings_, &angles_, &turns_}) fill_gap(*column);
}

template <glm::length_t N>
void ParticlePool<N>::update(float dt, Vector gravity, float drag) {
    const float kept = std::exp(-drag * dt);
    for (glm::length_t axis = 0; Axis & along : axes_) {
        const float gained = gravity[axis++] * dt;
        for (std::size_t i = 0; i < along.positions.size(); ++i) {
            along.velocities[i] = along.velocities[i] * kept + gained;
            along.positions[i] += along.velocities[i] * dt;
        }
    }

    // Counting deaths vectorises and searching for them does not, so only blocks that have some are searched.
    // Going backwards, whatever fills a gap has already aged.
    constexpr std::size_t BLOCK = 64;
    for (std::size_t last = size(); last > 0;) {
        const std::size_t first = last - std::min(last, BLOCK);
        int deaths = 0;
        for (std::size_t i = first; i < last; ++i) {
            ages_[i] += ageings_[i] * dt;
            deaths += ages_[i] >= 1 ? 1 : 0;
        }
        while (deaths > 0) {
            if (!(ages_[--last] >= 1)) continue;
            remove(last);
            --deaths;
        }
        last = first;
    }
}

template class ParticlePool<2>;
template class ParticlePool<3>;

} // namespace keel::detail
