#include <keel/transform/transform.hpp>

#include <glm/gtc/quaternion.hpp>

namespace keel {

Mat4 to_matrix(const Transform2D& transform) {
    const Vec2 x = direction(transform.rotation);
    return {Vec4(x * transform.scale.x, 0, 0), Vec4(Vec2(-x.y, x.x) * transform.scale.y, 0, 0),
            Vec4(0, 0, 1, 0), Vec4(transform.position, 0, 1)};
}

Mat4 to_matrix(const Transform3D& transform) {
    const glm::mat3 axes = glm::mat3_cast(transform.rotation);
    return {Vec4(axes[0] * transform.scale.x, 0), Vec4(axes[1] * transform.scale.y, 0),
            Vec4(axes[2] * transform.scale.z, 0), Vec4(transform.position, 1)};
}

} // namespace keel
