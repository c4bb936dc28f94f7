#include "assets/registry.hpp"
#include "commands.hpp"
#include "console.hpp"
#include "content.hpp"
#include "render2d/quad_programs.hpp"
#include "saved_game.hpp"
#include "text.hpp"

#include <keel/keel.hpp>

#include <fmt/format.h>

namespace keel::cli {
namespace {

struct Fact {
    template <std::integral Count>
    Fact(std::string_view fact_name, Count count) : name(fact_name), value(static_cast<std::size_t>(count)) {}

    std::string_view name;
    std::size_t value;
};
using Facts = std::vector<Fact>;

/// Several in one file, each of which starts with FILE:LINE.
struct Faults : Error {
    explicit Faults(std::vector<std::string> all)
        : Error(fmt::to_string(fmt::join(all, "\n"))), each(std::move(all)) {}

    std::vector<std::string> each;
};

template <class T>
const T& loaded(Assets& assets, const ContentFile& file) {
    return *assets.get(assets.load_or_throw<T>(file.name));
}

Facts facts_of_model(const Model& model, const Assets& assets) {
    std::size_t triangles = 0;
    for (const ModelNode& node : model.nodes)
        triangles += node.mesh ? assets.get(node.mesh)->triangle_count() : 0;
    std::size_t joints = 0;
    for (const Skin& skin : model.skins) joints += skin.joints.size();
    return {{"triangles", triangles}, {"joints", joints}, {"animations", model.clips.size()}};
}

Facts check_sound(Assets& assets, const ContentFile& file) {
    const auto& music = loaded<Music>(assets, file);
    // Only a Sound is decoded to its end, but a very long file can be nothing but Music.
    const bool is_short = music.frames() * static_cast<std::size_t>(music.channels()) <= MAX_SOUND_SAMPLES;
    const std::size_t frames = is_short ? loaded<Sound>(assets, file).frames() : music.frames();
    return {{"rate", music.sample_rate()}, {"channels", music.channels()}, {"frames", frames}};
}

AppConfig offscreen() {
    return {.width = 16, .height = 16, .headless = true};
}

void check_shader(const ContentFile& file) {
    App app(offscreen());
    setup_renderer_2d(app);
    Assets& assets = setup_assets(app, {.folder = file.assets});
    render2d::EffectSources sources;
    render2d::QuadPrograms programs(app.window(), assets, sources);
    if (!programs.effect(assets.load_or_throw<Shader>(file.name))) throw Error("it does not compile");
}

Facts check_scene(const ContentFile& file) {
    App app(offscreen());
    setup_for_scenes(app);
    Assets& assets = setup_assets(app, {.folder = file.assets});
    const std::size_t entities = load_scene(app, file.path).size();
    // These refuse what a game's first tick would, such as a mass of zero.
    app.world().resource<Physics2D>().sync();
    app.world().resource<Physics3D>().sync();

    // A game would log these and show placeholders.
    std::vector<std::string> broken;
    for (const detail::AssetName& asset : assets.registry().failures()) {
        if (std::filesystem::path(asset.path).has_extension())
            broken.push_back(asset.text());
        else
            print_warning(
                fmt::format("\"{}\" is no file's name, so the game must make it in code", asset.text()));
    }
    if (!broken.empty())
        throw Error(fmt::format("it uses assets that are missing or broken: {}", fmt::join(broken, ", ")));
    return {{"entities", entities}};
}

/// A game would only warn of these faults, and show the source text.
Facts check_catalog(const ContentFile& file) {
    const std::string path = file.path.string();
    const Catalog catalog = parse_catalog(read_whole_file(file.path), path);
    std::vector<std::string> faults;
    faults.reserve(catalog.faults.size());
    for (const auto& [line, message] : catalog.faults)
        faults.push_back(fmt::format("{}:{}: {}", path, line, message));
    if (!faults.empty()) throw Faults(std::move(faults));
    return {{"entries", catalog.entries}, {"fuzzy", catalog.fuzzy}, {"untranslated", catalog.untranslated}};
}

/// Each file gets a world of its own, so that none passes by the help of another.
Facts check(const ContentFile& file) {
    World world;
    Assets& assets = setup_assets(world, {.folder = file.assets});
    switch (file.kind) {
    case FileKind::Image: {
        const Image& image = loaded<Texture>(assets, file).image;
        return {{"width", image.width}, {"height", image.height}};
    }
    case FileKind::Panorama: {
        const auto& panorama = loaded<Panorama>(assets, file);
        return {{"width", panorama.width}, {"height", panorama.height}};
    }
    case FileKind::Sheet:
        setup_animation(world);
        return {{"frames", loaded<SpriteSheet>(assets, file).frames.size()}};
    case FileKind::Map: {
        const auto& map = loaded<TiledMap>(assets, file);
        return {{"tiles", map.tile_count()}, {"objects", map.object_count()}};
    }
    case FileKind::Model: return facts_of_model(loaded<Model>(assets, file), assets);
    case FileKind::Sound: return check_sound(assets, file);
    case FileKind::Scene: return check_scene(file);
    case FileKind::Save: {
        const SavedGame save(file.path);
        return {{"version", std::max(save.header().version, 0)},
                {"ticks", save.header().ticks},
                {"entities", save.entity_count()}};
    }
    case FileKind::Catalog: return check_catalog(file);
    case FileKind::Shader: check_shader(file); break;
    case FileKind::Material: loaded<Material>(assets, file); break;
    case FileKind::Font: loaded<Font>(assets, file); break;
    }
    return {};
}

void print_facts(const std::string& path, FileKind kind, const Facts& facts, bool as_json) {
    std::string text;
    for (const auto& [name, value] : facts)
        text += as_json ? fmt::format(R"(, "{}": {})", name, value) : fmt::format(", {} {}", name, value);
    if (as_json)
        fmt::print("{{\"file\": {}, \"kind\": \"{}\"{}}}\n", quoted_literal(path), name_of(kind), text);
    else
        fmt::print("{}: {}{}\n", path, name_of(kind), text);
}

void print_fault(const std::string& path, const std::exception& thrown, bool as_json) {
    const std::string_view fault = thrown.what();
    if (const auto* several = dynamic_cast<const Faults*>(&thrown))
        std::ranges::for_each(several->each, print_error);
    else
        print_error(fault.starts_with(path) ? std::string(fault) : fmt::format("{}: {}", path, fault));
    if (as_json) fmt::print("{{\"file\": {}, \"error\": {}}}\n", quoted_literal(path), quoted_literal(fault));
}

} // namespace

int check_files(const CheckOptions& options) {
    int status = 0;
    for (const std::string& path : options.files) {
        try {
            const ContentFile file = identify(path, options.assets);
            if (options.dumps && file.kind != FileKind::Save) throw Error("--dump is for saved games");
            if (options.dumps)
                fmt::print("{}\n", SavedGame(file.path).as_json());
            else
                print_facts(path, file.kind, check(file), options.as_json);
        } catch (const std::exception& fault) {
            print_fault(path, fault, options.as_json);
            status = 1;
        }
        std::fflush(stdout);
    }
    return status;
}

} // namespace keel::cli
