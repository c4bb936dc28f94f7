#include "readiness.hpp"

#include <keel/app/simulation.hpp>
#include <keel/input/input_state.hpp>
#include <keel/scene/world_image.hpp>

#include <fmt/core.h>

namespace keel::online {
namespace {

template <class... Events>
bool is_device(const TypeInfo* type, std::type_identity<std::variant<Events...>> /*events*/) {
    return type == &resource_type<InputState> || ((type == &event_type<Events>) || ...);
}

void check_no_tick_reads_devices(const Scheduler& scheduler) {
    for (const Phase phase : {Phase::PreUpdate, Phase::Update, Phase::PostUpdate}) {
        for (const SystemId system : scheduler.systems(phase)) {
            for (const Access::Use& use : scheduler.access_of(system).uses()) {
                if (!is_device(use.type, std::type_identity<DeviceEvent>())) continue;
                throw Error(
                    fmt::format("system '{}' cannot take {} online, since devices are each machine's own: "
                                "read keel::Actions, or move the system to PreRender and inject an event",
                                scheduler.name_of(system), use.type->name));
            }
        }
    }
}

} // namespace

void check_fit_for_a_match(World& world, const AppConfig& config) {
    if (config.sync_test != 0) throw Error("--sync-test is for a game with no network, and cannot go online");
    check_no_tick_reads_devices(world.scheduler());
    world.flush();
    world.resource<Simulation>().exact_checkpoint("a match");
    try {
        save_world_image(world);
    } catch (const Error& error) {
        throw Error(fmt::format("nobody could join this game, since {}", error.what()));
    }
}

} // namespace keel::online
