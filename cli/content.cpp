#include "content.hpp"

#include "json/document.hpp"
#include "text.hpp"

#include <keel/keel.hpp>

#include <fmt/format.h>

#include <map>
#include <ranges>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

bool is_material(json::Value object) {
    const auto& fields = std::get<shape::Struct>(schema_of<Material>().shape).fields;
    for (const json::Member member : object.members()) {
        if (std::ranges::count(fields, member.key.text(), &shape::Field::name) == 0) return false;
    }
    return object.members().begin() != object.members().end();
}

FileKind kind_of_json(const fs::path& path) {
    const json::Document document(read_whole_file(path), path.string());
    const json::Value root = document.root();
    if (root.find("entities")) return FileKind::Scene;
    if (root.find("frames") || (root.find("textures") && root.find("meta"))) return FileKind::Sheet;
    if (root.find("layers")) return FileKind::Map;
    if (root.is(json::Kind::Object) && is_material(root)) return FileKind::Material;
    throw Error(fmt::format(R"({} is not a scene (it has no "entities"), a sprite sheet ("frames"), a map )"
                            R"(("layers") or a material. Only a game can check JSON of its own kinds)",
                            path.string()));
}

FileKind kind_of(const fs::path& path) {
    using enum FileKind;
    static const std::map<std::string, FileKind> kinds{
        {".png", Image},    {".jpg", Image},   {".jpeg", Image},  {".bmp", Image}, {".tga", Image},
        {".hdr", Panorama}, {".frag", Shader}, {".glsl", Shader}, {".tmx", Map},   {".tmj", Map},
        {".gltf", Model},   {".glb", Model},   {".obj", Model},   {".wav", Sound}, {".ogg", Sound},
        {".mp3", Sound},    {".flac", Sound},  {".ttf", Font},    {".otf", Font},  {".ttc", Font},
        {".save", Save},    {".po", Catalog}};
    static const std::map<std::string, FileKind> parts{{".tsx", Map}, {".tsj", Map},   {".tx", Map},
                                                       {".tj", Map},  {".mtl", Model}, {".bin", Model}};
    const std::string extension = extension_of(path);
    if (extension == ".json") return kind_of_json(path);
    if (kinds.contains(extension)) return kinds.at(extension);
    if (parts.contains(extension)) {
        throw Error(fmt::format("{} is only a part of a {}, so name the file that uses it", path.string(),
                                name_of(parts.at(extension))));
    }
    throw Error(fmt::format("{} is not a kind of file that Keel loads. Those are .json, {}", path.string(),
                            fmt::join(std::views::keys(kinds), ", ")));
}

/// The nearest folder called "assets" in or above `start`, or else `start`.
fs::path nearest_assets(const fs::path& start) {
    for (fs::path folder = start; folder.has_relative_path(); folder = folder.parent_path()) {
        if (fs::is_directory(folder / "assets")) return folder / "assets";
    }
    return start;
}

} // namespace

std::string_view name_of(FileKind kind) {
    constexpr std::array NAMES{"image",    "panorama", "sheet", "shader", "map",  "model",
                               "material", "sound",    "font",  "scene",  "save", "catalog"};
    return NAMES.at(static_cast<std::size_t>(kind));
}

ContentFile identify(const fs::path& path, const fs::path& assets) {
    if (!fs::exists(path)) throw Error(fmt::format("{}: there is no such file", path.string()));
    if (!fs::is_regular_file(path))
        throw Error(fmt::format("{} is {}, not a file", path.string(),
                                fs::is_directory(path) ? "a folder" : "a device or a pipe"));
    const FileKind kind = kind_of(path);
    const fs::path folder = fs::canonical(fs::absolute(path).parent_path());
    const fs::path base = assets.empty() ? nearest_assets(folder) : fs::canonical(assets);
    const fs::path name = (folder / path.filename()).lexically_relative(base);
    const bool names_assets = kind == FileKind::Scene || kind == FileKind::Material;
    if (!names_assets && *name.begin() == "..") return {path, kind, folder, path.filename()};
    return {path, kind, base, name};
}

void setup_for_scenes(App& app) {
    setup_renderer_2d(app);
    setup_renderer_3d(app);
    setup_physics_2d(app);
    setup_physics_3d(app);
    setup_audio(app, {.output = AudioOutput::Silent});
    setup_text(app);
    setup_tilemaps(app);
    setup_animation(app);
    setup_particles_2d(app);
    setup_particles_3d(app);
    setup_ui(app);
}

} // namespace keel::cli
