// A glTF file's nodes, skins and animations.
#include "gltf.hpp"

#include <fmt/format.h>
#include <glm/gtc/quaternion.hpp>

#include <functional>

namespace keel::model {
namespace gltf {
namespace {

constexpr const char* INSTANCING = "EXT_mesh_gpu_instancing";

/// glTF promises that a node's matrix has no shear.
Transform3D decompose(const std::vector<double>& matrix) {
    if (matrix.size() != 16)
        throw Error(fmt::format("its matrix has {} numbers instead of 16", matrix.size()));
    const auto column = [&](std::size_t i) {
        return Vec3(matrix[4 * i], matrix[4 * i + 1], matrix[4 * i + 2]);
    };
    const glm::mat3 axes{column(0), column(1), column(2)};
    const Vec3 scale{std::copysign(length(axes[0]), glm::determinant(axes)), length(axes[1]),
                     length(axes[2])};
    Transform3D transform{.position = column(3), .scale = scale};
    if (scale.x != 0 && scale.y != 0 && scale.z != 0)
        transform.rotation =
            normalize(glm::quat_cast(glm::mat3{axes[0] / scale.x, axes[1] / scale.y, axes[2] / scale.z}));
    return transform;
}

Quat rotation_of(Vec4 xyzw) {
    return normalize(Quat(xyzw.w, Vec3(xyzw)));
}

Transform3D transform_of(const tinygltf::Node& node) {
    if (!node.matrix.empty()) return decompose(node.matrix);
    return {vector_of(node.translation, "translation", Vec3{}),
            rotation_of(vector_of(node.rotation, "rotation", Vec4{0, 0, 0, 1})),
            vector_of(node.scale, "scale", Vec3{1})};
}

ModelChannel::Interpolation interpolation_of(const std::string& name) {
    if (name == "STEP") return ModelChannel::Interpolation::Step;
    if (name == "LINEAR") return ModelChannel::Interpolation::Linear;
    if (name == "CUBICSPLINE") return ModelChannel::Interpolation::CubicSpline;
    throw Error(fmt::format("\"{}\" is not an interpolation", name));
}

/// With how many numbers each element of its accessor has. Nothing for a path from an extension.
std::optional<std::pair<ModelChannel::Property, std::size_t>> property_of(const std::string& path) {
    if (path == "translation") return {{ModelChannel::Property::Position, 3}};
    if (path == "rotation") return {{ModelChannel::Property::Rotation, 4}};
    if (path == "scale") return {{ModelChannel::Property::Scale, 3}};
    if (path == "weights") return {{ModelChannel::Property::MorphWeights, 1}};
    return std::nullopt;
}

/// The places of EXT_mesh_gpu_instancing, in the node's own space. Nothing for a node without it.
std::optional<std::vector<Transform3D>> read_instances(const tinygltf::Model& source,
                                                       const tinygltf::Node& node, std::size_t most) {
    const tinygltf::Value* attributes = field_of(node.extensions, INSTANCING, "attributes");
    if (!attributes || !attributes->IsObject()) return std::nullopt;
    std::optional<std::vector<Transform3D>> instances;
    const auto read = [&]<class T>(const char* name, T Transform3D::* field, auto convert) {
        const tinygltf::Value& accessor = attributes->Get(name);
        if (!accessor.IsInt()) return;
        const auto values = read_elements<glm::vec<T::length(), float>>(source, accessor.GetNumberAsInt());
        if (values.size() > most) throw Error(fmt::format("{} instances are too many", values.size()));
        if (!instances) instances.emplace(values.size());
        if (values.size() != instances->size())
            throw Error("the attributes of its instances differ in length");
        for (std::size_t i = 0; i < values.size(); ++i) (*instances)[i].*field = convert(values[i]);
    };
    read("TRANSLATION", &Transform3D::position, std::identity());
    read("ROTATION", &Transform3D::rotation, rotation_of);
    read("SCALE", &Transform3D::scale, std::identity());
    return instances;
}

class SceneReader {
public:
    explicit SceneReader(ModelFile& file)
        : file_(file),
          source_(parse(file)),
          meshes_(read_meshes(source_, file)),
          numbers_(source_.nodes.size()) {}

    Model read() {
        find_parents();
        for (const int root : scene_roots()) add_tree(root);
        for (const tinygltf::Skin& skin : source_.skins)
            model_.skins.push_back(within("skin", model_.skins.size(), [&] { return read_skin(skin); }));
        for (const tinygltf::Animation& animation : source_.animations)
            model_.clips.push_back(
                within("animation", model_.clips.size(), [&] { return read_clip(animation); }));
        model_.check();
        warn_of_left_out(file_,
                         static_cast<std::size_t>(std::ranges::count(numbers_, std::optional<std::size_t>())),
                         "nodes outside the default scene");
        warn_of_left_out(file_, unknown_channels_, "animation channels of unknown properties");
        return std::move(model_);
    }

private:
    static constexpr int NO_PARENT = -1;
    /// Instances can take no room in the file, so its size does not bound them.
    static constexpr std::size_t MAX_NODES = std::size_t{1} << 20;

    void find_parents() {
        parents_.assign(source_.nodes.size(), NO_PARENT);
        for (int parent = 0; const tinygltf::Node& node : source_.nodes) {
            for (const int child : node.children) {
                if (item(parents_, child, "node") != NO_PARENT)
                    throw Error(fmt::format("node {} has two parents", child));
                parents_[static_cast<std::size_t>(child)] = parent;
            }
            ++parent;
        }
    }

    int root_above(int node) const {
        for (std::size_t steps = 0; item(parents_, node, "node") != NO_PARENT; ++steps) {
            if (steps > parents_.size()) throw Error(fmt::format("node {} is its own ancestor", node));
            node = item(parents_, node, "node");
        }
        return node;
    }

    /// Those of the default scene, or all of them in a file that has no scenes.
    std::vector<int> scene_roots() const {
        if (!source_.scenes.empty())
            return item(source_.scenes, std::max(source_.defaultScene, 0), "scene").nodes;
        std::vector<int> roots;
        for (int node = 0; node < std::ssize(parents_); ++node) {
            if (item(parents_, node, "node") == NO_PARENT) roots.push_back(node);
        }
        return roots;
    }

    /// Adds the whole tree that holds the node, unless it is there already, and gives the node's number.
    std::size_t add_tree(int member) {
        std::vector<int> waiting;
        if (!item(numbers_, member, "node")) waiting.push_back(root_above(member));
        while (!waiting.empty()) {
            const int index = waiting.back();
            waiting.pop_back();
            const tinygltf::Node& node = item(source_.nodes, index, "node");
            const int parent = item(parents_, index, "node");
            numbers_[static_cast<std::size_t>(index)] = model_.nodes.size();
            within("node", index, [&] {
                add_node(node, parent == NO_PARENT ? std::nullopt : item(numbers_, parent, "node"));
            });
            waiting.insert(waiting.end(), node.children.rbegin(), node.children.rend());
        }
        return *item(numbers_, member, "node");
    }

    void add_node(const tinygltf::Node& node, std::optional<std::size_t> parent) {
        model_.nodes.push_back({node.name, parent, transform_of(node)});
        if (node.mesh == -1) return;
        const LoadedMesh& mesh = item(meshes_, node.mesh, "mesh");
        std::vector<float>& weights = model_.nodes.back().morph_weights;
        for (const double weight :
             node.weights.empty() ? item(source_.meshes, node.mesh, "mesh").weights : node.weights)
            weights.push_back(static_cast<float>(weight));
        weights.resize(mesh.morph_targets);

        std::optional<std::size_t> skin;
        if (node.skin != -1) {
            const std::size_t joints = item(source_.skins, node.skin, "skin").joints.size();
            if (mesh.joints_needed > joints)
                throw Error(fmt::format("its mesh uses joint {}, but its skin has only {}",
                                        mesh.joints_needed - 1, joints));
            skin = static_cast<std::size_t>(node.skin);
        }
        if (const tinygltf::Value* given = field_of(node.extensions, INSTANCING, "attributes")) {
            for (const std::string& name : given->Keys()) {
                if (name.starts_with('_'))
                    file_.warn(fmt::format("the instance attribute {} is left out", name));
            }
        }
        const std::size_t room = MAX_NODES - std::min(model_.nodes.size(), MAX_NODES);
        if (const auto instances =
                read_instances(source_, node, room / std::max<std::size_t>(mesh.parts.size(), 1)))
            add_instances(*instances, mesh.parts, skin);
        else
            attach_parts(model_, model_.nodes.size() - 1, mesh.parts, skin);
    }

    /// As children of the last node.
    void add_instances(std::span<const Transform3D> instances, std::span<const MeshPart> parts,
                       std::optional<std::size_t> skin) {
        const std::size_t owner = model_.nodes.size() - 1;
        for (std::size_t number = 0; const Transform3D& instance : instances) {
            for (const MeshPart& part : parts) {
                model_.nodes.push_back({fmt::format("{}.{}", model_.nodes[owner].name, number++), owner,
                                        instance, part.mesh, part.material, skin});
            }
        }
    }

    Skin read_skin(const tinygltf::Skin& given) {
        const std::vector<Mat4> matrices = given.inverseBindMatrices == -1
                                               ? std::vector(given.joints.size(), Mat4{1})
                                               : read_elements<Mat4>(source_, given.inverseBindMatrices);
        if (matrices.size() < given.joints.size())
            throw Error(fmt::format("it has {} joints but {} inverse bind matrices", given.joints.size(),
                                    matrices.size()));
        Skin skin;
        // Some exporters leave the skeleton out of the scene.
        for (const int joint : given.joints)
            skin.joints.push_back({add_tree(joint), matrices[skin.joints.size()]});
        return skin;
    }

    ModelClip read_clip(const tinygltf::Animation& animation) {
        ModelClip clip{animation.name};
        if (clip.name.empty()) clip.name = fmt::to_string(model_.clips.size());
        if (model_.find_clip(clip.name)) clip.name += fmt::format(" {}", model_.clips.size());
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            if (channel.target_node == -1) continue;
            const auto property = property_of(channel.target_path);
            if (!property) ++unknown_channels_;
            if (!property || !item(numbers_, channel.target_node, "node")) continue;
            const tinygltf::AnimationSampler& sampler = item(animation.samplers, channel.sampler, "sampler");
            clip.channels.push_back({*item(numbers_, channel.target_node, "node"), property->first,
                                     interpolation_of(sampler.interpolation),
                                     read_floats(source_, sampler.input, 1),
                                     read_floats(source_, sampler.output, property->second)});
        }
        return clip;
    }

    const ModelFile& file_;
    tinygltf::Model source_;
    std::vector<LoadedMesh> meshes_;
    std::vector<int> parents_;
    /// For each of the file's nodes, its place among the model's.
    std::vector<std::optional<std::size_t>> numbers_;
    std::size_t unknown_channels_ = 0;
    Model model_;
};

} // namespace
} // namespace gltf

Model read_gltf(ModelFile& file) {
    return gltf::SceneReader(file).read();
}

} // namespace keel::model
