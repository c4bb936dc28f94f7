#include "model/gltf.hpp"
#include "model/linear_color.hpp"

#include <fmt/format.h>

namespace keel::model::gltf {
namespace {

/// Null if the extension or the field is absent.
const tinygltf::Value* field_of(const tinygltf::ExtensionMap& extensions, const std::string& extension,
                                const std::string& field) {
    const auto found = extensions.find(extension);
    return found != extensions.end() && found->second.Has(field) ? &found->second.Get(field) : nullptr;
}

float number_or(const tinygltf::Value* value, float fallback) {
    return value && value->IsNumber() ? static_cast<float>(value->GetNumberAsDouble()) : fallback;
}

Vec2 pair_or(const tinygltf::Value* value, Vec2 fallback) {
    if (!value || value->ArrayLen() != 2) return fallback;
    return {number_or(&value->Get(0), fallback.x), number_or(&value->Get(1), fallback.y)};
}

TextureOptions options_of(const tinygltf::Sampler& sampler) {
    // A Texture wraps alike on both axes, and repeating where a clamp was meant shows the least.
    const int wrap = sampler.wrapS == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE ? sampler.wrapT : sampler.wrapS;
    TextureOptions options{Filter::Linear, Wrap::Repeat};
    if (sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST) options.filter = Filter::Nearest;
    if (wrap == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) options.wrap = Wrap::Clamp;
    if (wrap == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT) options.wrap = Wrap::Mirror;
    return options;
}

AlphaMode alpha_mode_of(const std::string& name) {
    if (name == "OPAQUE") return AlphaMode::Opaque;
    if (name == "MASK") return AlphaMode::Mask;
    if (name == "BLEND") return AlphaMode::Blend;
    throw Error(fmt::format("\"{}\" is not an alpha mode", name));
}

/// Decodes only the textures that materials use, and each of those once.
class MaterialConverter {
public:
    MaterialConverter(const tinygltf::Model& source, LoadContext& context)
        : source_(source), context_(context) {}

    Material convert(const tinygltf::Material& material) {
        const tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
        const bool is_unlit = material.extensions.contains("KHR_materials_unlit");
        const Vec3 emissive =
            is_unlit ? Vec3{} : vector_of(material.emissiveFactor, "emissiveFactor", Vec3{});
        return {
            .color = to_srgb(vector_of(pbr.baseColorFactor, "baseColorFactor", Vec4{1})),
            .roughness = static_cast<float>(pbr.roughnessFactor),
            .metallic = static_cast<float>(pbr.metallicFactor),
            .emissive = to_srgb(Vec4(emissive, 1)),
            .emissive_strength = number_or(
                field_of(material.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1),
            .color_map = map_of(pbr.baseColorTexture),
            .normal_map = map_of(material.normalTexture),
            .metallic_roughness_map = map_of(pbr.metallicRoughnessTexture),
            .occlusion_map = map_of(material.occlusionTexture),
            .emissive_map = map_of(material.emissiveTexture),
            .normal_strength = static_cast<float>(material.normalTexture.scale),
            .occlusion_strength = static_cast<float>(material.occlusionTexture.strength),
            .alpha_mode = alpha_mode_of(material.alphaMode),
            .alpha_cutoff = static_cast<float>(material.alphaCutoff),
            .double_sided = material.doubleSided,
            .unlit = is_unlit,
        };
    }

private:
    template <class Info>
    TextureMap map_of(const Info& info) {
        if (info.index == -1) return {};
        const auto transform = [&](const char* field) {
            return field_of(info.extensions, "KHR_texture_transform", field);
        };
        return {
            .texture = texture_at(info.index),
            .scale = pair_or(transform("scale"), {1, 1}),
            .offset = pair_or(transform("offset"), {}),
            .rotation = number_or(transform("rotation"), 0),
            .uses_second_uvs = number_or(transform("texCoord"), static_cast<float>(info.texCoord)) == 1,
        };
    }

    Handle<Texture> texture_at(int index) {
        const tinygltf::Texture& texture = item(source_.textures, index, "texture");
        if (texture.source == -1) return {};
        Handle<Texture>& handle = textures_[{texture.source, texture.sampler}];
        if (handle) return handle;

        const TextureOptions options = options_of(
            texture.sampler == -1 ? tinygltf::Sampler() : item(source_.samplers, texture.sampler, "sampler"));
        const tinygltf::Image& image = item(source_.images, texture.source, "image");
        if (!image.uri.empty()) return handle = context_.load<Texture>(path_of_uri(image.uri), options);
        Image pixels = within("image", texture.source, [&] {
            return decode_image(image.bufferView == -1 ? std::as_bytes(std::span(image.image))
                                                       : bytes_of_view(source_, image.bufferView));
        });
        return handle = context_.add(fmt::to_string(index), Texture{std::move(pixels), options});
    }

    const tinygltf::Model& source_;
    LoadContext& context_;
    /// By image and sampler.
    std::map<std::pair<int, int>, Handle<Texture>> textures_;
};

} // namespace

std::vector<Handle<Material>> read_materials(const tinygltf::Model& source, ModelFile& file) {
    std::vector<Handle<Material>> materials(source.materials.size());
    if (file.is_geometry_only()) return materials;
    MaterialConverter converter(source, file.context());
    for (std::size_t i = 0; i < materials.size(); ++i) {
        const tinygltf::Material& material = source.materials[i];
        materials[i] =
            file.add(material.name, within("material", i, [&] { return converter.convert(material); }));
    }
    return materials;
}

} // namespace keel::model::gltf
