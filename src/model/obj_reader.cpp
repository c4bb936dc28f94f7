#include "core/triangulate.hpp"
#include "model/context.hpp"
#include "model/readers.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <numeric>
#include <sstream>

namespace keel::model {
namespace {

/// tinyobjloader would skip the first line after a byte-order mark, and read "0,5" as zero.
std::istringstream open_text(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    if (text.find('\0') != std::string_view::npos) throw Error("it is not UTF-8 text");
    std::istringstream stream{std::string(text)};
    std::string line;
    for (int number = 1; std::getline(stream, line); ++number) {
        if ((line.starts_with('v') || line.starts_with('K')) && line.find(',') < line.find('#'))
            throw Error(
                fmt::format("line {} has a comma, but numbers need decimal points and spaces", number));
    }
    stream.clear();
    stream.seekg(0);
    return stream;
}

/// Finds the .mtl file: by the name given, or else by the model's own, since files often get renamed in
/// pairs.
class MaterialLibraries : public tinyobj::MaterialReader {
public:
    explicit MaterialLibraries(LoadContext& context) : context_(context) {}

    bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                    std::map<std::string, int>* numbers, std::string* warnings,
                    std::string* errors) override {
        const std::filesystem::path twin = context_.path().filename().replace_extension(".mtl");
        for (const std::filesystem::path& path : {std::filesystem::path(name), twin}) {
            std::string text;
            try {
                text = context_.read(path);
            } catch (const Error&) {
                continue;
            }
            std::istringstream stream = within("the file", path.string(), [&] { return open_text(text); });
            tinyobj::LoadMtl(numbers, materials, &stream, warnings, errors);
            folders.resize(materials->size(), path.parent_path());
            return true;
        }
        missing = name;
        return false;
    }

    /// For each material, where its textures' paths start.
    std::vector<std::filesystem::path> folders;
    std::string missing;

private:
    LoadContext& context_;
};

Material convert_material(const tinyobj::material_t& source, const std::filesystem::path& folder,
                          LoadContext& context) {
    const auto color_of = [](const float* rgb) { return Color{rgb[0], rgb[1], rgb[2]}; };
    const auto map_of = [&](const std::string& name, const tinyobj::texture_option_t& options) {
        if (name.empty()) return TextureMap{};
        const Vec2 scale{options.scale[0], options.scale[1]};
        return TextureMap{context.load<Texture>(folder / name,
                                                {Filter::Linear, options.clamp ? Wrap::Clamp : Wrap::Repeat}),
                          scale,
                          {options.origin_offset[0], 1 - scale.y - options.origin_offset[1]}};
    };
    Material material{
        // Exporters leave a grey Kd beside a texture, and do not mean it as a tint.
        .color = source.diffuse_texname.empty() ? color_of(source.diffuse) : Color{},
        // The GGX highlight that is as wide as Phong's.
        .roughness = source.roughness > 0 ? source.roughness
                                          : std::pow(2 / (std::max(source.shininess, 0.0F) + 2), 0.25F),
        .metallic = source.metallic,
        .emissive = source.emissive_texname.empty() ? color_of(source.emission) : Color{},
        .color_map = map_of(source.diffuse_texname, source.diffuse_texopt),
        .normal_map = map_of(source.normal_texname, source.normal_texopt),
        .emissive_map = map_of(source.emissive_texname, source.emissive_texopt),
        // The format does not say which side is the front.
        .double_sided = true,
    };
    material.color.a = source.dissolve;
    if (!source.alpha_texname.empty()) material.alpha_mode = AlphaMode::Mask;
    if (source.dissolve < 1) material.alpha_mode = AlphaMode::Blend;
    return material;
}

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

std::vector<MeshPart> convert_shape(const tinyobj::shape_t& shape, const tinyobj::attrib_t& lists,
                                    const std::map<int, Handle<Material>>& materials, ModelFile& file) {
    const std::vector<unsigned char>& counts = shape.mesh.num_face_vertices;
    // tinyobjloader keeps each count in a byte.
    if (std::accumulate(counts.begin(), counts.end(), std::size_t{0}) != shape.mesh.indices.size())
        throw Error("a face has more than 255 corners: triangulate it when exporting");

    std::map<int, FaceCollector> by_material;
    std::span<const tinyobj::index_t> corners = shape.mesh.indices;
    for (std::size_t face = 0; face < counts.size(); ++face) {
        FaceCollector& faces = by_material.try_emplace(shape.mesh.material_ids[face], lists).first->second;
        faces.add(corners.first(counts[face]), shape.mesh.smoothing_group_ids[face]);
        corners = corners.subspan(counts[face]);
    }
    std::vector<MeshPart> parts;
    for (auto& [number, faces] : by_material) {
        const auto material = materials.find(number);
        parts.push_back({file.add(shape.name, faces.finish()),
                         material == materials.end() ? Handle<Material>{} : material->second});
    }
    return parts;
}

} // namespace

Model read_obj(ModelFile& file) {
    std::istringstream text = open_text(file.context().text());
    MaterialLibraries libraries(file.context());
    tinyobj::attrib_t lists;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> sources;
    std::string warnings;
    std::string errors;
    if (!tinyobj::LoadObj(&lists, &shapes, &sources, &warnings, &errors, &text,
                          file.is_geometry_only() ? nullptr : &libraries, false, false))
        throw Error(errors.substr(0, errors.find('\n')));
    if (!libraries.missing.empty())
        file.warn(fmt::format("its materials are plain, since \"{}\" cannot be read", libraries.missing));

    std::map<int, Handle<Material>> materials;
    if (!file.is_geometry_only()) materials[-1] = file.add("", Material{.double_sided = true});
    for (std::size_t i = 0; i < sources.size(); ++i) {
        materials[static_cast<int>(i)] =
            file.add(sources[i].name, convert_material(sources[i], libraries.folders[i], file.context()));
    }

    Model model;
    for (const tinyobj::shape_t& shape : shapes) {
        if (shape.mesh.indices.empty()) continue;
        model.nodes.push_back({shape.name});
        attach_parts(model, model.nodes.size() - 1, convert_shape(shape, lists, materials, file));
    }
    if (model.nodes.empty()) throw Error("it has no faces");
    return model;
}

} // namespace keel::model
