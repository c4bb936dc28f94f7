// The pieces of the glTF reader. tinygltf parses the JSON, but checks almost no index, offset or length, so
// every one is checked here before it is used.
#pragma once

#include "json/document.hpp"
#include "model/context.hpp"
#include "readers.hpp"

#include <tiny_gltf.h>

#include <algorithm>
#include <array>

namespace keel::model::gltf {

template <class T>
const T& item(const std::vector<T>& list, int index, std::string_view kind) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size())
        throw Error(fmt::format("there is no {} {}: the file has {}", kind, index, list.size()));
    return list[static_cast<std::size_t>(index)];
}

/// The numbers of a JSON array, or `fallback` if it is absent.
template <glm::length_t N>
glm::vec<N, float> vector_of(const std::vector<double>& numbers, std::string_view name,
                             glm::vec<N, float> fallback) {
    if (!numbers.empty() && numbers.size() != N)
        throw Error(fmt::format("its {} has {} numbers instead of {}", name, numbers.size(), N));
    for (int i = 0; const double number : numbers) fallback[i++] = static_cast<float>(number);
    return fallback;
}

/// None if `owner` has no such array.
inline json::Children<json::Value> elements_of(json::Value owner, std::string_view key) {
    const json::Value list = owner.find(key);
    return list.is(json::Kind::Array) ? list.elements() : json::Children<json::Value>();
}

/// Null if the extension or the field is absent.
inline const tinygltf::Value* field_of(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                       const std::string& field) {
    const auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(field) ? &found->second.Get(field) : nullptr;
}

inline void warn_of_left_out(const ModelFile& file, std::size_t count, std::string_view things) {
    if (count > 0) file.warn(fmt::format("its {} are left out ({})", things, count));
}

std::span<const std::byte> bytes_of_view(const tinygltf::Model& source, int view);

/// All of an accessor's numbers, with normalised integers scaled. Each element must have `width` of them.
std::vector<float> read_floats(const tinygltf::Model& source, int accessor, std::size_t width);
/// The same for an accessor of unsigned integers.
std::vector<std::uint32_t> read_integers(const tinygltf::Model& source, int accessor, std::size_t width);

/// For a `T` that is made of floats.
template <class T>
std::vector<T> read_elements(const tinygltf::Model& source, int accessor) {
    const std::vector<float> numbers = read_floats(source, accessor, sizeof(T) / sizeof(float));
    std::vector<T> elements(numbers.size() * sizeof(float) / sizeof(T));
    std::ranges::copy(std::as_bytes(std::span(numbers)), std::as_writable_bytes(std::span(elements)).begin());
    return elements;
}

/// The file with its buffers. An image has a `uri` only if it is a file of its own.
tinygltf::Model parse(const ModelFile& file);

/// Throws for a file that cannot be read without something that Keel lacks, and warns of whatever else in it
/// tinygltf or Keel passes over.
void survey(json::Value root, const ModelFile& file);

/// The file that a URI names.
std::filesystem::path path_of_uri(std::string_view uri);

/// A colour in linear light, and how metallic it is.
struct MetallicColor {
    Vec3 color{};
    float metallic = 0;
};

/// What reflects as much as that surface of KHR_materials_pbrSpecularGlossiness does.
MetallicColor to_metallic(Vec3 diffuse, Vec3 specular);

/// The maps of that extension, each with the factors that it multiplies.
struct SpecularMaps {
    Image diffuse_map{};
    Vec3 diffuse{1};
    Image specular_glossiness_map{};
    Vec3 specular{1};
    float glossiness = 1;
};

struct MetallicMaps {
    Image color{};
    Image metallic_roughness{};
};

/// Texel by texel. Both have the factors in them.
MetallicMaps to_metallic(const SpecularMaps& maps);

struct LoadedMaterial {
    Handle<Material> handle{};
    /// Which of a primitive's TEXCOORD_n its maps expect as a Mesh's `uvs` and `second_uvs`.
    std::array<int, 2> uv_sets{0, 1};
};

/// One for each of the file's.
std::vector<LoadedMaterial> read_materials(const tinygltf::Model& source, ModelFile& file);

struct LoadedMesh {
    std::vector<MeshPart> parts;
    std::size_t morph_targets = 0;
    std::size_t joints_needed = 0;
};

/// One for each of the file's.
std::vector<LoadedMesh> read_meshes(const tinygltf::Model& source, ModelFile& file);

} // namespace keel::model::gltf
