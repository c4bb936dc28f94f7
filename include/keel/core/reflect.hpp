// KEEL_REFLECT, and the schemas of the standard types that a field may have.
#pragma once

#include <keel/core/detail/field_count.hpp>
#include <keel/core/schema.hpp>
#include <keel/core/type_name.hpp>

#include <array>
#include <concepts>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>

/// A base of keel::Tag, so that lookup also finds a KEEL_REFLECT(game::Player) written at global scope.
struct KeelGlobalScope {};

namespace keel {

template <class T>
struct Tag : KeelGlobalScope {};

/// Specialise this, with a `static Schema schema()`, to add a kind of field.
template <class T>
struct Reflect {};

template <class T>
concept Reflected = requires { Reflect<T>::schema(); };

/// A type named in KEEL_REFLECT, as opposed to a number, a container or the like.
template <class T>
concept ReflectedStruct = std::is_class_v<T> && requires { keel_reflect(Tag<T>{}); };

template <class T>
const Schema& schema_of() {
    static_assert(Reflected<T>, "a reflected field has a type that reflection does not know: "
                                "write KEEL_REFLECT for that type, or leave the field out");
    static const Schema schema = Reflect<T>::schema();
    return schema;
}

namespace detail {

template <class T>
void delete_boxed(void* value) {
    delete static_cast<T*>(value);
}

template <class T>
BoxedValue make_boxed() {
    return {new T(), delete_boxed<T>};
}

template <class T>
consteval Schema::Maker maker_of() {
    if constexpr (std::is_default_constructible_v<T>)
        return make_boxed<T>;
    else
        return nullptr;
}

} // namespace detail

/// `shape` is one of the alternatives of `shape::Any`.
template <class T, class Shape>
Schema make_schema(Shape shape, std::string_view name = type_name<T>()) {
    return {name, std::move(shape), detail::maker_of<T>()};
}

/// A base for the `Reflect` of a type that is laid out as `Size` values of `Element`.
template <class T, class Element, std::size_t Size>
struct ReflectAsArray {
    static Schema schema() {
        static_assert(Size == 0 || sizeof(T) == Size * sizeof(Element));
        return make_schema<T>(shape::List{
            .element = schema_of<Element>,
            .size = [](const void*) { return Size; },
            .locate = [](void* list, std::size_t index) -> void* {
                return static_cast<Element*>(list) + index;
            },
        });
    }
};

namespace detail {

template <class T, class Number = T>
constexpr shape::Integer integer_shape() {
    return {
        .is_signed = std::is_signed_v<Number>,
        .bits = static_cast<int>(sizeof(T)) * 8,
        .get = [](const void* value) { return static_cast<std::uint64_t>(*static_cast<const T*>(value)); },
        .set = [](void* value, std::uint64_t number) { *static_cast<T*>(value) = static_cast<T>(number); },
    };
}

template <class Member>
struct FieldOf : shape::Field {};

template <class T, auto Member>
void* locate_member(void* object) {
    return &(static_cast<T*>(object)->*Member);
}

template <class T, auto Member>
consteval FieldOf<decltype(Member)> field(std::string_view name) {
    using Value = std::remove_reference_t<decltype(std::declval<T&>().*Member)>;
    static_assert(!std::is_const_v<Value>, "a const field cannot be loaded, so it cannot be reflected");
    return {{name, schema_of<Value>, locate_member<T, Member>}};
}

template <class T, class... Listed>
[[gnu::always_inline]] inline Schema schema_of_struct(std::string_view name, FieldOf<Listed>... fields) {
    constexpr bool HAS_UNLISTED = has_more_fields_than<T>(Listed{}...);
    if constexpr (requires { keel_unhashed(Tag<T>{}, std::declval<Schema>()); })
        return keel_unhashed(Tag<T>{}, struct_schema(name, {fields...}, HAS_UNLISTED, maker_of<T>()));
    else
        return struct_schema(name, {fields...}, HAS_UNLISTED, maker_of<T>());
}

template <class T>
Schema schema_of_enum(std::string_view name, std::initializer_list<shape::Enum::Enumerator> enumerators) {
    return enum_schema(name, integer_shape<T, std::underlying_type_t<T>>(), enumerators, maker_of<T>());
}

template <class T>
concept Sequence = !ReflectedStruct<T> && !std::same_as<T, std::string> && requires(T& list) {
    list.resize(0);
    { list[0] } -> std::same_as<typename T::value_type&>;
};

template <class T>
concept UniqueKeys = !ReflectedStruct<T> && requires(T& map, typename T::value_type&& entry) {
    typename T::key_type;
    map.insert(std::move(entry)).second;
};

} // namespace detail

template <ReflectedStruct T>
struct Reflect<T> {
    [[gnu::always_inline]] static Schema schema() { return keel_reflect(Tag<T>{}); }
};

template <class T>
    requires std::integral<T> || std::same_as<T, float> || std::same_as<T, double> ||
             std::same_as<T, std::string>
struct Reflect<T> {
    static Schema schema() {
        if constexpr (std::same_as<T, bool>)
            return make_schema<T>(shape::Bool{});
        else if constexpr (std::integral<T>)
            return make_schema<T>(detail::integer_shape<T>());
        else if constexpr (std::same_as<T, float>)
            return make_schema<T>(shape::Float{});
        else if constexpr (std::same_as<T, double>)
            return make_schema<T>(shape::Double{});
        else
            return make_schema<T>(shape::String{}, "string");
    }
};

template <class T>
    requires std::is_enum_v<T>
struct Reflect<T> {
    static Schema schema() {
        if constexpr (requires { keel_reflect(Tag<T>{}); })
            return keel_reflect(Tag<T>{});
        else
            return detail::schema_of_enum<T>(type_name<T>(), {});
    }
};

template <class T, std::size_t Size>
struct Reflect<std::array<T, Size>> : ReflectAsArray<std::array<T, Size>, T, Size> {};

/// std::vector, std::deque and their like.
template <detail::Sequence T>
struct Reflect<T> {
    static Schema schema() {
        return make_schema<T>(shape::List{
            .element = schema_of<typename T::value_type>,
            .size = [](const void* list) -> std::size_t { return static_cast<const T*>(list)->size(); },
            .resize = [](void* list, std::size_t size) { static_cast<T*>(list)->resize(size); },
            .locate = [](void* list, std::size_t index) -> void* { return &(*static_cast<T*>(list))[index]; },
        });
    }
};

/// std::map, std::set, and their unordered forms.
template <detail::UniqueKeys T>
struct Reflect<T> {
    static Schema schema() {
        using Key = typename T::key_type;
        constexpr bool IS_SORTED = requires { typename T::key_compare; };
        shape::Map map{.key = schema_of<Key>, .is_sorted = IS_SORTED, .clear = [](void* container) {
                           static_cast<T*>(container)->clear();
                       }};
        if constexpr (requires { typename T::mapped_type; }) {
            map.mapped = schema_of<typename T::mapped_type>;
            map.each = [](const void* container, const shape::Map::Visitor& visit) {
                for (const auto& [key, mapped] : *static_cast<const T*>(container)) visit(&key, &mapped);
            };
            map.insert = [](void* container, void* key) -> void* {
                return &(*static_cast<T*>(container))[std::move(*static_cast<Key*>(key))];
            };
        } else {
            map.each = [](const void* container, const shape::Map::Visitor& visit) {
                for (const Key& key : *static_cast<const T*>(container)) visit(&key, nullptr);
            };
            map.insert = [](void* container, void* key) -> void* {
                static_cast<T*>(container)->insert(std::move(*static_cast<Key*>(key)));
                return nullptr;
            };
        }
        return make_schema<T>(map);
    }
};

template <class T>
struct Reflect<std::optional<T>> {
    static Schema schema() {
        using Self = std::optional<T>;
        return make_schema<Self>(shape::Optional{
            .element = schema_of<T>,
            .get = [](const void* optional) -> const void* {
                const Self& self = *static_cast<const Self*>(optional);
                return self ? &*self : nullptr;
            },
            .emplace = [](void* optional) -> void* { return &static_cast<Self*>(optional)->emplace(); },
            .reset = [](void* optional) { static_cast<Self*>(optional)->reset(); },
        });
    }
};

template <>
struct Reflect<std::monostate> {
    static Schema schema() {
        return detail::struct_schema("none", {}, false, detail::maker_of<std::monostate>());
    }
};

template <class... Ts>
struct Reflect<std::variant<Ts...>> {
    using Self = std::variant<Ts...>;

    template <class T>
    static shape::Variant::Alternative alternative() {
        return {
            .schema = schema_of<T>,
            .get = [](const void* variant) -> const void* {
                return std::get_if<T>(static_cast<const Self*>(variant));
            },
            .emplace = [](void* variant) -> void* {
                return &static_cast<Self*>(variant)->template emplace<T>();
            },
        };
    }

    static Schema schema() {
        return make_schema<Self>(shape::Variant{
            .alternatives = {alternative<Ts>()...},
            .index = [](const void* variant) { return static_cast<const Self*>(variant)->index(); },
        });
    }
};

} // namespace keel

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names, not expressions.

/// `KEEL_REFLECT(Player, speed, lives)` lists the fields that the state hash, scenes and tools see. Write it
/// straight after the struct. The type's name, as written here, is its name in files and in the hash.
#define KEEL_REFLECT(Type, ...)                                                                              \
    template <class KeelSelf = Type>                                                                         \
    ::keel::Schema keel_reflect(::keel::Tag<Type>) {                                                         \
        return ::keel::detail::schema_of_struct<KeelSelf>(                                                   \
            #Type KEEL_DETAIL_EACH(KEEL_DETAIL_FIELD, __VA_ARGS__));                                         \
    }

/// `KEEL_REFLECT_ENUM(Team, Red, Blue)` gives an enum's values names in files. Without it they are numbers.
#define KEEL_REFLECT_ENUM(Type, ...)                                                                         \
    template <class KeelSelf = Type>                                                                         \
    ::keel::Schema keel_reflect(::keel::Tag<Type>) {                                                         \
        return ::keel::detail::schema_of_enum<KeelSelf>(                                                     \
            #Type, {KEEL_DETAIL_EACH(KEEL_DETAIL_ENUMERATOR, __VA_ARGS__)});                                 \
    }

/// For the engine's own bookkeeping: these fields are saved, but left out of the state hash, so that adding
/// one does not spoil the replays that users have. A difference in one soon shows in the fields that it
/// steers.
#define KEEL_DETAIL_UNHASHED(Type, ...)                                                                      \
    template <class KeelSelf = Type>                                                                         \
    ::keel::Schema keel_unhashed(::keel::Tag<Type>, ::keel::Schema schema) {                                 \
        return ::keel::detail::with_unhashed(                                                                \
            ::std::move(schema), {::keel::shape::Field{} KEEL_DETAIL_EACH(KEEL_DETAIL_FIELD, __VA_ARGS__)}); \
    }

#define KEEL_DETAIL_FIELD(name) , ::keel::detail::field<KeelSelf, &KeelSelf::name>(#name)
#define KEEL_DETAIL_ENUMERATOR(name) {#name, static_cast<::std::uint64_t>(KeelSelf::name)},

// A macro cannot call itself, so each step leaves a deferred call that the next rescan picks up. The scans
// allow for more than 256 names.
#define KEEL_DETAIL_EACH(macro, ...) __VA_OPT__(KEEL_DETAIL_SCAN_256(KEEL_DETAIL_STEP(macro, __VA_ARGS__)))
#define KEEL_DETAIL_STEP(macro, name, ...)                                                                   \
    macro(name) __VA_OPT__(KEEL_DETAIL_AGAIN KEEL_DETAIL_CALL(macro, __VA_ARGS__))
#define KEEL_DETAIL_AGAIN() KEEL_DETAIL_STEP
#define KEEL_DETAIL_CALL ()
#define KEEL_DETAIL_SCAN_256(...)                                                                            \
    KEEL_DETAIL_SCAN_64(KEEL_DETAIL_SCAN_64(KEEL_DETAIL_SCAN_64(KEEL_DETAIL_SCAN_64(__VA_ARGS__))))
#define KEEL_DETAIL_SCAN_64(...)                                                                             \
    KEEL_DETAIL_SCAN_16(KEEL_DETAIL_SCAN_16(KEEL_DETAIL_SCAN_16(KEEL_DETAIL_SCAN_16(__VA_ARGS__))))
#define KEEL_DETAIL_SCAN_16(...)                                                                             \
    KEEL_DETAIL_SCAN_4(KEEL_DETAIL_SCAN_4(KEEL_DETAIL_SCAN_4(KEEL_DETAIL_SCAN_4(__VA_ARGS__))))
#define KEEL_DETAIL_SCAN_4(...)                                                                              \
    KEEL_DETAIL_SCAN(KEEL_DETAIL_SCAN(KEEL_DETAIL_SCAN(KEEL_DETAIL_SCAN(__VA_ARGS__))))
#define KEEL_DETAIL_SCAN(...) __VA_ARGS__

// NOLINTEND(bugprone-macro-parentheses)
