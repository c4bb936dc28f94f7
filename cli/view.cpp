#include "commands.hpp"
#include "console.hpp"
#include "content.hpp"
#include "framing.hpp"

#include <keel/keel.hpp>

#include <fmt/core.h>

namespace keel::cli {
namespace {

/// Spawns a file's contents, and returns the entities whose despawning takes it all away. If it throws, it
/// has spawned nothing.
using Show = std::vector<Entity> (*)(World& world, const ContentFile& file);

std::vector<Entity> show_image(World& world, const ContentFile& file) {
    auto& assets = world.resource<Assets>();
    const Handle<Texture> texture = assets.load_or_throw<Texture>(file.name);
    const Image& image = assets.get(texture)->image;
    return {world.spawn(Transform2D{}, Sprite{.texture = texture, .size = {image.width, image.height}})};
}

/// The whole image, and under it each clip, playing above its name.
std::vector<Entity> show_sheet(World& world, const ContentFile& file) {
    auto& assets = world.resource<Assets>();
    const Handle<SpriteSheet> handle = assets.load_or_throw<SpriteSheet>(file.name);
    const SpriteSheet& sheet = *assets.get(handle);
    const Image& image = assets.get(sheet.texture)->image;
    const Vec2 frame = sheet.frames.front().region.size;
    const float gap = std::max(frame.x, frame.y) / 2;
    std::vector shown{world.spawn(
        Transform2D{},
        Sprite{.texture = sheet.texture, .size = {image.width, image.height}, .anchor = {0.5F, 0}})};

    const std::vector<SpriteClip> clips = sheet.clips.empty() ? std::vector<SpriteClip>(1) : sheet.clips;
    const Vec2 cell = frame + gap * 2;
    const auto count = static_cast<int>(clips.size());
    const int columns =
        std::min(count, std::max(6, static_cast<int>(static_cast<float>(image.width) / cell.x)));
    for (int index = 0; const SpriteClip& clip : clips) {
        const Vec2 place = Vec2{index % columns * 2 + 1 - columns, index / columns * -2 - 1} * cell / 2.0F;
        shown.push_back(world.spawn(Transform2D{place}, Sprite{.size = frame},
                                    SpriteAnimation{.sheet = handle, .clip = clip.name}));
        shown.push_back(world.spawn(
            Transform2D{place - Vec2{0, frame.y / 2 + gap / 4}},
            TextLabel{
                .text = clip.name, .size = gap / 2, .space = Space::World, .align = TextAlign::Center}));
        ++index;
    }
    return shown;
}

std::vector<Entity> show_map(World& world, const ContentFile& file) {
    const Entity map = load_tilemap(world, file.name);
    // Framed, each layer is then where the map puts it. Its parallax shows as the view moves.
    const Rect bounds = tiled_map_of(world, map).bounds;
    for (auto [parallax] : world.query<Parallax>()) parallax.origin = bounds.position + bounds.size / 2.0F;
    return {map};
}

std::vector<Entity> show_shader(World& world, const ContentFile& file) {
    constexpr int SIDE = 256;
    constexpr int SQUARE = 32;
    Image card{SIDE, SIDE, {}};
    for (int y = 0; y < SIDE; ++y) {
        for (int x = 0; x < SIDE; ++x) {
            const std::uint8_t blue = (x / SQUARE + y / SQUARE) % 2 == 0 ? 220 : 90;
            card.pixels.push_back({static_cast<std::uint8_t>(x), static_cast<std::uint8_t>(y), blue, 255});
        }
    }
    auto& assets = world.resource<Assets>();
    const SpriteEffect effect{assets.load_or_throw<Shader>(file.name)};
    return {world.spawn(Transform2D{},
                        Sprite{.texture = assets.add("test card", Texture{card}), .size = {SIDE, SIDE}},
                        effect)};
}

std::vector<Entity> show_font(World& world, const ContentFile& file) {
    const TextLabel specimen{
        .text = "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?&%()\n"
                "Five jumbo kites whizzed over a quiet, foggy place.",
        .font = world.resource<Assets>().load_or_throw<Font>(file.name),
        .space = Space::World,
        .align = TextAlign::Center};
    return {world.spawn(Transform2D{}, specimen)};
}

/// Around a mirror ball.
std::vector<Entity> show_panorama(World& world, const ContentFile& file) {
    auto& assets = world.resource<Assets>();
    world.resource<Sky>().panorama = assets.load_or_throw<Panorama>(file.name);
    const Material mirror{.color = {}, .roughness = 0, .metallic = 1};
    return {world.spawn(Transform3D{},
                        MeshRenderer{assets.load<Mesh>("keel:sphere"), assets.add("mirror", mirror)}),
            world.spawn(DirectionalLight{.intensity = 0, .cast_shadows = false})};
}

std::vector<Entity> show_model(World& world, const ContentFile& file) {
    auto& assets = world.resource<Assets>();
    const Handle<Model> handle = assets.load_or_throw<Model>(file.name);
    const Model& model = *assets.get(handle);
    const float size = length(merged_mesh(model, assets).bounds().size());
    return {world.spawn(Transform3D{}, ModelInstance{handle},
                        AnimationPlayer{model.clips.empty() ? "" : model.clips.front().name}),
            world.spawn(DirectionalLight{.direction = {-0.2F, -0.7F, -0.7F},
                                         .shadow_distance = std::max(size * 4, 1e-3F)})};
}

std::vector<Entity> show_material(World& world, const ContentFile& file) {
    auto& assets = world.resource<Assets>();
    return {world.spawn(Transform3D{}, MeshRenderer{assets.load<Mesh>("keel:sphere"),
                                                    assets.load_or_throw<Material>(file.name)})};
}

std::vector<Entity> show_scene(World& world, const ContentFile& file) {
    // As an asset too, so that it is watched.
    world.resource<Assets>().load_or_throw<Scene>(file.name);
    std::vector<Entity> entities = load_scene(world, file.path);
    // From far enough back to see it all, its fog would hide it.
    world.resource<Fog>() = {};
    return entities;
}

void choose_clip(Query<const ModelInstance, AnimationPlayer> models, const Assets& assets,
                 const InputState& input) {
    if (!input.is_key_pressed(Key::Space)) return;
    for (auto [instance, player] : models) {
        const std::vector<ModelClip>& clips = assets.get(instance.model)->clips;
        if (clips.empty()) continue;
        const auto current =
            static_cast<std::size_t>(std::ranges::find(clips, player.clip, &ModelClip::name) - clips.begin());
        player.play(clips[(current + 1) % clips.size()].name);
    }
}

void name_clip(Query<const AnimationPlayer> players, TextRenderer& text) {
    for (const auto [player] : players) {
        if (player.clip.empty()) continue;
        text.draw({.text = player.clip + "   (Space for the next clip)", .size = 16, .outline = 1.5F},
                  {16, 12});
    }
}

/// Sets up the modules that a kind of file needs.
Show prepare(App& app, FileKind kind) {
    switch (kind) {
    case FileKind::Image: setup_renderer_2d(app); return show_image;
    case FileKind::Shader: setup_renderer_2d(app); return show_shader;
    case FileKind::Font: setup_text(app); return show_font;
    case FileKind::Panorama: setup_renderer_3d(app); return show_panorama;
    case FileKind::Sheet:
        setup_text(app);
        setup_animation(app);
        return show_sheet;
    case FileKind::Map:
        setup_tilemaps(app);
        app.world().resource<ClearColor>().color = {0, 0, 0};
        return show_map;
    case FileKind::Model:
        setup_renderer_3d(app);
        setup_text(app);
        app.system(Phase::Update, choose_clip);
        app.system(Phase::Render, name_clip);
        return show_model;
    case FileKind::Material: setup_renderer_3d(app); return show_material;
    case FileKind::Scene: setup_for_scenes(app); return show_scene;
    case FileKind::Save: throw Error("only its own game can show a save. `keel check --dump` prints one");
    case FileKind::Catalog:
    case FileKind::Sound: break;
    }
    throw Error(fmt::format("a {} cannot be viewed, but `keel check` loads one", name_of(kind)));
}

} // namespace

int view_file(ViewOptions options) {
    const ContentFile file = identify(options.file, options.assets);
    options.app.title = file.path.filename().string() + " - keel view";
    App app(std::move(options.app));
    setup_assets(app, {.folder = file.assets, .hot_reload = true});
    const Show show = prepare(app, file.kind);
    dev_tools(app);
    setup_framing(app);

    std::vector<Entity> shown = show(app, file);
    app.world().flush();
    frame_everything(app);
    print_step("Showing", options.file);

    const auto follow_file = [&](World& world, EventReader<AssetReloaded> reloads, const InputState& input) {
        bool is_stale = input.is_key_pressed(Key::R);
        for (const AssetReloaded& reload : reloads)
            is_stale = is_stale || reload.name == file.name.generic_string();
        try {
            if (is_stale) {
                for (const Entity old : std::exchange(shown, show(world, file))) world.despawn(old);
                world.flush();
                print_step("Reloaded", options.file);
            }
        } catch (const Error& fault) {
            log_error(fmt::format("{} (keeping the last good version)", fault.what()));
        }
        if (input.is_key_pressed(Key::F)) frame_everything(world);
        if (input.is_key_pressed(Key::Escape)) world.emit(Quit{});
    };
    app.system(Phase::Update, follow_file, {.name = "viewer"});
    return app.run();
}

} // namespace keel::cli
