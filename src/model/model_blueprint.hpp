// A model's nodes, as saved games know them.
#pragma once

#include "checked_models.hpp"

#include <keel/model/instance.hpp>

namespace keel::model {

/// On what the game attached to a node that the model has lost. It waits on the instance for the node's
/// return.
struct LostNode {
    std::string name{};
};
KEEL_REFLECT(keel::model::LostNode, name)

/// Moves what the game attached to `node` to the instance.
void rescue_attachments(World& world, Entity root, Entity node, const std::string& name);
void return_attachments(World& world, Entity root, std::span<const ModelNode> nodes,
                        std::span<const Entity> entities);

/// The instance has just grown the nodes of `model`, or with null has none.
void note_origin(World& world, Entity root, const ModelInstance& instance, CheckedModels::Entry* model);
void register_blueprints(World& world);

} // namespace keel::model
