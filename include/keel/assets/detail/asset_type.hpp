// The typed layer's way into the compiled registry.
#pragma once

#include <keel/assets/handle.hpp>

#include <string>

namespace keel {

class Assets;
class World;

namespace detail {

/// A constant whose address identifies its type.
struct AssetType {
    std::string_view name;
    /// Null without KEEL_REFLECT. With it, the type loads from JSON.
    SchemaRef schema = nullptr;
    /// Null without a default constructor.
    BoxedValue (*make)() = nullptr;
    /// The type's `static void keel_on_register(Assets&)`, if it has one: run when a registry first meets it.
    void (*on_register)(Assets&) = nullptr;
    /// The type's `void keel_check_reload(World&) const`, if it has one. It refuses an edit by throwing.
    void (*check_reload)(const void* value, World&) = nullptr;
};

template <class T>
BoxedValue box(T value) {
    return {new T(std::move(value)), [](void* boxed) { delete static_cast<T*>(boxed); }};
}

template <class T>
constexpr AssetType describe_asset() {
    AssetType type{type_name<T>()};
    if constexpr (std::is_default_constructible_v<T>) {
        type.make = [] { return box(T()); };
        if constexpr (ReflectedStruct<T>) type.schema = schema_of<T>;
    }
    if constexpr (requires(Assets& assets) { T::keel_on_register(assets); })
        type.on_register = &T::keel_on_register;
    if constexpr (requires(const T& value, World& world) { value.keel_check_reload(world); }) {
        type.check_reload = [](const void* value, World& world) {
            static_cast<const T*>(value)->keel_check_reload(world);
        };
    }
    return type;
}

template <class T>
inline constexpr AssetType asset_type = describe_asset<T>();

struct AssetKey {
    const AssetType* type = nullptr;
    std::uint64_t id = 0;

    bool operator==(const AssetKey&) const = default;
};

template <class T>
AssetKey key_of(Handle<T> handle) {
    return {&asset_type<T>, handle.id};
}

/// The options that are not at their defaults, as they stand in an asset's name.
std::string options_text(const Schema& schema, const void* options);

template <class Options>
std::string options_text(const Options& options) {
    static_assert(ReflectedStruct<Options>, "load options are saved in scenes, so they need KEEL_REFLECT");
    return options_text(schema_of<Options>(), &options);
}

} // namespace detail
} // namespace keel
