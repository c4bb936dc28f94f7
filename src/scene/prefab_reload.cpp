// As when a save is loaded after a patch: an instance's differences from the old file are laid over the new.
#include "origins/differences.hpp"
#include "origins/patch.hpp"
#include "scene_blueprint.hpp"

#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

namespace keel {
namespace {

class PrefabPatcher {
public:
    explicit PrefabPatcher(World& world)
        : world_(world), differ_(world.ensure_resource<SaveHooks>().editors) {
        out_.write_reference = [this](const shape::Reference&, std::uint64_t id) { out_.number(id); };
        in_.read_reference = [](const shape::Reference&, json::Value id) { return id.as<std::uint64_t>(); };
        differ_.teach(in_);
    }

    void follow(const Instance& old) {
        const SceneBlueprint* was = SceneBlueprint::of(old);
        const auto blueprint = was ? successor_of(*was) : nullptr;
        if (!blueprint) return;
        StagedValues before;
        was->build(old, before);
        const Patch patch(Outline::of(*was, before, 0), blueprint);
        const Instance instance =
            patch.follow(old.entities, old.parent, [this] { return world_.commands().spawn_values({}); });
        StagedValues after;
        blueprint->build(instance, after);
        for (std::size_t part = 0; part < instance.entities.size(); ++part) {
            if (patch.old_part_of(part) != Patch::NEW_PART)
                merge(instance.entities[part], before.components_of(patch.old_part_of(part)),
                      after.components_of(part));
        }
        patch.queue(world_, instance, old.entities, after, 0);
        Origins::of(world_).forget(world_, SceneBlueprint::KIND, old.entities.front());
        Origins::of(world_).record(world_, instance);
    }

private:
    /// Null if it is up to date, or cannot be.
    std::shared_ptr<const SceneBlueprint> successor_of(const SceneBlueprint& old) {
        const auto [known, is_new] = successors_.try_emplace(&old);
        if (!is_new) return known->second;
        detail::SceneFile file = old.file();
        const Assets& assets = world_.resource<Assets>();
        const Scene* scene = assets.get(Handle<Scene>{detail::AssetName::parse(file.asset).id()});
        if (scene && detail::SceneFile::of(*scene)) file.document = detail::SceneFile::of(*scene)->document;
        if (file.document == old.file().document && old.tree()->is_current(world_)) return nullptr;
        try {
            known->second = SceneBlueprint::open(world_, file);
        } catch (const Error& error) {
            log_error(fmt::format("{}. Its instances stay as they are", error.what()));
        }
        return known->second;
    }

    void merge(Entity entity, std::span<const ComponentValue> before, std::span<const ComponentValue> after) {
        for (const auto& [type, value] : after) {
            const auto base = std::ranges::find(before, type, &ComponentValue::type);
            const void* live = world_.get_value(entity, *type);
            if (base == before.end() || !live) continue;
            const bool has_changed = differ_.write(out_, type->schema(), base->value, value);
            out_.clear();
            if (!has_changed) continue;
            differ_.write(out_, type->schema(), base->value, live);
            const json::Document own(out_.cut(), "an instance's differences");
            in_.read(own.root(), type->schema(), value);
            world_.commands().add_value(entity, {type, value});
        }
    }

    World& world_;
    Differ differ_;
    json::Writer out_;
    json::Reader in_;
    std::map<const SceneBlueprint*, std::shared_ptr<const SceneBlueprint>> successors_;
};

} // namespace

void follow_reloaded_prefabs(World& world) {
    world.flush();
    PrefabPatcher patcher(world);
    for (const auto& instance : Origins::of(world).current(world)) patcher.follow(*instance);
    world.flush();
}

} // namespace keel
