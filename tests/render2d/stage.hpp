#pragma once

#include "support/errors.hpp"
#include "support/pictures.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/transform/hierarchy.hpp>

namespace stage {

using keel::Color;
using keel::Entity;
using keel::Image;
using keel::Pixel;
using keel::Sprite;
using keel::Transform2D;
using keel::Vec2;
using namespace support;

/// A black 64x64 picture, drawn by real OpenGL.
class Stage : public testing::Test {
public:
    Stage() { app.insert_resource(keel::ClearColor{Color{0, 0, 0}}); }

    void TearDown() override { EXPECT_EQ(keel::gfx::take_error(app.window()), 0U); }

    keel::Handle<keel::Texture> texture(Image image, keel::TextureOptions options = {}) {
        return app.assets().add("texture " + std::to_string(++textures),
                                keel::Texture{std::move(image), options});
    }

    /// Red and green above blue and white.
    keel::Handle<keel::Texture> four_colours() { return texture({2, 2, {RED, GREEN, BLUE, WHITE}}); }

    Entity spawn(const Sprite& sprite, Vec2 position = {32, 32}) {
        return world.spawn(Transform2D{.position = position}, sprite);
    }

    Image draw(double elapsed = 0) {
        app.frame(elapsed);
        return app.screenshot();
    }

    /// In reading order.
    static std::array<Pixel, 4> quadrants(const Image& image) {
        return {image.at(16, 16), image.at(48, 16), image.at(16, 48), image.at(48, 48)};
    }

    keel::App app{{.width = 64, .height = 64, .headless = true}};
    keel::World& world = app.world();
    keel::Renderer2D& renderer = keel::setup_renderer_2d(app);
    int textures = 0;
};

} // namespace stage
