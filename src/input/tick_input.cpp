#include <keel/input/tick_input.hpp>

#include <utility>

namespace keel {
namespace {

const detail::InjectedType*& first_injected_type() {
    static const detail::InjectedType* first = nullptr;
    return first;
}

} // namespace

detail::InjectedType::InjectedType(SchemaRef schema_of_type, void (*emit_value)(World&, const void*)) noexcept
    : schema(schema_of_type), emit(emit_value), next(std::exchange(first_injected_type(), this)) {}

std::optional<GameEvent> GameEvent::named(std::string_view name) {
    for (const detail::InjectedType* type = first_injected_type(); type; type = type->next)
        if (type->schema().name == name) return GameEvent(*type, type->schema().make());
    return std::nullopt;
}

} // namespace keel
