#include "model/animator.hpp"
#include "model/checked_models.hpp"

#include <keel/model/animation_player.hpp>
#include <keel/model/instance.hpp>
#include <keel/scene/python_import.hpp>
#include <keel/transform/hierarchy.hpp>

#include <algorithm>
#include <map>

namespace keel {
namespace {

using model::CheckedModels;

/// Matches no model, so the instance is grown again.
constexpr std::uint64_t UNKNOWN_LAYOUT = 1;

/// An instance's old nodes. A new node takes over the entity that had its name, so references to it and
/// whatever the game added to it outlive a reload.
class OldNodes {
public:
    OldNodes(World& world, const std::vector<Entity>& nodes) : world_(world) {
        for (const Entity node : nodes) {
            if (const auto* name = world.get<Name>(node)) by_name_.emplace(name->text, node);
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
        for (const auto& [name, node] : by_name_) {
            for (const Entity child : children_of(world_, node)) {
                if (!world_.has_component<PartOfModel>(child)) world_.add_component(child, Parent{root});
            }
        }
        for (const auto& [name, node] : by_name_) world_.despawn(node);
    }

private:
    World& world_;
    std::multimap<std::string, Entity> by_name_;
};

template <class T>
void set_or_remove(World& world, Entity entity, bool is_wanted, T component) {
    if (is_wanted)
        world.add_component(entity, std::move(component));
    else if (world.has_component<T>(entity))
        world.remove_component<T>(entity);
}

Entity grow_node(World& world, Entity root, const ModelNode& node, Parent parent, Entity entity) {
    if (entity) {
        world.add_component(entity, node.transform);
        world.add_component(entity, parent);
    } else {
        entity = world.spawn(node.transform, parent, Name{node.name}, PartOfModel{root});
    }
    MeshRenderer renderer = world.get_component<MeshRenderer>(entity).value_or(MeshRenderer{});
    renderer.mesh = node.mesh;
    renderer.material = node.material;
    set_or_remove(world, entity, static_cast<bool>(node.mesh), renderer);
    set_or_remove(world, entity, node.skin.has_value(), Skinned{node.skin.value_or(0)});
    set_or_remove(world, entity, !node.morph_weights.empty(), MorphWeights{node.morph_weights});
    return entity;
}

void follow_model(World& world, Entity root, ModelInstance& instance) {
    const CheckedModels::Entry current =
        world.resource<CheckedModels>().get(world.resource<Assets>(), instance.model);
    // The old nodes stay while another model loads.
    if (current.layout == instance.layout || (instance.model && !current.model)) return;

    OldNodes old(world, std::exchange(instance.nodes, {}));
    for (const ModelNode& node : current.model ? current.model->nodes : std::span<const ModelNode>()) {
        const Parent parent{node.parent ? instance.nodes[*node.parent] : root};
        instance.nodes.push_back(grow_node(world, root, node, parent, old.take(node.name)));
    }
    old.despawn_rest(root);
    instance.layout = current.layout;
}

void follow_models(World& world) {
    for (auto [root, instance] : world.query<Entity, ModelInstance>()) follow_model(world, root, instance);
}

void grow_new_instance(World& world, Entity root) {
    // One that has nodes comes from a scene, and they may not be alive yet.
    if (auto* instance = world.get<ModelInstance>(root); instance && instance->nodes.empty())
        follow_model(world, root, *instance);
}

/// Overwriting the component loses its list of nodes, so they are found by their marks.
void replace_instance(World& world, Entity root) {
    auto* instance = world.get<ModelInstance>(root);
    if (!instance || !instance->nodes.empty()) return;
    for (const auto [node, mark] : world.query<Entity, const PartOfModel>()) {
        if (mark.instance == root) instance->nodes.push_back(node);
    }
    instance->layout = UNKNOWN_LAYOUT;
}

void despawn_nodes(World& world, Entity root) {
    for (const Entity node : world.get<ModelInstance>(root)->nodes) world.despawn(node);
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
    const auto* grown = world.get<ModelInstance>(instance);
    if (!grown) return NULL_ENTITY;
    const auto found = std::ranges::find_if(grown->nodes, [&](Entity node) {
        const auto* given = world.get<Name>(node);
        return given && given->text == name;
    });
    return found == grown->nodes.end() ? NULL_ENTITY : *found;
}

void setup_models(World& world) {
    if (world.has_resource<CheckedModels>()) return;
    setup_assets(world).register_type<Model>();
    world.ensure_resource<CheckedModels>();
    setup_transforms(world);
    world.register_component<Name>();
    world.register_component<ModelInstance>();
    world.register_component<PartOfModel>();
    world.register_component<MeshRenderer>();
    world.register_component<Skinned>();
    world.register_component<MorphWeights>();
    world.register_component<AnimationPlayer>();
    world.on_add<ModelInstance>(grow_new_instance);
    world.on_write<ModelInstance>(replace_instance);
    world.on_remove<ModelInstance>(despawn_nodes);
    world.system(places::MODELS, follow_models);
    model::add_animation_system(world);
    add_python_importer(world, "MeshRenderer", import_mesh_renderer);
}

} // namespace keel
