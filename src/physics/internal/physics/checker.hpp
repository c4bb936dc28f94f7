#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/entity.hpp>
#include <keel/physics/joints.hpp>

#include <string_view>

namespace keel::physics {

/// Throws a keel::Error that names the entity and the field, for a value that a solver could not survive.
class Checker {
public:
    /// Far enough from overflow that a solver may square and multiply such numbers.
    static constexpr float LARGEST = 1e12F;
    static constexpr float SMALLEST = 1e-6F;

    /// `subject` is a component or a function.
    explicit Checker(std::string_view subject, Entity entity = {}) : subject_(subject), entity_(entity) {}

    void within(std::string_view field, float value, float lowest, float highest) const {
        if (!(value >= lowest && value <= highest)) refuse(field, value, lowest, highest);
    }
    void finite(std::string_view field, float value) const { within(field, value, -LARGEST, LARGEST); }
    void positive(std::string_view field, float value) const { within(field, value, SMALLEST, LARGEST); }
    void not_negative(std::string_view field, float value) const { within(field, value, 0, LARGEST); }

    template <glm::length_t N>
    void finite(std::string_view field, glm::vec<N, float> value) const {
        for (glm::length_t i = 0; i < N; ++i) finite(field, value[i]);
    }
    template <glm::length_t N>
    void positive(std::string_view field, glm::vec<N, float> value) const {
        for (glm::length_t i = 0; i < N; ++i) positive(field, value[i]);
    }
    void finite(std::string_view field, Quat rotation) const;

    void capsule(float radius, float height) const;
    void joint_kind(const JointKind& kind) const;

    /// `problem` goes on from the field's name, as in "has no points".
    [[noreturn]] void fail(std::string_view field, std::string_view problem) const;

private:
    [[noreturn]] void refuse(std::string_view field, float value, float lowest, float highest) const;

    std::string_view subject_;
    Entity entity_;
};

} // namespace keel::physics
