#pragma once

#include <keel/core/reflect.hpp>

#include <string>

namespace keel {

/// What people call an entity, such as the name of a node in a model. It need not be unique.
struct Name {
    std::string text{};

    bool operator==(const Name&) const = default;
};
KEEL_REFLECT(keel::Name, text)

} // namespace keel
