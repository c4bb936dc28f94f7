#pragma once

#include <keel/core/color.hpp>

#include <map>
#include <string>
#include <string_view>
#include <variant>

namespace keel {

/// Tiled's custom properties. A member of a class or a list is named with a dot: "stats.health", "stops.0".
struct MapProperties {
    /// A reference to an object is its id, and a file is its path from the map's folder.
    using Value = std::variant<bool, int, float, std::string, Color>;

    std::map<std::string, Value, std::less<>> values{};

    bool has(std::string_view name) const { return values.contains(name); }

    /// `fallback` if there is no such property. Throws if it is not a `T`, though any number is a float, and
    /// a colour is also its text, "#aarrggbb". An enum with KEEL_REFLECT_ENUM is read from its name.
    template <Reflected T>
    T get(std::string_view name, T fallback = {}) const {
        read(name, schema_of<T>(), &fallback);
        return fallback;
    }
    std::string get(std::string_view name, const char* fallback) const {
        return get<std::string>(name, fallback);
    }

    /// A `T` in which each field that has a property of its name is read as by `get`.
    template <ReflectedStruct T>
    T as(T defaults = {}) const {
        return get<T>("", std::move(defaults));
    }

    bool operator==(const MapProperties&) const = default;

private:
    void read(std::string_view name, const Schema& schema, void* value) const;
};
KEEL_REFLECT(keel::MapProperties, values)

} // namespace keel
