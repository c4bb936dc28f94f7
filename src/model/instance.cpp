#include "animator.hpp"
#include "checked_models.hpp"
#include "grown_nodes.hpp"
#include "model/posing.hpp"
#include "model_blueprint.hpp"

#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>
#include <keel/scene/python_import.hpp>
#include <keel/transform/hierarchy.hpp>

#include <algorithm>
#include <map>

namespace keel {
namespace {

using model::CheckedModels;
using model::GrownNodes;
using model::LostNode;

/// An instance's old nodes. A new node takes over the entity that had its name, so references to it and
/// whatever the game added to it outlive a reload.
class OldNodes {
public:
    OldNodes(World& world, const std::vector<Entity>& nodes) : world_(world) {
        for (const Entity node : nodes) {
            if (const auto* name = world.get<Name>(node))
                by_name_.emplace(name->text, node);
            else if (node)
                nameless_.push_back(node);
        }
    }

    /// Null if there is none left.
    Entity take(const std::string& name) {
        const auto found = by_name_.lower_bound(name);
        return found != by_name_.end() && found->first == name ? by_name_.extract(found).mapped()
                                                               : NULL_ENTITY;
    }

    /// What the game attached to them moves to `root`.
    void despawn_rest(Entity root) {
        for (const auto& [name, node] : by_name_) model::rescue_attachments(world_, root, node, name);
        for (const auto& [name, node] : by_name_) world_.despawn(node);
        for (const Entity node : nameless_) world_.despawn(node);
    }

private:
    World& world_;
    std::multimap<std::string, Entity> by_name_;
    std::vector<Entity> nameless_;
};

template <class T>
void set_or_remove(World& world, Entity entity, bool is_wanted, T component) {
    if (is_wanted)
        world.add_component(entity, std::move(component));
    else if (world.has_component<T>(entity))
        world.remove_component<T>(entity);
}

/// On the same side as `other`.
template <class... Ts>
Entity spawn_beside(World& world, Entity other, Ts... components) {
    return other.is_local() ? world.spawn(Local{}, std::move(components)...)
                            : world.spawn(std::move(components)...);
}

void dress_node(World& world, Entity entity, const ModelNode& node) {
    MeshRenderer renderer = world.get_component<MeshRenderer>(entity).value_or(MeshRenderer{});
    renderer.mesh = node.mesh;
    renderer.material = node.material;
    set_or_remove(world, entity, static_cast<bool>(node.mesh), renderer);
    set_or_remove(world, entity, node.skin.has_value(), Skinned{node.skin.value_or(0)});
    set_or_remove(world, entity, !node.morph_weights.empty(), MorphWeights{node.morph_weights});
}

void follow_model(World& world, Entity root, ModelInstance& instance) {
    auto& grown = world.resource<GrownNodes>();
    grown.repair(root, instance);
    auto* current = world.resource<CheckedModels>().find(world.resource<Assets>(), instance.model);
    // The old nodes stay while another model loads.
    if (instance.model && !current) return;
    const std::uint64_t layout = current ? current->layout : 0;
    if (layout == instance.layout) return;

    const std::span<const ModelNode> nodes = current ? current->model->nodes : std::span<const ModelNode>();
    std::vector<Entity>& owned = grown.begin_growing(root, nodes.size());
    OldNodes old(world, std::exchange(instance.nodes, {}));
    for (const ModelNode& node : nodes) {
        const Parent parent{node.parent ? instance.nodes[*node.parent] : root};
        Entity entity = old.take(node.name);
        if (entity)
            world.add_component(entity, node.transform, parent);
        else
            entity = owned.emplace_back(
                spawn_beside(world, root, node.transform, parent, Name{node.name}, PartOfModel{root}));
        dress_node(world, entity, node);
        instance.nodes.push_back(entity);
    }
    old.despawn_rest(root);
    model::return_attachments(world, root, nodes, instance.nodes);
    instance.layout = layout;
    instance.animated.clear();
    grown.record(root, instance);
    model::note_origin(world, root, instance, current);
}

void follow_models(World& world, EventReader<AssetReloaded> reloads) {
    for (const AssetReloaded& reload : reloads) {
        const Handle<Model> handle{reload.id};
        if (world.resource<Assets>().version(handle) != 0) world.resource<CheckedModels>().note_edit(handle);
    }
    for (auto [root, instance] : world.query<Entity, ModelInstance>()) follow_model(world, root, instance);
}

void follow_local_models(World& world) {
    for (auto [root, instance] : world.query<Entity, ModelInstance, With<Local>>())
        follow_model(world, root, instance);
}

/// True of an instance from a scene, whose nodes may not be alive yet, and false of a copy of another's.
bool lists_own_nodes(const World& world, Entity root, const ModelInstance& instance) {
    const auto is_own = [&](Entity node) {
        const auto* part = world.get<PartOfModel>(node);
        return part ? part->instance == root : world.is_pending(node);
    };
    // A scene has null for a node that the game had despawned.
    return !instance.nodes.empty() &&
           (std::ranges::any_of(instance.nodes, is_own) ||
            std::ranges::none_of(instance.nodes, [](Entity node) { return static_cast<bool>(node); }));
}

void grow_new_instance(World& world, Entity root) {
    auto* instance = world.get<ModelInstance>(root);
    if (!instance) return;
    if (lists_own_nodes(world, root, *instance))
        world.resource<GrownNodes>().record(root, *instance);
    else
        follow_model(world, root, *instance);
}

void repair_instance(World& world, Entity root) {
    if (auto* instance = world.get<ModelInstance>(root)) world.resource<GrownNodes>().repair(root, *instance);
}

void despawn_nodes(World& world, Entity root) {
    model::note_origin(world, root, {}, nullptr);
    for (const Entity node : world.resource<GrownNodes>().take(root)) {
        // Disowned at once, so that a copy of the instance that is added in this flush grows its own.
        if (auto* part = world.get<PartOfModel>(node)) part->instance = NULL_ENTITY;
        world.despawn(node);
    }
}

void recall_nodes(World& world) {
    auto& grown = world.resource<GrownNodes>() = {};
    // Those with no living node of their own in their list. The game may have despawned them all, or have
    // overwritten the list through a pointer just before the snapshot.
    std::map<Entity, ModelInstance> doubtful;
    for (const auto [root, instance, local] :
         world.query<Entity, const ModelInstance, Optional<const Local>>()) {
        grown.record(root, instance);
        if (lists_own_nodes(world, root, instance)) continue;
        doubtful[root] = {};
        if (std::ranges::any_of(instance.nodes, [&](Entity node) { return world.is_alive(node); }))
            grown.record(root, {});
    }
    if (doubtful.empty()) return;
    for (const auto [node, part] : world.query<Entity, const PartOfModel>())
        if (const auto found = doubtful.find(part.instance); found != doubtful.end())
            found->second.nodes.push_back(node);
    for (const auto& [root, marked] : doubtful)
        if (!marked.nodes.empty()) grown.record(root, marked);
}

void import_mesh_renderer(const PythonComponent& python) {
    python.add(MeshRenderer{
        .mesh = python.asset<Mesh>("mesh_id", &PythonAssets::meshes),
        .material = python.asset<Material>("material_id", &PythonAssets::materials),
        .cast_shadows = python.get("cast_shadows", true),
        .receive_shadows = python.get("receive_shadows", true),
        .visible = python.get("visible", true),
    });
}

} // namespace

Entity find_node(const World& world, Entity instance, std::string_view name) {
    model::refuse_pending(world, instance, "find_node");
    const auto* grown = world.get_resource<GrownNodes>();
    const std::vector<Entity>* nodes = grown ? grown->find(instance) : nullptr;
    if (!nodes) return NULL_ENTITY;
    const auto has_name = [&](Entity node) {
        const auto* given = world.get<Name>(node);
        return given && given->text == name;
    };
    if (const auto* source = world.get<ModelInstance>(instance)) {
        const auto number = world.resource<CheckedModels>().node_number(source->model, name);
        if (number && *number < nodes->size() && has_name((*nodes)[*number])) return (*nodes)[*number];
    }
    // The game may have renamed or despawned nodes.
    const auto found = std::ranges::find_if(*nodes, has_name);
    return found == nodes->end() ? NULL_ENTITY : *found;
}

void setup_models(World& world) {
    if (world.has_resource<CheckedModels>()) return;
    setup_assets(world).register_type<Model>();
    world.ensure_resource<CheckedModels>();
    world.ensure_resource<GrownNodes>();
    model::register_blueprints(world);
    setup_transforms(world);
    world.register_component<Name>();
    world.register_component<ModelInstance>();
    world.register_component<PartOfModel>();
    world.register_component<LostNode>();
    world.declare_component<MeshRenderer, PartOfModel>();
    world.register_component<Skinned>();
    world.register_component<MorphWeights>();
    world.register_component<AnimationPlayer>();
    world.on_add<ModelInstance>(grow_new_instance, {.local_too = true});
    world.on_write<ModelInstance>(repair_instance, {.local_too = true});
    world.on_remove<ModelInstance>(despawn_nodes, {.local_too = true});
    world.on_restore(recall_nodes);
    world.on_render_begin(follow_local_models);
    world.system(places::MODELS, follow_models);
    model::add_animation_system(world);
    add_python_importer(world, "MeshRenderer", import_mesh_renderer);
}

} // namespace keel
