#pragma once

#include <keel/core/reflect.hpp>

#include <compare>
#include <cstdint>
#include <functional>

namespace keel {

/// Refers to an asset of type `T`. The id is a hash of the asset's name, so a handle is plain data that does
/// not depend on what was loaded before it, and can take part in the state hash.
template <class T>
struct Handle {
    /// Zero refers to nothing.
    std::uint64_t id = 0;

    explicit operator bool() const { return id != 0; }
    bool operator==(const Handle&) const = default;
    std::strong_ordering operator<=>(const Handle&) const = default;
};

template <class T>
struct Reflect<Handle<T>> {
    static Schema schema() {
        return make_schema<Handle<T>>(shape::Reference{
            .target = type_name<T>(),
            .get = [](const void* handle) { return static_cast<const Handle<T>*>(handle)->id; },
            .set = [](void* handle, std::uint64_t id) { static_cast<Handle<T>*>(handle)->id = id; },
        });
    }
};

} // namespace keel

template <class T>
struct std::hash<keel::Handle<T>> {
    std::size_t operator()(keel::Handle<T> handle) const noexcept {
        return static_cast<std::size_t>(handle.id);
    }
};
