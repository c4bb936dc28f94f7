#include "gltf.hpp"
#include "model/linear_color.hpp"
#include "model/posing.hpp"

#include <fmt/format.h>

#include <limits>
#include <map>
#include <numeric>
#include <optional>
#include <set>

namespace keel::model::gltf {
namespace {

/// What the file's primitives hold that a Mesh cannot.
struct LeftOut {
    std::set<std::string> attributes;
    std::set<std::string> morphed_attributes;
    std::size_t vertices_with_more_joints = 0;
    std::size_t points_and_lines = 0;
};

/// Hands each attribute out once, so that those which remain are the ones left out.
class Attributes {
public:
    Attributes(const tinygltf::Model& source, std::map<std::string, int> accessors)
        : source_(source), accessors_(std::move(accessors)) {}

    std::optional<int> take_accessor(const std::string& name) {
        const auto found = accessors_.extract(name);
        return found ? std::optional(found.mapped()) : std::nullopt;
    }

    /// Empty if the attribute is absent.
    template <class T>
    std::vector<T> take(const std::string& name) {
        const std::optional<int> accessor = take_accessor(name);
        if (!accessor) return {};
        return within("attribute", name, [&] { return read_elements<T>(source_, *accessor); });
    }

    void add_rest_to(std::set<std::string>& names) const {
        for (const auto& [name, accessor] : accessors_) names.insert(name);
    }

private:
    const tinygltf::Model& source_;
    std::map<std::string, int> accessors_;
};

std::vector<Color> read_colors(const tinygltf::Model& source, Attributes& attributes) {
    std::vector<Color> colors;
    const std::optional<int> accessor = attributes.take_accessor("COLOR_0");
    if (!accessor) return colors;
    if (item(source.accessors, *accessor, "accessor").type == TINYGLTF_TYPE_VEC3) {
        for (const Vec3 rgb : read_elements<Vec3>(source, *accessor)) colors.push_back(to_srgb(Vec4(rgb, 1)));
    } else {
        for (const Vec4 rgba : read_elements<Vec4>(source, *accessor)) colors.push_back(to_srgb(rgba));
    }
    return colors;
}

/// Takes `slot` if that is free, or else the lightest one's place. False if a joint was lost.
bool add_joint(JointWeights& vertex, int slot, std::uint32_t joint, float weight) {
    // Some exporters leave rubbish in the slots that have no weight.
    if (!(weight > 0)) return true;
    for (int other = 0; other < 4; ++other) {
        if (vertex.weights[other] < vertex.weights[slot]) slot = other;
    }
    const float lightest = vertex.weights[slot];
    if (weight > lightest) {
        vertex.weights[slot] = weight;
        vertex.joints[static_cast<std::size_t>(slot)] = static_cast<std::uint16_t>(
            std::min<std::uint32_t>(joint, std::numeric_limits<std::uint16_t>::max()));
    }
    return lightest == 0;
}

/// The four heaviest of each vertex.
std::vector<JointWeights> read_joints(const tinygltf::Model& source, Attributes& attributes,
                                      LeftOut& left_out) {
    std::vector<JointWeights> vertices;
    std::vector<bool> is_whole;
    for (int set = 0; const auto accessor = attributes.take_accessor(fmt::format("JOINTS_{}", set)); ++set) {
        const std::vector<std::uint32_t> joints = read_integers(source, *accessor, 4);
        const std::vector<Vec4> weights = attributes.take<Vec4>(fmt::format("WEIGHTS_{}", set));
        if (set == 0) vertices.resize(weights.size(), {.weights = {}});
        if (joints.size() != 4 * vertices.size() || weights.size() != vertices.size())
            throw Error(fmt::format("JOINTS_{0} and WEIGHTS_{0} differ in length", set));
        is_whole.resize(vertices.size(), true);
        for (std::size_t i = 0; i < joints.size(); ++i) {
            const int slot = static_cast<int>(i % 4);
            if (!add_joint(vertices[i / 4], slot, joints[i], weights[i / 4][slot])) is_whole[i / 4] = false;
        }
    }
    left_out.vertices_with_more_joints += static_cast<std::size_t>(std::ranges::count(is_whole, false));
    for (JointWeights& vertex : vertices) {
        // Quantised weights, and four out of more, do not add up to 1.
        const float total = dot(vertex.weights, Vec4{1});
        vertex.weights = total > 0 ? vertex.weights / total : JointWeights().weights;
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

Mesh read_primitive(const tinygltf::Model& source, const tinygltf::Primitive& primitive,
                    std::array<int, 2> uv_sets, LeftOut& left_out) {
    Attributes attributes(source, primitive.attributes);
    Mesh mesh{
        .positions = attributes.take<Vec3>("POSITION"),
        .normals = attributes.take<Vec3>("NORMAL"),
        .uvs = attributes.take<Vec2>(fmt::format("TEXCOORD_{}", uv_sets[0])),
        .colors = read_colors(source, attributes),
        .tangents = attributes.take<Vec4>("TANGENT"),
        .second_uvs = attributes.take<Vec2>(fmt::format("TEXCOORD_{}", uv_sets[1])),
        .joints = read_joints(source, attributes, left_out),
    };
    attributes.add_rest_to(left_out.attributes);
    mesh.indices = read_triangles(source, primitive, mesh.positions.size());
    for (const std::map<std::string, int>& target : primitive.targets) {
        Attributes changes(source, target);
        mesh.morph_targets.push_back({changes.take<Vec3>("POSITION"), changes.take<Vec3>("NORMAL")});
        changes.add_rest_to(left_out.morphed_attributes);
    }
    return mesh;
}

void warn_of(const LeftOut& left_out, const ModelFile& file) {
    if (!left_out.attributes.empty())
        file.warn(
            fmt::format("these vertex attributes are left out: {}", fmt::join(left_out.attributes, ", ")));
    if (!left_out.morphed_attributes.empty()) {
        file.warn(fmt::format("these attributes of morph targets are left out: {}",
                              fmt::join(left_out.morphed_attributes, ", ")));
    }
    if (left_out.vertices_with_more_joints > 0) {
        file.warn(fmt::format("{} vertices follow more than four joints, and the lightest are left out",
                              left_out.vertices_with_more_joints));
    }
    warn_of_left_out(file, left_out.points_and_lines, "primitives that are not triangles");
}

} // namespace

std::vector<LoadedMesh> read_meshes(const tinygltf::Model& source, ModelFile& file) {
    const std::vector<LoadedMaterial> materials = read_materials(source, file);
    std::vector<LoadedMesh> meshes;
    LeftOut left_out;
    for (const tinygltf::Mesh& given : source.meshes) {
        LoadedMesh loaded;
        for (const tinygltf::Primitive& primitive : given.primitives) {
            loaded.morph_targets = std::max(loaded.morph_targets, primitive.targets.size());
            if (!primitive.attributes.contains("POSITION")) continue;
            if (primitive.mode < TINYGLTF_MODE_TRIANGLES || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
                ++left_out.points_and_lines;
                continue;
            }
            within("mesh", meshes.size(), [&] {
                const LoadedMaterial material = primitive.material == -1
                                                    ? LoadedMaterial{}
                                                    : item(materials, primitive.material, "material");
                Mesh mesh = read_primitive(source, primitive, material.uv_sets, left_out);
                loaded.joints_needed = std::max(loaded.joints_needed, joints_needed(mesh));
                loaded.parts.push_back({file.add(given.name, std::move(mesh)), material.handle});
            });
        }
        meshes.push_back(std::move(loaded));
    }
    warn_of(left_out, file);
    return meshes;
}

} // namespace keel::model::gltf
