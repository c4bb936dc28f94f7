#include "model/posing.hpp"

#include <keel/assets/assets.hpp>
#include <keel/transform/hierarchy.hpp>

#include <fmt/core.h>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace keel {
namespace model {
namespace {

void add_scaled(std::vector<Vec3>& values, const std::vector<Vec3>& changes, float weight) {
    for (std::size_t i = 0; i < std::min(values.size(), changes.size()); ++i)
        values[i] += changes[i] * weight;
}

Vec3 transform_normal(const glm::mat3& axes, Vec3 normal) {
    const glm::mat3 cofactors{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
    return normalize_or_zero(cofactors * normal * (glm::determinant(axes) < 0 ? -1.0F : 1.0F));
}

/// `palette` places a mesh that has joints, if it has a matrix for each; otherwise `placement` does.
Mesh pose(const Mesh& mesh, std::span<const float> weights, const Mat4& placement,
          std::span<const Mat4> palette) {
    mesh.check();
    Mesh posed{mesh.positions, mesh.indices, mesh.normals, mesh.uvs, mesh.colors};
    for (std::size_t target = 0; target < std::min(weights.size(), mesh.morph_targets.size()); ++target) {
        add_scaled(posed.positions, mesh.morph_targets[target].positions, weights[target]);
        add_scaled(posed.normals, mesh.morph_targets[target].normals, weights[target]);
    }

    const bool is_skinned = !mesh.joints.empty() && joints_needed(mesh) <= palette.size();
    for (std::size_t vertex = 0; vertex < posed.positions.size(); ++vertex) {
        Mat4 matrix = placement;
        if (is_skinned) {
            matrix = Mat4{0};
            for (int slot = 0; const std::uint16_t joint : mesh.joints[vertex].joints)
                matrix += palette[joint] * mesh.joints[vertex].weights[slot++];
        }
        posed.positions[vertex] = matrix * Vec4(posed.positions[vertex], 1);
        if (!posed.normals.empty()) posed.normals[vertex] = transform_normal(matrix, posed.normals[vertex]);
    }
    if (glm::determinant(placement) < 0) {
        for (std::size_t first = 0; first < posed.indices.size(); first += 3)
            std::swap(posed.indices[first + 1], posed.indices[first + 2]);
    }
    return posed;
}

const Mesh& mesh_of(const MeshRenderer& renderer, const Assets& assets) {
    static const Mesh cube = cube_mesh();
    const Mesh* mesh = assets.get(renderer.mesh);
    return mesh ? *mesh : cube;
}

void append(Mesh& whole, const Mesh& part) {
    const std::size_t before = whole.positions.size();
    const auto join = [&](auto list) {
        if ((whole.*list).empty() && (part.*list).empty()) return;
        (whole.*list).resize(before);
        (whole.*list).insert((whole.*list).end(), (part.*list).begin(), (part.*list).end());
        (whole.*list).resize(before + part.positions.size());
    };
    join(&Mesh::positions);
    join(&Mesh::normals);
    join(&Mesh::uvs);
    join(&Mesh::colors);
    for (const std::uint32_t index : part.indices)
        whole.indices.push_back(static_cast<std::uint32_t>(before) + index);
}

} // namespace

void refuse_pending(const World& world, Entity entity, std::string_view call) {
    if (!world.is_pending(entity)) return;
    throw Error(fmt::format("{}: {} is still pending: call world.flush() first, or wait for the next tick",
                            call, to_string(entity)));
}

std::span<const float> morph_weights_of(const World& world, Entity entity) {
    const auto* morph = world.get<MorphWeights>(entity);
    if (const auto* parent = world.get<Parent>(entity); parent && !morph)
        morph = world.get<MorphWeights>(parent->entity);
    return morph ? morph->weights : std::span<const float>();
}

Rig rig_of(const World& world, const Assets& assets, Entity entity) {
    const auto* skinned = world.get<Skinned>(entity);
    const auto* part = skinned ? world.get<PartOfModel>(entity) : nullptr;
    const auto* instance = part ? world.get<ModelInstance>(part->instance) : nullptr;
    const Model* model = instance ? assets.get(instance->model) : nullptr;
    if (!model || skinned->skin >= model->skins.size()) return {};
    return {model->skins[skinned->skin].joints, instance->nodes};
}

std::size_t joints_needed(const Mesh& mesh) {
    std::size_t needed = 0;
    for (const JointWeights& vertex : mesh.joints)
        needed = std::max<std::size_t>(needed, std::ranges::max(vertex.joints) + 1U);
    return needed;
}

Mesh merge(const Model& model, const std::function<const Mesh*(Handle<Mesh>)>& find_mesh) {
    model.check();
    std::vector<Mat4> placements;
    placements.reserve(model.nodes.size());
    for (const ModelNode& node : model.nodes)
        placements.push_back((node.parent ? placements[*node.parent] : Mat4{1}) * to_matrix(node.transform));

    Mesh whole;
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const ModelNode& node = model.nodes[index];
        const Mesh* mesh = node.mesh ? find_mesh(node.mesh) : nullptr;
        if (!mesh) continue;
        std::vector<Mat4> palette;
        if (node.skin) {
            for (const Skin::Joint& joint : model.skins[*node.skin].joints)
                palette.push_back(placements[joint.node] * joint.inverse_bind);
        }
        const ModelNode& weighted =
            node.morph_weights.empty() && node.parent ? model.nodes[*node.parent] : node;
        append(whole, pose(*mesh, weighted.morph_weights, placements[index], palette));
    }
    return whole;
}

} // namespace model

Mesh merged_mesh(const Model& model, const Assets& assets) {
    return model::merge(model, [&](Handle<Mesh> mesh) { return assets.get(mesh); });
}

Mesh merged_mesh(const World& world, Entity entity) {
    model::refuse_pending(world, entity, "merged_mesh");
    const auto& assets = world.resource<Assets>();
    Mesh whole;
    std::vector<std::pair<Entity, Mat4>> parts{{entity, Mat4{1}}};
    for (std::size_t next = 0; next < parts.size(); ++next) {
        const auto [part, placement] = parts[next];
        if (const auto* renderer = world.get<MeshRenderer>(part))
            model::append(whole, model::pose(model::mesh_of(*renderer, assets), {}, placement, {}));
        for (const Entity child : children_of(world, part)) {
            const Transform3D transform = world.get_component<Transform3D>(child).value_or(Transform3D{});
            parts.emplace_back(child, placement * to_matrix(transform));
        }
    }
    return whole;
}

Mesh posed_mesh(const World& world, Entity entity) {
    model::refuse_pending(world, entity, "posed_mesh");
    const auto* renderer = world.get<MeshRenderer>(entity);
    if (!renderer) throw Error(fmt::format("posed_mesh: {} has no MeshRenderer", to_string(entity)));
    const auto& assets = world.resource<Assets>();
    const model::Rig rig = model::rig_of(world, assets, entity);
    std::vector<Mat4> palette;
    palette.reserve(rig.joints.size());
    for (const Skin::Joint& joint : rig.joints)
        palette.push_back(world_matrix(world, rig.entity_of(joint)) * joint.inverse_bind);
    return model::pose(model::mesh_of(*renderer, assets), model::morph_weights_of(world, entity),
                       world_matrix(world, entity), palette);
}

} // namespace keel
