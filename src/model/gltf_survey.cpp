// What a glTF file holds beyond what Keel reads.
#include "gltf.hpp"

#include <fmt/format.h>

#include <array>
#include <set>

namespace keel::model::gltf {
namespace {

constexpr std::array<std::string_view, 6> EXTENSIONS{
    "EXT_mesh_gpu_instancing", "KHR_materials_emissive_strength", "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",     "KHR_mesh_quantization",           "KHR_texture_transform"};

bool is_supported(std::string_view extension) {
    return std::ranges::count(EXTENSIONS, extension) > 0;
}

/// Exporters list these as required, yet without them a model only looks plainer.
bool is_dispensable(std::string_view extension) {
    constexpr std::array<std::string_view, 5> PREFIXES{"KHR_lights_", "EXT_lights_", "KHR_materials_",
                                                       "KHR_animation_pointer", "KHR_xmp"};
    return std::ranges::any_of(PREFIXES,
                               [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

/// Not every exporter lists the extensions that it uses.
void find_extensions(json::Value value, std::set<std::string>& names) {
    if (value.is(json::Kind::Array)) {
        for (const json::Value element : value.elements()) find_extensions(element, names);
    }
    if (!value.is(json::Kind::Object)) return;
    for (const auto [key, member] : value.members()) {
        if (key.text() == "extensions" && member.is(json::Kind::Object)) {
            for (const json::Member extension : member.members()) names.emplace(extension.key.text());
        }
        if (key.text() != "extras") find_extensions(member, names);
    }
}

void check_extensions(json::Value root, const ModelFile& file) {
    std::set<std::string> used;
    for (const std::string& name : root.get("extensionsRequired", std::vector<std::string>())) {
        if (!is_supported(name) && !is_dispensable(name)) {
            throw Error(fmt::format("it requires the extension {}, and Keel has only {}", name,
                                    fmt::join(EXTENSIONS, ", ")));
        }
        used.insert(name);
    }
    for (const json::Value name : elements_of(root, "extensionsUsed")) used.emplace(name.string());
    find_extensions(root, used);
    for (const std::string& name : used) {
        if (!is_supported(name)) file.warn(fmt::format("the extension {} is left out", name));
    }
}

/// Of the elements of `inner` in each element of `outer`.
template <class Predicate>
std::size_t count_nested(json::Value root, std::string_view outer, std::string_view inner,
                         Predicate is_counted) {
    std::size_t count = 0;
    for (const json::Value owner : elements_of(root, outer)) {
        for (const json::Value element : elements_of(owner, inner)) count += is_counted(element) ? 1U : 0U;
    }
    return count;
}

} // namespace

void survey(json::Value root, const ModelFile& file) {
    if (const std::string_view version = root["asset"]["version"].string(); !version.starts_with("2."))
        throw Error(fmt::format("it is glTF {}, and only 2.0 can be read", version));
    check_extensions(root, file);

    warn_of_left_out(file, elements_of(root, "cameras").count(), "cameras");
    const auto lacks_positions = [](json::Value primitive) {
        return !primitive.find("attributes").find("POSITION");
    };
    warn_of_left_out(file, count_nested(root, "meshes", "primitives", lacks_positions),
                     "primitives without positions");
    const auto lacks_node = [](json::Value channel) { return !channel.find("target").find("node"); };
    warn_of_left_out(file, count_nested(root, "animations", "channels", lacks_node),
                     "animation channels that move no node");
}

} // namespace keel::model::gltf
