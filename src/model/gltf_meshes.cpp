#include "model/gltf.hpp"
#include "model/linear_color.hpp"
#include "model/posing.hpp"

#include <limits>
#include <numeric>

namespace keel::model::gltf {
namespace {

using Attributes = std::map<std::string, int>;

/// Empty if the attribute is absent.
template <class T>
std::vector<T> read_attribute(const tinygltf::Model& source, const Attributes& attributes, const char* name) {
    const auto found = attributes.find(name);
    if (found == attributes.end()) return {};
    return within("attribute", name, [&] { return read_elements<T>(source, found->second); });
}

std::vector<Color> read_colors(const tinygltf::Model& source, const Attributes& attributes) {
    std::vector<Color> colors;
    const auto found = attributes.find("COLOR_0");
    if (found == attributes.end()) return colors;
    if (item(source.accessors, found->second, "accessor").type == TINYGLTF_TYPE_VEC3) {
        for (const Vec3 rgb : read_elements<Vec3>(source, found->second))
            colors.push_back(to_srgb(Vec4(rgb, 1)));
    } else {
        for (const Vec4 rgba : read_elements<Vec4>(source, found->second)) colors.push_back(to_srgb(rgba));
    }
    return colors;
}

std::vector<JointWeights> read_joints(const tinygltf::Model& source, const Attributes& attributes) {
    const auto found = attributes.find("JOINTS_0");
    if (found == attributes.end()) return {};
    const std::vector<std::uint32_t> joints = read_integers(source, found->second, 4);
    const std::vector<Vec4> weights = read_attribute<Vec4>(source, attributes, "WEIGHTS_0");
    if (joints.size() != 4 * weights.size()) throw Error("JOINTS_0 and WEIGHTS_0 differ in length");

    std::vector<JointWeights> vertices(weights.size());
    for (std::size_t vertex = 0; vertex < vertices.size(); ++vertex) {
        // Quantised weights, and the first four of more, do not add up to 1.
        const float total = dot(weights[vertex], Vec4{1});
        if (total > 0) vertices[vertex].weights = weights[vertex] / total;
        for (std::size_t slot = 0; slot < 4; ++slot) {
            // Some exporters leave rubbish in the slots that have no weight.
            if (vertices[vertex].weights[static_cast<int>(slot)] == 0) continue;
            vertices[vertex].joints[slot] = static_cast<std::uint16_t>(std::min<std::uint32_t>(
                joints[4 * vertex + slot], std::numeric_limits<std::uint16_t>::max()));
        }
    }
    return vertices;
}

std::vector<std::uint32_t> read_triangles(const tinygltf::Model& source, const tinygltf::Primitive& primitive,
                                          std::size_t vertex_count) {
    std::vector<std::uint32_t> order;
    if (primitive.indices == -1) {
        order.resize(vertex_count);
        std::iota(order.begin(), order.end(), 0);
    } else {
        order = read_integers(source, primitive.indices, 1);
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) return order;

    std::vector<std::uint32_t> triangles;
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN)
            triangles.insert(triangles.end(), {order[0], order[i + 1], order[i + 2]});
        else
            triangles.insert(triangles.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
    }
    return triangles;
}

Mesh read_primitive(const tinygltf::Model& source, const tinygltf::Primitive& primitive) {
    const Attributes& attributes = primitive.attributes;
    Mesh mesh{
        .positions = read_attribute<Vec3>(source, attributes, "POSITION"),
        .normals = read_attribute<Vec3>(source, attributes, "NORMAL"),
        .uvs = read_attribute<Vec2>(source, attributes, "TEXCOORD_0"),
        .colors = read_colors(source, attributes),
        .tangents = read_attribute<Vec4>(source, attributes, "TANGENT"),
        .second_uvs = read_attribute<Vec2>(source, attributes, "TEXCOORD_1"),
        .joints = read_joints(source, attributes),
    };
    mesh.indices = read_triangles(source, primitive, mesh.positions.size());
    for (const Attributes& target : primitive.targets) {
        mesh.morph_targets.push_back({read_attribute<Vec3>(source, target, "POSITION"),
                                      read_attribute<Vec3>(source, target, "NORMAL")});
    }
    return mesh;
}

bool has_triangles(const tinygltf::Primitive& primitive) {
    return primitive.mode >= TINYGLTF_MODE_TRIANGLES && primitive.mode <= TINYGLTF_MODE_TRIANGLE_FAN &&
           primitive.attributes.contains("POSITION");
}

} // namespace

std::vector<LoadedMesh> read_meshes(const tinygltf::Model& source, ModelFile& file) {
    const std::vector<Handle<Material>> materials = read_materials(source, file);
    std::vector<LoadedMesh> meshes;
    std::size_t skipped = 0;
    for (const tinygltf::Mesh& given : source.meshes) {
        LoadedMesh loaded;
        for (const tinygltf::Primitive& primitive : given.primitives) {
            loaded.morph_targets = std::max(loaded.morph_targets, primitive.targets.size());
            if (!has_triangles(primitive)) {
                ++skipped;
                continue;
            }
            within("mesh", meshes.size(), [&] {
                Mesh mesh = read_primitive(source, primitive);
                loaded.joints_needed = std::max(loaded.joints_needed, joints_needed(mesh));
                loaded.parts.push_back({file.add(given.name, std::move(mesh)),
                                        primitive.material == -1
                                            ? Handle<Material>{}
                                            : item(materials, primitive.material, "material")});
            });
        }
        meshes.push_back(std::move(loaded));
    }
    if (skipped > 0)
        file.warn(fmt::format("{} primitives are left out, since they are not triangles", skipped));
    return meshes;
}

} // namespace keel::model::gltf
