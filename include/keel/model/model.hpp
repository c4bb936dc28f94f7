// A model as data. keel/model/instance.hpp puts one in a world.
#pragma once

#include <keel/model/material.hpp>
#include <keel/model/mesh.hpp>
#include <keel/transform/transform.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keel {

/// Becomes one entity.
struct ModelNode {
    std::string name{};
    /// An earlier node.
    std::optional<std::size_t> parent{};
    Transform3D transform{};
    Handle<Mesh> mesh{};
    Handle<Material> material{};
    /// The skin that moves its mesh.
    std::optional<std::size_t> skin{};
    /// For its own mesh, and for those of its children that have no weights.
    std::vector<float> morph_weights{};
};
KEEL_REFLECT(keel::ModelNode, name, parent, transform, mesh, material, skin, morph_weights)

struct Skin {
    struct Joint {
        std::size_t node = 0;
        /// From the mesh's space to the joint's, in the pose in which the mesh was modelled.
        Mat4 inverse_bind{1};
    };
    std::vector<Joint> joints{};
};

/// The keys of one property of one node.
struct ModelChannel {
    enum class Property { Position, Rotation, Scale, MorphWeights };
    enum class Interpolation { Step, Linear, CubicSpline };

    std::size_t node = 0;
    Property property = Property::Position;
    Interpolation interpolation = Interpolation::Linear;
    /// In seconds, ascending.
    std::vector<float> times{};
    /// For each time, the property's numbers (a rotation's are x, y, z, w). A cubic spline has three such
    /// groups for each: the slope in, the value and the slope out.
    std::vector<float> values{};
};

struct ModelClip {
    std::string name{};
    std::vector<ModelChannel> channels{};

    /// The time of the last key.
    float duration() const;
};

/// An asset, from a .gltf, .glb or .obj file or made in code.
struct Model {
    std::vector<ModelNode> nodes{};
    std::vector<Skin> skins{};
    std::vector<ModelClip> clips{};

    /// Null if there is none of that name.
    const ModelClip* find_clip(std::string_view name) const;
    /// Throws for an index that leads nowhere, or a channel whose times or values are wrong.
    void check() const;

    static void keel_on_register(Assets& assets);
};

/// Every triangle of the model at rest, in the model's own space: for bounds, counts and colliders.
Mesh merged_mesh(const Model& model, const Assets& assets);

} // namespace keel
