// The pieces of the glTF reader. tinygltf parses the JSON and fetches the buffers, but checks almost no
// index, offset or length, so every one is checked here before it is used.
#pragma once

#include "model/context.hpp"
#include "model/readers.hpp"

#include <tiny_gltf.h>

#include <algorithm>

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

/// Throws for a required extension that Keel lacks.
tinygltf::Model parse(LoadContext& context);

/// The file that a URI names.
std::filesystem::path path_of_uri(std::string_view uri);

/// One for each of the file's.
std::vector<Handle<Material>> read_materials(const tinygltf::Model& source, ModelFile& file);

struct LoadedMesh {
    std::vector<MeshPart> parts;
    std::size_t morph_targets = 0;
    std::size_t joints_needed = 0;
};

/// One for each of the file's.
std::vector<LoadedMesh> read_meshes(const tinygltf::Model& source, ModelFile& file);

} // namespace keel::model::gltf
