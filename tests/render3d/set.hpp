#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"
#include "support/vectors.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/render3d/renderer3d.hpp>
#include <keel/transform/hierarchy.hpp>

namespace set {

using namespace keel;
using namespace support;

/// The sRGB pixel for linear light.
inline Pixel shown(Vec3 light) {
    const auto encode = [](float part) {
        const float value = part <= 0.0031308F ? 12.92F * part : 1.055F * std::pow(part, 1 / 2.4F) - 0.055F;
        return static_cast<std::uint8_t>(std::lround(255 * std::min(value, 1.0F)));
    };
    return {encode(light.r), encode(light.g), encode(light.b), 255};
}

/// One step for rounding to half floats and bytes, and one for the dither.
MATCHER_P(looks_like, expected, "is within 2 of " + testing::PrintToString(expected)) {
    return std::max({std::abs(arg.r - expected.r), std::abs(arg.g - expected.g),
                     std::abs(arg.b - expected.b)}) <= 2;
}

inline auto has_light(Vec3 light) {
    return looks_like(shown(light));
}
inline auto has_light(float light) {
    return has_light(Vec3(light));
}

/// What glTF's specification has a fully rough dielectric send to the camera, from a light of intensity 1.
inline float matte_light(float albedo, Vec3 normal, Vec3 to_light) {
    const Vec3 to_eye{0, 0, 1};
    const float n_l = dot(normal, to_light);
    if (n_l <= 0) return 0;
    const float fresnel = 0.04F + 0.96F * std::pow(1 - dot(normalize(to_light + to_eye), to_eye), 5.0F);
    return n_l * ((1 - fresnel) * albedo + fresnel * 0.5F / (n_l + dot(normal, to_eye)));
}

inline constexpr Vec3 FORWARD{0, 0, 1};
inline constexpr Material MATTE{.color = {}, .roughness = 1};
inline constexpr Material UNLIT{.color = {}, .unlit = true};

/// A dark 64x64 picture of x and y from -2 to 2, drawn by real OpenGL, whose pixels are light with no tone
/// mapping.
class Set : public testing::Test {
public:
    Set() {
        setup_assets(world, {.folder = folder.path()});
        world.resource<ClearColor>().color = {0, 0, 0};
        world.resource<AmbientLight>().intensity = 0;
        sky = {.intensity = 0, .visible = false};
        post = {.tone_mapping = ToneMapping::Off, .bloom = 0, .anti_aliasing = false};
        world.flush();
    }

    void TearDown() override { EXPECT_EQ(gfx::take_error(app.window()), 0U); }

    template <class T>
    Handle<T> add(T asset) {
        return assets.add("asset " + std::to_string(++added), std::move(asset));
    }
    TextureMap map_of(Image image) { return {add(Texture{std::move(image)})}; }

    /// A square that faces the camera.
    static Mesh square(float side = 1) {
        const float half = side / 2;
        return {.positions = {{-half, -half, 0}, {half, -half, 0}, {half, half, 0}, {-half, half, 0}},
                .indices = {0, 1, 2, 0, 2, 3},
                .normals = std::vector(4, FORWARD),
                .uvs = {{0, 1}, {1, 1}, {1, 0}, {0, 0}}};
    }

    Entity spawn(const Mesh& mesh, const Material& material, const Transform3D& transform = {},
                 Color color = {}) {
        const Entity entity = world.spawn(transform, MeshRenderer{add(mesh), add(material), color});
        world.flush();
        return entity;
    }
    /// It fills the picture.
    Entity wall(const Material& material, float z = 0) {
        return spawn(square(4), material, {.position = {0, 0, z}});
    }

    void shine_from(Vec3 to_light) {
        world.set(sun, DirectionalLight{.direction = -to_light, .shadow_distance = 20});
    }

    const Image& draw(double elapsed = 0) {
        app.frame(elapsed);
        return picture = app.screenshot();
    }
    /// Where the last picture shows a point of the world.
    Pixel at(Vec3 point) const {
        const IVec2 pixel = renderer.view().world_to_screen(point).value();
        return picture.at(pixel.x, pixel.y);
    }
    Pixel center() { return draw().at(32, 32); }

    /// Around the pixels that are not black, in the world.
    Bounds covered() const {
        Mesh corners;
        for (int i = 0; i < 64 * 64; ++i) {
            if (picture.at(i % 64, i / 64) == BLACK) continue;
            for (const int side : {0, 1})
                corners.positions.emplace_back(
                    Vec2(renderer.view().screen_ray(Vec2(i % 64 + side, i / 64 + side)).origin), 0);
        }
        return corners.bounds();
    }

    void expect_cover(Vec2 low, Vec2 high) const {
        EXPECT_THAT(covered().low, is_near({low, 0}, 0.04F));
        EXPECT_THAT(covered().high, is_near({high, 0}, 0.04F));
    }

    ScratchFolder folder;
    App app{{.width = 64, .height = 64, .headless = true}};
    World& world = app.world();
    Assets& assets = app.assets();
    Renderer3D& renderer = setup_renderer_3d(app, {.shadow_resolution = 256});
    Sky& sky = world.resource<Sky>();
    PostProcessing& post = world.resource<PostProcessing>();
    Entity camera = world.spawn(Transform3D{.position = {0, 0, 10}},
                                Camera3D{.projection = Projection::Orthographic, .height = 4});
    Entity sun = world.spawn(DirectionalLight{.intensity = 0});
    Image picture;
    int added = 0;
};

} // namespace set
