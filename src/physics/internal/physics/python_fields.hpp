// What the 2D and 3D physics components of Python Keel's scenes have in common.
#pragma once

#include <keel/physics/body.hpp>
#include <keel/scene/python_import.hpp>

namespace keel::physics {

inline BodyType python_body_type(const PythonComponent& python) {
    const int type = python.get("body_type", 0);
    if (type < 0 || type > 2) python.fail("body_type", "expected 0 (dynamic), 1 (static) or 2 (kinematic)");
    return static_cast<BodyType>(type);
}

} // namespace keel::physics
