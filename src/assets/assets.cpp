#include <keel/assets/assets.hpp>
#include <keel/core/log.hpp>

namespace keel {

Handle<Texture> Assets::load_texture(const std::filesystem::path& path, const TextureOptions& options) {
    const std::string name = path.lexically_normal().generic_string();
    if (const Handle<Texture> known{hash_text(name)}; get(known)) return known;
    try {
        return add(name, Texture{load_image(folder_ / path), options});
    } catch (const Error& error) {
        log_error(error.what());
        constexpr Pixel magenta{255, 0, 255, 255};
        constexpr Pixel black{0, 0, 0, 255};
        return add(name, Texture{{2, 2, {magenta, black, black, magenta}}});
    }
}

Assets& setup_assets(World& world, const AssetOptions& options) {
    auto& assets = world.ensure_resource<Assets>();
    if (!options.folder.empty()) assets.folder_ = options.folder;
    return assets;
}

} // namespace keel
