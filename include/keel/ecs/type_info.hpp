// The descriptors that the compiled core works with. Each is a constant whose address identifies its type,
// so types need no registration and there is no global counter.
#pragma once

#include <keel/core/reflect.hpp>
#include <keel/ecs/detail/copyable.hpp>
#include <keel/ecs/side.hpp>

#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <type_traits>

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a type.
/// `KEEL_NEEDS(Sprite, keel::setup_renderer_2d, Transform2D)` names the set-up call without which a
/// component, resource or event does nothing and, optionally, components that must be on the same entity.
/// Errors and `World::unmet_needs` then say what is missing. For a component, that call must use
/// `register_component`.
#define KEEL_NEEDS(Type, setup, ...)                                                                         \
    [[maybe_unused]] constexpr ::keel::detail::Needs<__VA_ARGS__> keel_needs(::keel::Tag<Type>) {            \
        return {#setup};                                                                                     \
    }
// NOLINTEND(bugprone-macro-parentheses)

namespace keel {

class World;

/// A component with `static constexpr bool KEEL_WATCHED = true` has its `World::on_write` hooks run for
/// writes through pointers and queries too. Such writes cannot be seen, so handing out access to an entity's
/// component counts as one.
template <class T>
concept Watched = !std::is_const_v<T> && requires { requires T::KEEL_WATCHED; };

namespace detail {
/// Whether a lookup notes that it hands out a `T` for writing, so that snapshots can share a table without
/// reading it. Scenery is made of the engine's types. A game's plain data is compared instead, and its
/// lookups pay nothing.
template <class T>
concept Lent =
    !std::is_const_v<T> && (!std::is_trivially_copyable_v<T> || type_name<T>().starts_with("keel::"));
} // namespace detail

struct TypeInfo {
    std::string_view name;
    /// Null without KEEL_REFLECT.
    SchemaRef schema = nullptr;
    /// Unless the type says otherwise, components and reflected resources are the simulation's. Other
    /// resources are local, and so are events, since any phase may emit them.
    Side side = Side::Local;
    /// From KEEL_NEEDS, or empty.
    std::string_view setup_call{};

    bool is_local() const { return side != Side::Simulation; }
    /// Whether the state hash covers it.
    bool is_hashed() const { return schema && !is_local(); }
};

namespace detail {
class EventLog;
struct ListedType;
} // namespace detail

struct ComponentType : TypeInfo {
    /// Zero for a tag, which has no column.
    std::size_t size = 0;
    std::size_t alignment = 1;
    /// Both are null for a type that is moved as bytes.
    void (*move)(void* to, void* from, std::size_t count) noexcept = nullptr;
    void (*destroy)(void* values, std::size_t count) noexcept = nullptr;
    bool is_copyable = true;
    bool is_watched = false;
    bool is_lent = false;
    /// From `static constexpr bool KEEL_SHOWN_TO_TICKS = true`: a tick's query that requires this type finds
    /// local entities too. Widgets have it, since ticks may write them.
    bool is_shown_to_ticks = false;
    /// Into uninitialised memory, which it leaves so if it throws. Null for a type that is copied as bytes,
    /// or not at all.
    void (*copy)(void* to, const void* from, std::size_t count) = nullptr;
    /// Makes a default value in place. Null unless the type is reflected or local, and has a default
    /// constructor.
    void (*construct)(void* value) = nullptr;
    /// The type's `static void keel_on_register(World&)`, if it has one: run when a world first meets it.
    void (*on_register)(World&) = nullptr;
    /// From KEEL_NEEDS, or null.
    std::span<const ComponentType* const> (*companions)() = nullptr;
    /// Naming it is what puts the type on the list.
    const detail::ListedType* listing = nullptr;
};

struct ResourceType : TypeInfo {
    /// For snapshots. Both are null unless the type is reflected and can be copied.
    BoxedValue (*clone)(const void* value) = nullptr;
    void (*move_assign)(void* to, void* from) = nullptr;
    const detail::ListedType* listing = nullptr;
};

/// A component whose type is known only at run time.
struct ComponentValue {
    const ComponentType* type = nullptr;
    void* value = nullptr;
};

namespace detail {

/// A world image may name a type that its new world has yet to meet. So the game's types link themselves into
/// a list before `main` starts, and it never changes after that. The engine's components and resources
/// come with their set-up calls.
struct ListedType {
    ListedType(const ComponentType* as_component, const ResourceType* as_resource) noexcept;
    explicit ListedType(std::unique_ptr<EventLog> (*as_event)()) noexcept;
    static const ListedType* first();

    /// All but one are null.
    const ComponentType* component = nullptr;
    const ResourceType* resource = nullptr;
    std::unique_ptr<EventLog> (*make_event_log)() = nullptr;
    const ListedType* next;
};

template <class T>
struct Listing {
    static constexpr bool IS_WANTED = !type_name<T>().starts_with("keel::");
    static const ListedType AS_COMPONENT;
    static const ListedType AS_RESOURCE;
};

template <class... Companions>
struct Needs {
    std::string_view setup_call;

    /// A function, so that two types may name each other.
    static std::span<const ComponentType* const> companions();
};

template <class T>
inline constexpr bool IS_TAG = std::is_empty_v<T> && std::is_trivially_copyable_v<T> && sizeof(T) == 1;

template <class... Ts>
inline constexpr bool ARE_DISTINCT = true;
template <class T, class... Rest>
inline constexpr bool ARE_DISTINCT<T, Rest...> = (!std::is_same_v<T, Rest> && ...) && ARE_DISTINCT<Rest...>;

template <class T>
constexpr TypeInfo describe_type(Side usual_side) {
    TypeInfo info{.name = type_name<T>(), .side = side_of<T>(usual_side)};
    if constexpr (ReflectedStruct<T>) info.schema = schema_of<T>;
    if constexpr (requires { keel_needs(Tag<T>{}); }) info.setup_call = keel_needs(Tag<T>{}).setup_call;
    return info;
}

/// Within a catch block. The next flush to end on this thread throws; without `was_reset`, the process ends.
void report_failed_move(std::string_view type, bool was_reset) noexcept;

/// Rows cannot stop half moved, so a value whose move throws gives way to a default one.
template <class T>
void move_or_reset(T* to, T* from, std::size_t count) noexcept {
    for (std::size_t i = 0; i < count; ++i) {
        try {
            std::construct_at(to + i, std::move(from[i]));
        } catch (...) {
            report_failed_move(type_name<T>(), std::is_default_constructible_v<T>);
            if constexpr (std::is_default_constructible_v<T>) std::construct_at(to + i);
        }
    }
}

template <class T>
constexpr ComponentType describe_component() {
    static_assert(std::is_object_v<T> && !std::is_const_v<T> && std::is_move_constructible_v<T>,
                  "a component is a movable type, named without & or *");
    constexpr TypeInfo INFO = describe_type<T>(Side::Simulation);
    ComponentType type{INFO, IS_TAG<T> ? 0 : sizeof(T), alignof(T)};
    type.is_watched = Watched<T>;
    type.is_lent = Lent<T>;
    type.is_shown_to_ticks = requires { requires T::KEEL_SHOWN_TO_TICKS; };
    if constexpr (Listing<T>::IS_WANTED) type.listing = &Listing<T>::AS_COMPONENT;
    if constexpr (!std::is_trivially_copyable_v<T>) {
        type.move = [](void* to, void* from, std::size_t count) noexcept {
            if constexpr (std::is_nothrow_move_constructible_v<T>)
                std::uninitialized_move_n(static_cast<T*>(from), count, static_cast<T*>(to));
            else
                move_or_reset(static_cast<T*>(to), static_cast<T*>(from), count);
        };
        type.destroy = [](void* values, std::size_t count) noexcept {
            std::destroy_n(static_cast<T*>(values), count);
        };
        type.is_copyable = can_copy<T>();
        if constexpr (can_copy<T>()) {
            type.copy = [](void* to, const void* from, std::size_t count) {
                std::uninitialized_copy_n(static_cast<const T*>(from), count, static_cast<T*>(to));
            };
        }
    }
    if constexpr ((ReflectedStruct<T> || INFO.side != Side::Simulation) &&
                  std::is_default_constructible_v<T>) {
        type.construct = [](void* value) { std::construct_at(static_cast<T*>(value)); };
    }
    if constexpr (requires { &T::keel_on_register; }) type.on_register = &T::keel_on_register;
    if constexpr (requires { keel_needs(Tag<T>{}); })
        type.companions = decltype(keel_needs(Tag<T>{}))::companions;
    return type;
}

template <class T>
constexpr ResourceType describe_resource() {
    ResourceType type{describe_type<T>(ReflectedStruct<T> ? Side::Simulation : Side::Local)};
    // A copy through a base class would be sliced.
    if constexpr (ReflectedStruct<T> && !std::is_polymorphic_v<T>) {
        if constexpr (can_copy<T>() && std::is_copy_assignable_v<T>) {
            if constexpr (Listing<T>::IS_WANTED) type.listing = &Listing<T>::AS_RESOURCE;
            type.clone = [](const void* value) {
                return BoxedValue(new T(*static_cast<const T*>(value)),
                                  [](void* copy) { delete static_cast<T*>(copy); });
            };
            type.move_assign = [](void* to, void* from) {
                if constexpr (std::is_move_assignable_v<T>)
                    *static_cast<T*>(to) = std::move(*static_cast<T*>(from));
                else
                    *static_cast<T*>(to) = *static_cast<const T*>(from);
            };
        }
    }
    return type;
}

} // namespace detail

template <class T>
inline constexpr ComponentType component_type = detail::describe_component<T>();

template <class T>
inline constexpr ResourceType resource_type = detail::describe_resource<T>();

template <class T>
inline constexpr TypeInfo event_type = detail::describe_type<T>(Side::Local);

namespace detail {

template <class T>
const ListedType Listing<T>::AS_COMPONENT{&component_type<T>, nullptr};
template <class T>
const ListedType Listing<T>::AS_RESOURCE{nullptr, &resource_type<T>};

template <class... Ts>
inline constexpr std::array<const ComponentType*, sizeof...(Ts)> component_types{&component_type<Ts>...};

template <class... Companions>
std::span<const ComponentType* const> Needs<Companions...>::companions() {
    return component_types<Companions...>;
}

} // namespace detail
} // namespace keel
