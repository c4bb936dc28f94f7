// Finds what KEEL_NEEDS asks for and a world lacks. Nothing is allocated when all is well.
#include <keel/ecs/world.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel {
namespace {

UnmetNeed lack_of_setup(const TypeInfo& type) {
    return {&type, fmt::format("{} does nothing in this game: call {} before app.run()", type.name,
                               type.setup_call)};
}

UnmetNeed lack_of_companion(const ComponentType& type, const ComponentType& companion, Entity entity) {
    return {&type, fmt::format("the {} of {} does nothing: give that entity a {}", type.name,
                               to_string(entity), companion.name)};
}

} // namespace

std::vector<UnmetNeed> World::unmet_needs() const {
    std::vector<UnmetNeed> needs;
    for (const auto& archetype : state_->storage.archetypes()) {
        if (archetype->size() == 0) continue;
        const auto has = [&](const ComponentType* type) { return archetype->column(*type) != nullptr; };
        for (const ComponentType* type : archetype->types()) {
            if (type->setup_call.empty()) continue;
            const detail::ComponentRecord& record = *state_->storage.find(*type);
            if (std::ranges::any_of(record.expected_beside, has)) continue;
            const auto companions = type->companions();
            const auto absent = std::ranges::find_if_not(companions, has);
            if (!record.is_expected)
                needs.push_back(lack_of_setup(*type));
            else if (absent != companions.end())
                needs.push_back(lack_of_companion(*type, **absent, archetype->entities().front()));
        }
    }
    for (const auto& channel : state_->events.channels()) {
        const bool is_read = !channel->simulation->readers.empty() || !channel->render->readers.empty();
        if (!channel->type->setup_call.empty() && channel->render->size() > 0 && !is_read)
            needs.push_back(lack_of_setup(*channel->type));
    }
    return needs;
}

} // namespace keel
