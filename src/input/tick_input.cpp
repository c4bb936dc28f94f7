#include <keel/input/tick_input.hpp>

namespace keel {

const detail::InjectedType*& detail::InjectedType::first() {
    static const InjectedType* listed_last = nullptr;
    return listed_last;
}

std::optional<GameEvent> GameEvent::named(std::string_view name) {
    for (const detail::InjectedType* type = detail::InjectedType::first(); type; type = type->next)
        if (type->schema().name == name) return GameEvent(*type);
    return std::nullopt;
}

} // namespace keel
