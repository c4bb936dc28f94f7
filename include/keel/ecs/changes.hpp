// Change detection. It goes by what a system last saw, so nothing that writes a component has to report it.
#pragma once

#include <keel/ecs/detail/query_terms.hpp>

namespace keel {

/// A term of a system's query: matches the entities whose `T` differs from the one that this system last saw,
/// and those that are new to the query. It yields nothing.
template <class T>
struct Changed {};

/// A term of a system's query: matches the entities that have gained a `T` since this system last ran. It
/// yields nothing.
template <class T>
struct Added {};

/// A system's parameter: the entities that had a `T` when it last ran, and have lost it or died since. They
/// come by ascending id, and are good until the system returns.
template <class T>
class Removed {
public:
    using value_type = Entity;
    using const_iterator = std::span<const Entity>::iterator;

    Removed() = default;
    explicit Removed(std::span<const Entity> entities) : entities_(entities) {}

    const_iterator begin() const { return entities_.begin(); }
    const_iterator end() const { return entities_.end(); }
    std::size_t size() const { return entities_.size(); }
    bool empty() const { return entities_.empty(); }

private:
    std::span<const Entity> entities_;
};

namespace detail {

template <WatchKind Kind, class T>
constexpr WatchTerm watch_term() {
    WatchTerm term{Kind, &component_type<T>};
    if constexpr (Kind == WatchKind::Removed) {
        term.among = &Signature<With<T>>::SHAPE;
    } else if constexpr (Kind == WatchKind::Added) {
        // The rest of the query decides whether a tick is shown local entities.
        term.among = &Signature<With<T>, Optional<const Local>>::SHAPE;
    } else if constexpr (!IS_TAG<T>) {
        static_assert(can_copy<T>(), "Changed<T> compares each T with a copy, so T must be copyable");
        term.find_differences = find_differences<T>;
    }
    return term;
}

template <class T>
struct Term<Changed<T>> : Term<With<T>> {
    static constexpr WatchTerm WATCH = watch_term<WatchKind::Changed, std::remove_const_t<T>>();
    using Compared = const T;
};

template <class T>
struct Term<Added<T>> : Term<With<T>> {
    static constexpr WatchTerm WATCH = watch_term<WatchKind::Added, std::remove_const_t<T>>();
};

template <class T>
concept WatchingTerm = requires { Term<T>::WATCH; };

template <class... Terms>
inline constexpr auto watch_terms = []<class... Ts>(TypeList<Ts...>) {
    return std::array<WatchTerm, sizeof...(Ts)>{Term<Ts>::WATCH...};
}(decltype((TypeList<>{} + ... + std::conditional_t<WatchingTerm<Terms>, TypeList<Terms>, TypeList<>>{})){});

} // namespace detail
} // namespace keel
