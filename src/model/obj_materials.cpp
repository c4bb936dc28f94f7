#include "obj_materials.hpp"

#include "files/file_names.hpp"
#include "model/context.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <sstream>

namespace keel::model {
namespace {

Material convert_material(const tinyobj::material_t& source, const std::filesystem::path& library,
                          LoadContext& context) {
    const auto color_of = [](const float* rgb) { return Color{rgb[0], rgb[1], rgb[2]}; };
    const auto map_of = [&](const std::string& name, const tinyobj::texture_option_t& options) {
        if (name.empty()) return TextureMap{};
        const std::filesystem::path image =
            context.find(name, library).value_or(library.parent_path() / name);
        const Vec2 scale{options.scale[0], options.scale[1]};
        return TextureMap{
            context.load<Texture>(image, {Filter::Linear, options.clamp ? Wrap::Clamp : Wrap::Repeat}),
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

/// Exporters write a grey Ks and a white Tf for every material, or a grey Tf that repeats its `d`.
std::vector<std::string> unused_values(const tinyobj::material_t& source) {
    const auto is_tinted = [](const float* rgb) {
        const auto [least, most] = std::minmax({rgb[0], rgb[1], rgb[2]});
        return most - least > 0.05F;
    };
    const auto is_remapped = [](const std::string& image, const tinyobj::texture_option_t& options) {
        return !image.empty() && (options.brightness != 0 || options.contrast != 1);
    };
    const bool lets_light_through = source.transmittance[0] > 0 && source.transmittance[0] < 1;
    const std::initializer_list<std::pair<std::string_view, bool>> values{
        {"the colour of Ks", is_tinted(source.specular)},
        {"Tf", is_tinted(source.transmittance) || (lets_light_through && source.dissolve == 1)},
        {"Ps", source.sheen > 0},
        {"Pc", source.clearcoat_thickness > 0},
        {"aniso", source.anisotropy != 0},
        {"the -mm of map_Kd", is_remapped(source.diffuse_texname, source.diffuse_texopt)},
        {"the -mm of map_Ke", is_remapped(source.emissive_texname, source.emissive_texopt)},
        {"the -mm of norm", is_remapped(source.normal_texname, source.normal_texopt)},
        {"the -bm of norm", !source.normal_texname.empty() && source.normal_texopt.bump_multiplier != 1}};
    std::vector<std::string> unused;
    for (const auto& [what, is_given] : values) {
        if (is_given) unused.emplace_back(what);
    }
    return unused;
}

void warn_of_unused(const tinyobj::material_t& source, const ModelFile& file) {
    const std::initializer_list<std::pair<std::string_view, std::string_view>> maps{
        {"map_Ka", source.ambient_texname},
        {"map_Ks", source.specular_texname},
        {"map_Ns", source.specular_highlight_texname},
        {"map_d", source.alpha_texname},
        {"map_Pr", source.roughness_texname},
        {"map_Pm", source.metallic_texname},
        {"map_Ps", source.sheen_texname},
        {"bump", source.bump_texname},
        {"disp", source.displacement_texname},
        {"refl", source.reflection_texname}};
    std::vector<std::string> unused = unused_values(source);
    for (const auto& [keyword, image] : maps) {
        // Exporters name one image in several roles.
        if (!image.empty() && image != source.diffuse_texname && image != source.normal_texname)
            unused.push_back(fmt::format("{} {}", keyword, image));
    }
    if (!unused.empty())
        file.warn(
            fmt::format("the material \"{}\" is drawn without {}", source.name, fmt::join(unused, ", ")));
}

class MaterialLibraries {
public:
    MaterialLibraries(ModelFile& file, std::vector<Handle<Material>>& materials)
        : file_(file), materials_(materials) {}

    /// Those that are named, or else the one with the model's own name, since files get renamed in pairs.
    /// Returns whether it found all that it needs.
    bool read_all(const ObjText& obj) {
        std::vector<std::string> missing;
        for (const std::string& list : obj.libraries) {
            if (read(file_.context().find(list))) continue;
            for (const std::string& name : split_libraries(list)) {
                if (!read(file_.context().find(name))) missing.push_back(name);
            }
        }
        const bool is_unnamed = read_.empty() && obj.material_names.size() > 1;
        if ((is_unnamed || !missing.empty()) && read(file_.context().find_namesake(".mtl"))) return true;
        for (const std::string& name : missing)
            file_.warn(fmt::format("its materials are plain, since \"{}\" cannot be read", name));
        return missing.empty();
    }

    /// Its place among the materials, or zero.
    std::size_t find(const std::string& name) const {
        if (const auto found = by_name_.find(name); found != by_name_.end()) return found->second;
        for (const std::string& spelling : {loose_name(name), loose_name(without_comment(name))}) {
            if (const auto found = by_loose_name_.find(spelling); found != by_loose_name_.end())
                return found->second;
        }
        return 0;
    }

private:
    static std::string loose_name(std::string_view name) {
        // "#26" is a part of a name, and "# oak" is a comment.
        return detail::folded(unquoted(name.substr(0, name.find(" # "))));
    }

    bool read(const std::optional<std::filesystem::path>& library) {
        if (!library) return false;
        if (!read_.insert(*library).second) return true;
        const std::string text = file_.context().read(*library);
        std::istringstream stream(within("the file", library->string(), [&] { return tidy_mtl(text); }));
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> sources;
        tinyobj::LoadMtl(&numbers, &sources, &stream, nullptr, nullptr);
        for (const tinyobj::material_t& source : sources) {
            by_name_.emplace(source.name, materials_.size());
            by_loose_name_.emplace(loose_name(source.name), materials_.size());
            materials_.push_back(file_.add(source.name, convert_material(source, *library, file_.context())));
            warn_of_unused(source, file_);
        }
        return true;
    }

    ModelFile& file_;
    std::vector<Handle<Material>>& materials_;
    std::set<std::filesystem::path> read_;
    std::map<std::string, std::size_t> by_name_;
    std::map<std::string, std::size_t> by_loose_name_;
};

} // namespace

ObjMaterials read_obj_materials(const ObjText& obj, ModelFile& file) {
    ObjMaterials materials{{Handle<Material>{}}, std::vector<std::size_t>(obj.material_names.size())};
    if (file.is_geometry_only()) return materials;
    materials.all.front() = file.add("", Material{.double_sided = true});
    MaterialLibraries libraries(file, materials.all);
    const bool is_complete = libraries.read_all(obj);
    for (std::size_t i = 1; i < obj.material_names.size(); ++i) {
        const std::string& name = obj.material_names[i];
        // Blender's names for having no material.
        const bool is_none = name == "None" || name == "(null)";
        materials.of_name[i] = libraries.find(name);
        if (materials.of_name[i] == 0 && is_complete && !is_none)
            file.warn(fmt::format("the material \"{}\" is plain, since no .mtl file has it", name));
    }
    return materials;
}

} // namespace keel::model
