#include "gltf.hpp"
#include "model/linear_color.hpp"

#include <fmt/format.h>

#include <map>
#include <optional>

namespace keel::model::gltf {
namespace {

constexpr const char* SPECULAR_GLOSSINESS = "KHR_materials_pbrSpecularGlossiness";

float number_or(const tinygltf::Value* value, float fallback) {
    return value && value->IsNumber() ? static_cast<float>(value->GetNumberAsDouble()) : fallback;
}

int integer_or(const tinygltf::Value* value, int fallback) {
    return value && value->IsInt() ? value->GetNumberAsInt() : fallback;
}

template <glm::length_t N>
glm::vec<N, float> vector_or(const tinygltf::Value* value, glm::vec<N, float> fallback) {
    if (!value || value->ArrayLen() != N) return fallback;
    for (int i = 0; i < N; ++i) fallback[i] = number_or(&value->Get(i), fallback[i]);
    return fallback;
}

/// tinygltf leaves those inside an extension as JSON.
tinygltf::TextureInfo texture_info_of(const tinygltf::Value* value) {
    tinygltf::TextureInfo info;
    if (!value || !value->IsObject()) return info;
    info.index = integer_or(&value->Get("index"), -1);
    info.texCoord = integer_or(&value->Get("texCoord"), 0);
    if (const tinygltf::Value& extensions = value->Get("extensions"); extensions.IsObject())
        info.extensions = extensions.Get<tinygltf::Value::Object>();
    return info;
}

Wrap wrap_of(int mode) {
    if (mode == TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE) return Wrap::Clamp;
    return mode == TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT ? Wrap::Mirror : Wrap::Repeat;
}

TextureOptions options_of(const tinygltf::Sampler& sampler) {
    TextureOptions options{sampler.magFilter == TINYGLTF_TEXTURE_FILTER_NEAREST ? Filter::Nearest
                                                                                : Filter::Linear,
                           wrap_of(sampler.wrapS)};
    if (sampler.wrapT != sampler.wrapS) options.wrap_y = wrap_of(sampler.wrapT);
    const auto minify = [&](Filter filter, Mipmaps mipmaps) {
        options.min_filter = filter;
        options.mipmaps = mipmaps;
    };
    switch (sampler.minFilter) {
    case TINYGLTF_TEXTURE_FILTER_NEAREST: minify(Filter::Nearest, Mipmaps::Off); break;
    case TINYGLTF_TEXTURE_FILTER_LINEAR: minify(Filter::Linear, Mipmaps::Off); break;
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_NEAREST: minify(Filter::Nearest, Mipmaps::Nearest); break;
    case TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_NEAREST: minify(Filter::Linear, Mipmaps::Nearest); break;
    case TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR: minify(Filter::Nearest, Mipmaps::Linear); break;
    default: break;
    }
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
    MaterialConverter(const tinygltf::Model& source, ModelFile& file) : source_(source), file_(file) {}

    LoadedMaterial convert(const tinygltf::Material& given, std::size_t number) {
        number_ = number;
        maps_by_uv_set_.clear();
        const bool is_unlit = given.extensions.contains("KHR_materials_unlit");
        const Vec3 emissive = is_unlit ? Vec3{} : vector_of(given.emissiveFactor, "emissiveFactor", Vec3{});
        Material material{
            .emissive = to_srgb(Vec4(emissive, 1)),
            .emissive_strength = number_or(
                field_of(given.extensions, "KHR_materials_emissive_strength", "emissiveStrength"), 1),
            .normal_strength = static_cast<float>(given.normalTexture.scale),
            .occlusion_strength = static_cast<float>(given.occlusionTexture.strength),
            .alpha_mode = alpha_mode_of(given.alphaMode),
            .alpha_cutoff = static_cast<float>(given.alphaCutoff),
            .double_sided = given.doubleSided,
            .unlit = is_unlit,
        };
        if (given.extensions.contains(SPECULAR_GLOSSINESS) && !is_unlit)
            read_specular_glossiness(given.extensions, material);
        else
            read_metallic_roughness(given.pbrMetallicRoughness, material);
        read_map(given.normalTexture, material.normal_map);
        read_map(given.occlusionTexture, material.occlusion_map);
        read_map(given.emissiveTexture, material.emissive_map);
        const std::array<int, 2> uv_sets = choose_uv_sets();
        return {file_.add(given.name, material), uv_sets};
    }

private:
    void read_metallic_roughness(const tinygltf::PbrMetallicRoughness& pbr, Material& material) {
        material.color = to_srgb(vector_of(pbr.baseColorFactor, "baseColorFactor", Vec4{1}));
        material.roughness = static_cast<float>(pbr.roughnessFactor);
        material.metallic = static_cast<float>(pbr.metallicFactor);
        read_map(pbr.baseColorTexture, material.color_map);
        read_map(pbr.metallicRoughnessTexture, material.metallic_roughness_map);
    }

    void read_specular_glossiness(const tinygltf::ExtensionMap& extensions, Material& material) {
        const auto field = [&](const char* name) { return field_of(extensions, SPECULAR_GLOSSINESS, name); };
        const Vec4 diffuse = vector_or(field("diffuseFactor"), Vec4{1});
        const Vec3 specular = vector_or(field("specularFactor"), Vec3{1});
        const float glossiness = number_or(field("glossinessFactor"), 1);
        const tinygltf::TextureInfo diffuse_map = texture_info_of(field("diffuseTexture"));
        const tinygltf::TextureInfo specular_map = texture_info_of(field("specularGlossinessTexture"));
        if (!has_image(specular_map.index)) {
            const MetallicColor surface = to_metallic(diffuse, specular);
            material.color = to_srgb(Vec4(surface.color, diffuse.a));
            material.roughness = 1 - glossiness;
            material.metallic = surface.metallic;
            read_map(diffuse_map, material.color_map);
            return;
        }

        const bool has_diffuse_map = has_image(diffuse_map.index);
        MetallicMaps baked =
            to_metallic({has_diffuse_map ? pixels_of(diffuse_map.index) : Image{1, 1, {{255, 255, 255, 255}}},
                         diffuse, pixels_of(specular_map.index), specular, glossiness});
        const auto add_map = [&](const char* name, Image image, const tinygltf::TextureInfo& like,
                                 TextureMap& map) {
            map.texture = file_.context().add(fmt::format("{} {}", name, number_),
                                              Texture{std::move(image), options_at(like.index)});
            place_map(like, map);
        };
        add_map("color", std::move(baked.color), has_diffuse_map ? diffuse_map : specular_map,
                material.color_map);
        add_map("metallic roughness", std::move(baked.metallic_roughness), specular_map,
                material.metallic_roughness_map);
        material.color = {1, 1, 1, diffuse.a};
        material.roughness = 1;
        material.metallic = 1;
    }

    template <class Info>
    void read_map(const Info& info, TextureMap& map) {
        if (!has_image(info.index)) return;
        map.texture = texture_at(info.index);
        place_map(info, map);
    }

    template <class Info>
    void place_map(const Info& info, TextureMap& map) {
        const auto transform = [&](const char* field) {
            return field_of(info.extensions, "KHR_texture_transform", field);
        };
        map.scale = vector_or(transform("scale"), Vec2{1});
        map.offset = vector_or(transform("offset"), Vec2{});
        map.rotation = number_or(transform("rotation"), 0);
        maps_by_uv_set_.emplace(integer_or(transform("texCoord"), info.texCoord), &map);
    }

    /// A Mesh has two sets of texture coordinates. A later set takes the place of one that no map uses.
    std::array<int, 2> choose_uv_sets() {
        std::array sets{0, 1};
        for (const auto& [set, map] : maps_by_uv_set_) {
            if (set != sets[0] && set != sets[1]) {
                if (!maps_by_uv_set_.contains(sets[1])) {
                    sets[1] = set;
                } else if (!maps_by_uv_set_.contains(sets[0])) {
                    sets[0] = set;
                } else {
                    file_.warn(
                        fmt::format("the map of material {} that uses TEXCOORD_{} is left out, since its "
                                    "other maps take both of a mesh's sets of texture coordinates",
                                    number_, set));
                    map->texture = {};
                }
            }
            map->uses_second_uvs = set == sets[1];
        }
        return sets;
    }

    /// Warns of a texture that has none.
    bool has_image(int texture) const {
        if (texture == -1) return false;
        if (item(source_.textures, texture, "texture").source != -1) return true;
        file_.warn(fmt::format("texture {} is left out, since it has no PNG or JPEG image", texture));
        return false;
    }

    TextureOptions options_at(int texture) const {
        const int sampler = item(source_.textures, texture, "texture").sampler;
        return options_of(sampler == -1 ? tinygltf::Sampler() : item(source_.samplers, sampler, "sampler"));
    }

    Image pixels_of(int texture) const {
        const int index = item(source_.textures, texture, "texture").source;
        const tinygltf::Image& image = item(source_.images, index, "image");
        return within("image", index, [&] {
            if (image.bufferView != -1) return decode_image(bytes_of_view(source_, image.bufferView));
            if (image.uri.empty()) return decode_image(std::as_bytes(std::span(image.image)));
            const std::string bytes = file_.context().read(path_of_uri(image.uri));
            return decode_image(std::as_bytes(std::span(bytes)));
        });
    }

    Handle<Texture> texture_at(int index) {
        const tinygltf::Texture& texture = item(source_.textures, index, "texture");
        Handle<Texture>& handle = textures_[{texture.source, texture.sampler}];
        if (handle) return handle;
        const std::string& uri = item(source_.images, texture.source, "image").uri;
        return handle = uri.empty() ? file_.context().add(fmt::to_string(index),
                                                          Texture{pixels_of(index), options_at(index)})
                                    : file_.context().load<Texture>(path_of_uri(uri), options_at(index));
    }

    const tinygltf::Model& source_;
    ModelFile& file_;
    /// By image and sampler.
    std::map<std::pair<int, int>, Handle<Texture>> textures_;

    // Of the material in hand.
    std::size_t number_ = 0;
    std::multimap<int, TextureMap*> maps_by_uv_set_;
};

} // namespace

std::vector<LoadedMaterial> read_materials(const tinygltf::Model& source, ModelFile& file) {
    std::vector<LoadedMaterial> materials(source.materials.size());
    if (file.is_geometry_only()) return materials;
    MaterialConverter converter(source, file);
    for (std::size_t i = 0; i < materials.size(); ++i)
        materials[i] = within("material", i, [&] { return converter.convert(source.materials[i], i); });
    return materials;
}

} // namespace keel::model::gltf
