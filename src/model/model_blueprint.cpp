#include "model_blueprint.hpp"

#include "assets/registry.hpp"
#include "grown_nodes.hpp"
#include "scene/save_hooks.hpp"

#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace keel::model {
namespace {

/// Its parts are the entity that has the ModelInstance, to which it gives nothing, and then the nodes.
class ModelBlueprint final : public Blueprint {
public:
    static constexpr std::string_view KIND = "model";

    static const std::shared_ptr<const Blueprint>& of(CheckedModels::Entry& model, const Assets& assets,
                                                      Handle<Model> handle) {
        if (model.blueprint) return model.blueprint;
        const bool is_file = assets.registry().is_file(detail::key_of(handle));
        return model.blueprint = std::make_shared<const ModelBlueprint>(
                   model, is_file ? recipe_of(std::string(assets.name_of(handle))) : "");
    }

    ModelBlueprint(const CheckedModels::Entry& model, std::string its_recipe)
        : Blueprint(KIND, std::move(its_recipe)), nodes_(model.model->nodes), layout_(model.layout) {}

    /// A node's key is its number among those of its name, a space, and that name.
    std::vector<PartName> parts() const override {
        // Any change to the nodes is one to the layout, which the instance must take on.
        std::vector<PartName> names{{"model", static_cast<std::uint32_t>(layout_)}};
        std::map<std::string_view, int> uses;
        for (const ModelNode& node : nodes_)
            names.push_back({fmt::format("{} {}", ++uses[node.name], node.name)});
        return names;
    }

    void build(const Instance& instance, StagedValues& values) const override {
        const Entity root = instance.entities.front();
        values.end_entity();
        for (const ModelNode& node : nodes_) {
            values.add(Name{node.name});
            values.add(PartOfModel{root});
            values.add(Parent{node.parent ? instance.entities[*node.parent + 1] : root});
            values.add(node.transform);
            if (node.mesh) values.add(MeshRenderer{node.mesh, node.material});
            if (node.skin) values.add(Skinned{*node.skin});
            if (!node.morph_weights.empty()) values.add(MorphWeights{node.morph_weights});
            values.end_entity();
        }
    }

    void before_patch(World& world, const Instance& instance, std::span<const GonePart> gone) const override {
        const Entity root = instance.entities.front();
        const auto* saved = std::as_const(world).get<ModelInstance>(root);
        if (!saved || saved->layout == layout_) return;
        ModelInstance& grown = *world.get<ModelInstance>(root);
        grown = {grown.model, {instance.entities.begin() + 1, instance.entities.end()}, layout_};
        world.resource<GrownNodes>().record(root, grown);
        for (const auto& [key, node] : gone)
            rescue_attachments(world, root, node, key.substr(key.find(' ') + 1));
        return_attachments(world, root, nodes_, grown.nodes);
    }

private:
    std::vector<ModelNode> nodes_;
    std::uint64_t layout_;
};

std::shared_ptr<const Blueprint> open_model(World& world, json::Value recipe) {
    Assets& assets = world.resource<Assets>();
    const Handle<Model> handle = assets.load_or_throw<Model>(recipe.as<std::string>());
    return ModelBlueprint::of(*world.resource<CheckedModels>().find(assets, handle), assets, handle);
}

} // namespace

void rescue_attachments(World& world, Entity root, Entity node, const std::string& name) {
    for (const Entity child : children_of(world, node))
        if (!world.has_component<PartOfModel>(child))
            world.add_component(child, Parent{root}, LostNode{name});
}

void return_attachments(World& world, Entity root, std::span<const ModelNode> nodes,
                        std::span<const Entity> entities) {
    for (const Entity child : children_of(world, root)) {
        const auto* lost = world.get<LostNode>(child);
        const auto found = lost ? std::ranges::find(nodes, lost->name, &ModelNode::name) : nodes.end();
        if (found == nodes.end()) continue;
        world.add_component(child, Parent{entities[static_cast<std::size_t>(found - nodes.begin())]});
        world.remove_component<LostNode>(child);
    }
}

void note_origin(World& world, Entity root, const ModelInstance& instance, CheckedModels::Entry* model) {
    if (root.is_local()) return;
    if (!model) return Origins::of(world).forget(world, ModelBlueprint::KIND, root);
    Instance origin{ModelBlueprint::of(*model, world.resource<Assets>(), instance.model), {root}};
    origin.entities.insert(origin.entities.end(), instance.nodes.begin(), instance.nodes.end());
    Origins::of(world).record(world, std::move(origin));
}

void register_blueprints(World& world) {
    Origins::of(world);
    world.ensure_resource<SaveHooks>().openers[ModelBlueprint::KIND] = open_model;
}

} // namespace keel::model
