#include "ecs/ticks.hpp"
#include "world_reader.hpp"

#include <keel/states/states.hpp>

#include <fmt/format.h>

namespace keel {
namespace {

/// Of what no migration has taken.
void warn_of_unknown(World& world, std::string_view source, const std::set<std::string>& fields) {
    std::set<std::string_view> names;
    std::set<std::string_view> partly_known;
    const auto note = [&](const UnknownData& data) {
        (data.type ? partly_known : names).insert(data.name());
    };
    for (const auto [unknown] : world.query<const UnknownEntityData, Without<Local>>())
        std::ranges::for_each(unknown.components, note);
    for (const auto& [name, data] : scene_types_of(world).unknown_resources) note(data);
    if (!partly_known.empty()) names.insert(fields.begin(), fields.end());
    if (names.empty()) return;
    scene_types_of(world).warn_once(
        source,
        fmt::format(
            "this program does not know {}. They are kept for the next save. If one was renamed, call "
            "rename_type or rename_field",
            fmt::join(names, ", ")));
}

} // namespace

void load_saved_world(World& world, std::string text, std::string source, const WorldLoadOptions& options) {
    const auto document = std::make_shared<const json::Document>(std::move(text), std::move(source));
    world.flush();
    Origins::of(world);
    WorldReader reader(world, document, options.start);
    if (options.is_ancestor) reader.keep_players_own();
    const Snapshot before = world.snapshot();
    const auto unknown_before = scene_types_of(world).unknown_resources;
    try {
        world.restore(reader.snapshot(), {.with_local_components = true});
        reader.finish();
        if (options.migrate) options.migrate();
        world.flush();
    } catch (...) {
        world.restore(before, {.with_local_components = true});
        scene_types_of(world).unknown_resources = unknown_before;
        throw;
    }
    warn_of_unknown(world, document->source(), reader.unknown_fields());
    for (const auto hook : world.resource<SaveHooks>().after_load) hook(world);
    detail::end_local_scopes(world);
    world.flush();
    detail::Ticks::keep_events(world);
}

} // namespace keel
