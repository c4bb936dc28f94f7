// These pass alike in desktop OpenGL, where a shader runs as it is written, and in ES, where it is
// translated.
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/gfx/graphics.hpp>
#include <keel/render2d/renderer2d.hpp>
#include <keel/testing/game_tester.hpp>

namespace {

using keel::Image;
using namespace support;

constexpr int SIDE = 32;

struct Effect {
    std::string name;
    std::string source;
};

std::filesystem::path source_file(std::string_view name) {
    return std::filesystem::path(KEEL_SOURCE_DIR) / name;
}

std::vector<Effect> stored_effects() {
    std::istringstream lines(read_file(source_file("tests/glsl/effects.glsl")));
    std::vector<Effect> effects;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("//// "))
            effects.push_back({line.substr(5), ""});
        else if (!effects.empty())
            effects.back().source += line + '\n';
    }
    return effects;
}

class DesktopShaders : public testing::Test {
public:
    DesktopShaders() {
        keel::setup_renderer_2d(app);
        app.insert_resource(keel::ClearColor{keel::Color{0, 0, 0}});
        const auto texture =
            app.assets().add("four colours", keel::Texture{{2, 2, {RED, GREEN, BLUE, WHITE}},
                                                           {.filter = keel::Filter::Nearest}});
        sprite =
            app.world().spawn(keel::Transform2D{.position = {SIDE / 2, SIDE / 2}},
                              keel::Sprite{.texture = texture, .size = {SIDE, SIDE}}, keel::SpriteEffect{});
        app.world().flush();
    }

    /// Returns what was logged.
    std::string draw(const Effect& effect) {
        const auto shader = app.assets().add(effect.name, keel::Shader{effect.source});
        app.world().set(sprite, keel::SpriteEffect{.shader = shader, .parameters = {0.9F, 0.6F, 0.3F, 1}});
        return log_of([&] { app.frame(0); });
    }

    keel::App app{{.width = SIDE, .height = SIDE, .headless = true}};
    keel::Entity sprite;
};

/// effects.png has the effects one below the other, as desktop OpenGL draws them. After adding one, run this
/// without KEEL_GLES and rename effects.actual.png.
TEST_F(DesktopShaders, DrawWhatTheyDoInDesktopOpenGl) {
    const Image expected = keel::load_image(source_file("tests/glsl/effects.png"));
    Image drawn{SIDE, 0, {}};
    for (const Effect& effect : stored_effects()) {
        EXPECT_EQ(draw(effect), "");
        const Image picture = app.screenshot();
        Image part = picture;
        for (int y = 0; y < SIDE && drawn.height + y < expected.height; ++y)
            for (int x = 0; x < SIDE; ++x) part.at(x, y) = expected.at(x, drawn.height + y);
        const auto comparison = keel::compare_pictures(picture, part);
        EXPECT_TRUE(comparison) << effect.name << ": " << comparison.difference;
        drawn.pixels.insert(drawn.pixels.end(), picture.pixels.begin(), picture.pixels.end());
        drawn.height += SIDE;
    }
    EXPECT_EQ(drawn.height, expected.height);
    if (HasFailure()) keel::save_png(drawn, source_file("tests/glsl/effects.actual.png"));
}

TEST_F(DesktopShaders, CanBeClipped) {
    app.world().add_component(sprite, keel::Clip2D{{{0, 0}, {10, 7}}});
    EXPECT_EQ(draw({"green", "vec4 effect(vec2 uv) { return vec4(0, 1, 0, 1); }"}), "");
    const Image picture = app.screenshot();
    EXPECT_EQ(count_of(picture, GREEN), 10 * 7);
    EXPECT_EQ(picture.at(0, SIDE - 1), GREEN);
}

TEST_F(DesktopShaders, OfTheExampleCompile) {
    for (const std::string name : {"aurora", "burn", "outline", "vignette", "water"})
        EXPECT_EQ(draw({name, read_file(source_file("examples/shaders/assets/" + name + ".frag"))}), "");
}

TEST_F(DesktopShaders, HaveTheirMistakesReportedByTheirOwnLinesAndNames) {
    const std::string log =
        draw({"slip", "#define TWO 2\nvec4 effect(vec2 uv) {\n\n  return average * TWO;\n}"});
    EXPECT_THAT(log, mentions("slip", "average"));
    EXPECT_THAT(log, testing::AnyOf(mentions("0:4"), mentions("0(4")));
    EXPECT_THAT(log, testing::Not(mentions("keel_")));
    EXPECT_THAT(draw({"empty", ""}), mentions("empty", "effect"));
    EXPECT_THAT(draw({"unfinished", "vec4 effect(vec2 uv) { /* "}), mentions("unfinished", "comment"));
}

TEST_F(DesktopShaders, ThatNeedMoreThanEsHasAreRefusedThereByTheirOwnLine) {
    const std::string log =
        draw({"primitive", "vec4 effect(vec2 uv) {\n  uv *= 2;\n\n  return vec4(gl_PrimitiveID);\n}"});
    if (app.window().is_gles())
        EXPECT_THAT(log, mentions("primitive", "gl_PrimitiveID", "0:4"));
    else
        EXPECT_EQ(log, "");
}

} // namespace
