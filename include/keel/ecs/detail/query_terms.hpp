// What each kind of query term asks of an archetype, and what it yields from a column.
#pragma once

#include <keel/core/detail/prefetch.hpp>
#include <keel/ecs/detail/by_value.hpp>
#include <keel/ecs/detail/selection.hpp>

#include <array>
#include <span>
#include <tuple>

namespace keel {

/// A query term: matches only entities that have all of these, and yields nothing.
template <class... Ts>
struct With {};

/// A query term: matches only entities that have none of these, and yields nothing.
template <class... Ts>
struct Without {};

/// A query term: yields a pointer, which is null for an entity that lacks `T`.
template <class T>
struct Optional {};

namespace detail {

template <class... Ts>
struct TypeList {
    static constexpr std::size_t SIZE = sizeof...(Ts);
};

template <class... Ts, class... Us>
TypeList<Ts..., Us...> operator+(TypeList<Ts...>, TypeList<Us...>);

template <class T>
struct Term {
    static_assert(!std::is_reference_v<T> && !std::is_pointer_v<T>,
                  "a query term is written without & or *: T, const T or keel::Optional<T>");
    using Yielded = TypeList<T>;
    using Required = TypeList<T>;
    using Excluded = TypeList<>;
    using Stored = T;
    using Value = T&;

    static Value at(Stored* column, std::size_t row) { return column[row]; }
};

template <class T>
    requires std::is_same_v<const T, const Entity>
struct Term<T> {
    using Yielded = TypeList<Entity>;
    using Required = TypeList<Entity>;
    using Excluded = TypeList<>;
    using Stored = const Entity;
    using Value = Entity;

    static Value at(Stored* column, std::size_t row) { return column[row]; }
};

template <class T>
struct Term<Optional<T>> {
    using Yielded = TypeList<Optional<T>>;
    using Required = TypeList<>;
    using Excluded = TypeList<>;
    using Stored = T;
    using Value = T*;

    static Value at(Stored* column, std::size_t row) { return column ? column + row : nullptr; }
};

template <class... Ts>
struct Term<With<Ts...>> {
    using Yielded = TypeList<>;
    using Required = TypeList<Ts...>;
    using Excluded = TypeList<>;
};

template <class... Ts>
struct Term<Without<Ts...>> {
    using Yielded = TypeList<>;
    using Required = TypeList<>;
    using Excluded = TypeList<Ts...>;
};

template <class List>
inline constexpr auto types_in = nullptr;
template <class... Ts>
inline constexpr std::array<const ComponentType*, sizeof...(Ts)> types_in<TypeList<Ts...>>{
    &component_type<std::remove_const_t<typename Term<Ts>::Stored>>...};

template <class... Terms>
struct Signature {
    using Yielded = decltype((TypeList<>{} + ... + typename Term<Terms>::Yielded{}));
    using Required = decltype((TypeList<>{} + ... + typename Term<Terms>::Required{}));
    using Excluded = decltype((TypeList<>{} + ... + typename Term<Terms>::Excluded{}));
    static_assert(Required::SIZE > 0,
                  "a query needs a term that is not Optional or Without; keel::Entity will do");

    static constexpr bool IS_ONLY_LOCAL = []<class... Ts>(TypeList<Ts...>) {
        return (std::is_same_v<const Ts, const Local> || ...);
    }(Required{});
    static constexpr QueryShape SHAPE{types_in<Yielded>, types_in<Required>, types_in<Excluded>};
};

/// One pointer for each yielded term, into one archetype.
template <class List, class Indices = std::make_index_sequence<List::SIZE>>
class Cursor;

template <class... Ts, std::size_t... I>
class Cursor<TypeList<Ts...>, std::index_sequence<I...>> {
public:
    static constexpr bool IS_BARE_ENTITY = std::is_same_v<TypeList<Ts...>, TypeList<Entity>>;
    static constexpr bool IS_READ_ONLY = (std::is_const_v<typename Term<Ts>::Stored> && ...);
    static constexpr bool IS_LENT = (Lent<typename Term<Ts>::Stored> || ...);
    template <class Fn>
    static constexpr bool IS_BODY = std::is_invocable_v<Fn&, typename Term<Ts>::Value...>;

    using Row = std::conditional_t<IS_BARE_ENTITY, Entity, std::tuple<typename Term<Ts>::Value...>>;
    using Spans = std::tuple<std::span<typename Term<Ts>::Stored>...>;
    /// For each term, its columns by archetype index. They are good until the next flush.
    using Tables = std::array<std::byte* const*, sizeof...(Ts)>;

    static Tables tables_of([[maybe_unused]] const QueryState& state) {
        return {state.record(I).columns.data()...};
    }

    Cursor([[maybe_unused]] const Tables& tables, [[maybe_unused]] std::uint32_t archetype)
        : columns_{tables[I][archetype]...} {}
    Cursor(const QueryState& state, std::uint32_t archetype) : Cursor(tables_of(state), archetype) {}

    /// Notes that the writable terms of every row, or of one, are handed out.
    static void expose([[maybe_unused]] const QueryState& state) {
        if constexpr (!IS_READ_ONLY) state.lend();
        ((Watched<typename Term<Ts>::Stored> ? state.expose(I) : void()), ...);
    }
    static void expose([[maybe_unused]] const QueryState& state, [[maybe_unused]] Entity entity) {
        ((Watched<typename Term<Ts>::Stored> ? state.record(I).expose(entity) : void()), ...);
    }

    /// Whether a body takes a writable term by value.
    template <class Fn>
    static constexpr bool writes_to_a_copy() {
        return (is_copied<Fn, Ts, I>() || ...);
    }

    Row row([[maybe_unused]] std::size_t index) const { return Row{Term<Ts>::at(column<Ts, I>(), index)...}; }
    void read_ahead([[maybe_unused]] std::size_t index) const {
        (prefetch(Term<Ts>::Required::SIZE > 0 ? column<Ts, I>() + index : nullptr), ...);
    }
    Spans spans([[maybe_unused]] std::size_t size) const {
        return {std::span(column<Ts, I>(), columns_[I] ? size : 0)...};
    }

    /// The whole row, its entity, or a reference to one of its components.
    template <class T>
    static decltype(auto) part_of(const Row& row) {
        constexpr bool IS_WRITABLE = (std::is_same_v<Ts, T> || ...);
        if constexpr (std::is_same_v<T, Row>) {
            return Row(row);
        } else if constexpr (!IS_WRITABLE && !(std::is_same_v<Ts, const T> || ...)) {
            static_assert(sizeof(T) == 0,
                          "single<T> and at<T> take one of the query's own components, or Entity");
        } else if constexpr (std::is_same_v<T, Entity>) {
            return Entity(std::get<Entity>(row));
        } else {
            return std::get<std::conditional_t<IS_WRITABLE, T&, const T&>>(row);
        }
    }

    /// The engine's hottest loop: plain indexing of local pointers, which compilers vectorise.
    template <class Fn>
    void run(Fn& body, std::size_t first, std::size_t last) const {
        [&](auto*... columns) {
            for (std::size_t index = first; index < last; ++index) body(Term<Ts>::at(columns, index)...);
        }(column<Ts, I>()...);
    }

private:
    template <class Fn, class T, std::size_t Index>
    static constexpr bool is_copied() {
        if constexpr (std::is_same_v<typename Term<T>::Value, T&> && !std::is_const_v<T> &&
                      !std::is_empty_v<T>)
            return takes_by_value<Fn, Index, T, typename Term<Ts>::Value...>(std::index_sequence<I...>{});
        else
            return false;
    }

    template <class T, std::size_t Index>
    auto* column() const {
        return reinterpret_cast<typename Term<T>::Stored*>(columns_[Index]);
    }

    std::array<std::byte*, sizeof...(Ts)> columns_{};
};

} // namespace detail
} // namespace keel
