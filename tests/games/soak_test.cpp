// Each game under random input and restarts, for KEEL_SOAK_MINUTES of game time. `./dev soak` gives it an
// hour.
#include "support/files.hpp"

#include <SDL_opengl.h>
#include <SDL_video.h>
#include <asteroids/game.hpp>
#include <fmt/core.h>
#include <gmock/gmock.h>
#include <malloc.h>
#include <marble/game.hpp>
#include <platformer/game.hpp>
#include <swarm/game.hpp>

namespace {

using common::Screen;
using keel::Key;

/// What a game holds on its title screen, or the most that it has held there.
struct Holdings {
    std::size_t heap_bytes = 0;
    std::size_t gl_objects = 0;
    std::size_t bodies = 0;
    std::size_t entities = 0;

    void include(const Holdings& other) {
        for (const auto part :
             {&Holdings::heap_bytes, &Holdings::gl_objects, &Holdings::bodies, &Holdings::entities})
            this->*part = std::max(this->*part, other.*part);
    }
};

/// Asks the driver, so that a name that no engine value owns is counted too.
std::size_t count_gl_objects() {
    constexpr GLuint MOST_NAMES = 100'000;
    std::size_t count = 0;
    for (const char* question : {"glIsBuffer", "glIsTexture", "glIsRenderbuffer", "glIsFramebuffer",
                                 "glIsVertexArray", "glIsProgram", "glIsShader"}) {
        const auto is_in_use = reinterpret_cast<PFNGLISBUFFERPROC>(SDL_GL_GetProcAddress(question));
        for (GLuint name = 1; name < MOST_NAMES; ++name) count += is_in_use(name);
    }
    return count;
}

template <class Physics>
std::size_t count_bodies(const keel::World& world) {
    const auto* physics = world.get_resource<Physics>();
    return physics ? physics->stats().bodies + physics->stats().colliders : 0;
}

/// On a busy machine, frames wait for the software driver's threads, and each holds megabytes of the heap.
[[maybe_unused]] const int DRAWS_ON_THIS_THREAD = setenv("LP_NUM_THREADS", "0", 1);

class Soak {
public:
    Soak(const std::string& game, const std::function<void(keel::App&)>& setup_game) {
        keel::setup_assets(app_,
                           {.folder = std::filesystem::path(KEEL_SOURCE_DIR) / "games" / game / "assets"});
        setup_game(app_);
        // Random presses there would open real sockets.
        app_.system(keel::Phase::PreRender, [](keel::Ui& ui) {
            if (ui.is_open(keel::ONLINE_MENU)) ui.close();
        });
    }

    /// Names whatever rose from each third of the run to the next. One rise is no leak: a buffer may reach a
    /// new peak, or a shader see its first use.
    std::vector<std::string> growth_in(int minutes) {
        const Holdings early = most_held_in(minutes * 20);
        const Holdings middle = most_held_in(minutes * 20);
        const Holdings late = most_held_in(minutes * 20);
        std::vector<std::string> grown;
        const auto compare = [&](const char* what, std::size_t Holdings::* part, std::size_t slack) {
            fmt::print("{}: {}, {}, {}\n", what, early.*part, middle.*part, late.*part);
            if (middle.*part > early.*part + slack && late.*part > middle.*part + slack)
                grown.emplace_back(what);
        };
        compare("heap bytes", &Holdings::heap_bytes, std::size_t{1} << 20);
        compare("OpenGL objects", &Holdings::gl_objects, 0);
        compare("bodies and colliders", &Holdings::bodies, 0);
        compare("entities", &Holdings::entities, 0);
        return grown;
    }

private:
    static constexpr int SECONDS_A_ROUND = 20;
    static constexpr keel::IVec2 WINDOW{160, 90};

    Holdings most_held_in(int seconds) {
        Holdings most;
        for (int left = seconds; left > 0; left -= SECONDS_A_ROUND) {
            go_to(Screen::Game);
            const std::uint64_t end =
                app_.world().tick_count() + std::uint64_t{SECONDS_A_ROUND} * keel::TICKS_PER_SECOND;
            while (app_.world().tick_count() < end) play_a_frame();
            go_to(Screen::Title);
            most.include(holdings());
        }
        return most;
    }

    void go_to(Screen screen) {
        app_.window().set_size(WINDOW);
        app_.world().resource<keel::Ui>().close_all();
        app_.input().inject(keel::ChangeState{screen});
        // Long enough for the last round's flares and such to go.
        app_.window().set_drawing(false);
        player_.advance(2 * keel::TICKS_PER_SECOND);
        app_.window().set_drawing(true);
        player_.advance();
    }

    void play_a_frame() {
        for (const Key key : {Key::Left, Key::Right, Key::Up, Key::Down, Key::W, Key::A, Key::S, Key::D,
                              Key::Space, Key::Enter, Key::Escape}) {
            if (random_.chance(key == Key::Escape ? 0.005F : 0.15F))
                player_.press(key);
            else if (random_.chance(0.15F))
                player_.release(key);
        }
        player_.move_axis(static_cast<keel::GamepadAxis>(random_.integer(0, 3)), random_.uniform(-1, 1));
        player_.move_mouse(keel::Vec2(WINDOW) * keel::Vec2{random_.uniform(), random_.uniform()});
        // Drawing in software would take most of the time.
        app_.window().set_drawing(random_.chance(0.1F));
        if (random_.chance(0.01F))
            app_.window().set_size({random_.integer(0, WINDOW.x), random_.integer(0, WINDOW.y)});
        app_.frame(random_.uniform(0, keel::MAX_TICKS_PER_FRAME * keel::FIXED_DT));
    }

    Holdings holdings() {
        const keel::World& world = app_.world();
        const struct mallinfo2 heap = mallinfo2();
        return {.heap_bytes = heap.uordblks + heap.hblkhd,
                .gl_objects = count_gl_objects(),
                .bodies = count_bodies<keel::Physics2D>(world) + count_bodies<keel::Physics3D>(world),
                .entities = world.entity_count()};
    }

    support::ScratchFolder settings_;
    keel::App app_{
        {.width = WINDOW.x, .height = WINDOW.y, .headless = true, .settings_folder = settings_.path()}};
    keel::GameTester player_{app_};
    keel::Random random_;
};

void expect_flat(const std::string& game, const std::function<void(keel::App&)>& setup_game) {
    const char* minutes = std::getenv("KEEL_SOAK_MINUTES");
    EXPECT_THAT(Soak(game, setup_game).growth_in(minutes ? std::stoi(minutes) : 2), testing::IsEmpty());
}

TEST(Soak, Asteroids) {
    expect_flat("asteroids", asteroids::setup_game);
}

TEST(Soak, Marble) {
    expect_flat("marble", [](keel::App& app) {
        marble::setup_game(app);
        keel::setup_renderer_3d(app, {.shadow_resolution = 64});
        app.world().resource<keel::PostProcessing>().anti_aliasing = false;
    });
}

TEST(Soak, Platformer) {
    expect_flat("platformer", platformer::setup_game);
}

TEST(Soak, Swarm) {
    expect_flat("swarm", [](keel::App& app) { swarm::setup_game(app, 2000); });
}

TEST(Soak, FindsAGameThatLeaks) {
    const auto leak = [](keel::World& world, keel::Assets& assets) {
        const keel::Transform2D far_away{.position = {1e4F, static_cast<float>(world.tick_count())}};
        world.spawn(far_away, keel::Collider2D{});
        const auto white = [](keel::Vec2) { return keel::Color{}; };
        // Too wide to share an atlas page with the next.
        const auto texture =
            assets.add(std::to_string(world.tick_count()), keel::Texture::generate({2048, 512}, white));
        world.spawn(keel::Transform2D{}, keel::Sprite{.texture = texture});
    };
    Soak soak("asteroids", [&](keel::App& app) {
        asteroids::setup_game(app);
        keel::on_enter(app, Screen::Game, leak);
        keel::on_enter(app, Screen::Title, leak);
    });
    const std::vector<std::string> grown = soak.growth_in(1);
    EXPECT_THAT(grown, testing::IsSupersetOf({"OpenGL objects", "bodies and colliders", "entities"}));
    // A sanitizer has a heap of its own, and finds leaks itself.
    if (mallinfo2().uordblks > 0) {
        EXPECT_THAT(grown, testing::Contains("heap bytes"));
    }
}

} // namespace
