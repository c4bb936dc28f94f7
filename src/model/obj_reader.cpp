#include "core/triangulate.hpp"
#include "obj_materials.hpp"

#include <keel/core/error.hpp>

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <map>
#include <sstream>

namespace keel::model {
namespace {

template <glm::length_t N>
glm::vec<N, float> element_of(const std::vector<float>& list, int index, std::string_view what) {
    const std::size_t count = list.size() / N;
    if (index < 0 || static_cast<std::size_t>(index) >= count)
        throw Error(fmt::format("a face uses {} {}, but the file has {}", what, index + 1, count));
    glm::vec<N, float> element;
    std::copy_n(&list[static_cast<std::size_t>(index) * N], N, &element.x);
    return element;
}

/// Along a face's normal, and twice as long as its area.
Vec3 area_of(std::span<const Vec3> outline) {
    Vec3 area{};
    for (std::size_t i = 2; i < outline.size(); ++i)
        area += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    return area;
}

/// A face as seen along the axis that is nearest its normal.
std::vector<Vec2> flatten(std::span<const Vec3> outline, Vec3 normal) {
    const Vec3 size = glm::abs(normal);
    const int axis = size.x > std::max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    std::vector<Vec2> points;
    points.reserve(outline.size());
    for (const Vec3 corner : outline) points.emplace_back(corner[(axis + 1) % 3], corner[(axis + 2) % 3]);
    return points;
}

/// Collects the faces of one shape that share a material.
class FaceCollector {
public:
    explicit FaceCollector(const tinyobj::attrib_t& lists) : lists_(lists) {}

    void add(std::span<const tinyobj::index_t> corners, unsigned smoothing_group) {
        std::vector<std::uint32_t> vertices;
        std::vector<Vec3> outline;
        for (const tinyobj::index_t& corner : corners) {
            vertices.push_back(vertex_for(corner, smoothing_group));
            outline.push_back(mesh_.positions[vertices.back()]);
        }
        // tinyobjloader's own triangulation drops triangles from faces with holes.
        const Vec3 area = area_of(outline);
        for (const auto& triangle : triangulate(flatten(outline, area))) {
            for (const std::size_t corner : triangle) mesh_.indices.push_back(vertices[corner]);
        }

        if (smoothing_group == 0) return;
        for (const tinyobj::index_t& corner : corners) {
            if (corner.normal_index == ABSENT) smoothed_[{corner.vertex_index, smoothing_group}] += area;
        }
    }

    Mesh finish() {
        for (const auto& [key, vertex] : vertices_) {
            const auto& [position, normal, uv, group] = key;
            if (group != 0) mesh_.normals[vertex] = normalize_or_zero(smoothed_[{position, group}]);
        }
        return std::move(mesh_);
    }

private:
    static constexpr int ABSENT = -1;

    std::uint32_t vertex_for(const tinyobj::index_t& corner, unsigned smoothing_group) {
        const auto [position, normal, uv] = corner;
        const auto [entry, is_new] =
            vertices_.try_emplace({position, normal, uv, normal == ABSENT ? smoothing_group : 0},
                                  static_cast<std::uint32_t>(mesh_.positions.size()));
        if (!is_new) return entry->second;
        mesh_.positions.push_back(element_of<3>(lists_.vertices, position, "vertex"));
        mesh_.normals.push_back(normal == ABSENT ? Vec3{} : element_of<3>(lists_.normals, normal, "normal"));
        if (!lists_.texcoords.empty()) {
            const Vec2 from_bottom =
                uv == ABSENT ? Vec2{} : element_of<2>(lists_.texcoords, uv, "texture coordinate");
            mesh_.uvs.emplace_back(from_bottom.x, 1 - from_bottom.y);
        }
        if (!lists_.colors.empty()) {
            const Vec3 color = element_of<3>(lists_.colors, position, "vertex");
            mesh_.colors.push_back({color.r, color.g, color.b});
        }
        return entry->second;
    }

    const tinyobj::attrib_t& lists_;
    Mesh mesh_;
    /// By position, normal, texture coordinate and smoothing group.
    std::map<std::tuple<int, int, int, unsigned>, std::uint32_t> vertices_;
    /// By position and smoothing group, so that seams in the texture leave none in the shading.
    std::map<std::pair<int, unsigned>, Vec3> smoothed_;
};

/// `faces` are the shape's own.
std::vector<MeshPart> convert_shape(const tinyobj::shape_t& shape, const tinyobj::attrib_t& lists,
                                    std::span<const ObjText::Face> faces, const ObjMaterials& materials,
                                    ModelFile& file) {
    std::map<std::size_t, FaceCollector> by_material;
    std::span<const tinyobj::index_t> corners = shape.mesh.indices;
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const std::size_t material = materials.of_name[faces[i].material];
        FaceCollector& collector = by_material.try_emplace(material, lists).first->second;
        collector.add(corners.first(faces[i].corners), shape.mesh.smoothing_group_ids[i]);
        corners = corners.subspan(faces[i].corners);
    }
    std::vector<MeshPart> parts;
    parts.reserve(by_material.size());
    for (auto& [material, collector] : by_material)
        parts.push_back({file.add(shape.name, collector.finish()), materials.all[material]});
    return parts;
}

/// Throws unless tinyobjloader has found the same faces, which it may not in a damaged file.
std::span<const ObjText::Face> take_faces(std::span<const ObjText::Face>& faces,
                                          const tinyobj::shape_t& shape) {
    const auto taken = faces.first(std::min(shape.mesh.num_face_vertices.size(), faces.size()));
    std::size_t corners = 0;
    for (const ObjText::Face& face : taken) corners += face.corners;
    if (corners != shape.mesh.indices.size())
        throw Error(fmt::format("a face of \"{}\" has a corner that is not as in 1/2/3", shape.name));
    faces = faces.subspan(taken.size());
    return taken;
}

} // namespace

Model read_obj(ModelFile& file) {
    ObjText obj = tidy_obj(file.context().text());
    std::istringstream text(std::move(obj.geometry));
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> no_materials;
    std::string errors;
    if (!tinyobj::LoadObj(&lists, &shapes, &no_materials, nullptr, &errors, &text, nullptr, false, false))
        throw Error(errors.substr(0, errors.find('\n')));
    if (obj.faces.empty()) throw Error("it has no faces");
    for (const std::string_view kind : obj.left_out) file.warn(fmt::format("its {} are left out", kind));

    const ObjMaterials materials = read_obj_materials(obj, file);
    Model model;
    std::span<const ObjText::Face> faces = obj.faces;
    for (const tinyobj::shape_t& shape : shapes) {
        if (shape.mesh.indices.empty()) continue;
        model.nodes.push_back({shape.name});
        attach_parts(model, model.nodes.size() - 1,
                     convert_shape(shape, lists, take_faces(faces, shape), materials, file));
    }
    return model;
}

} // namespace keel::model
