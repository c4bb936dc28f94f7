// A title screen, settings and a pause menu around a small game, for mouse, keyboard or pad.
#include <keel/keel.hpp>

using keel::Button;
using keel::Color;
using keel::Key;
using keel::Transform2D;
using keel::Vec2;

constexpr Vec2 SIZE{800, 450};
constexpr Color GLOW = Color::hex(0xffe27a);

enum class Screen { Title, Playing };
KEEL_REFLECT_ENUM(Screen, Title, Playing)

struct Rules {
    float speed = 4;
};
KEEL_REFLECT(Rules, speed)

struct Firefly {
    float heading = 0;
};
KEEL_REFLECT(Firefly, heading)

struct Net {
    int caught = 0;
};
KEEL_REFLECT(Net, caught)

void enter_title(keel::Commands& commands, keel::Ui& ui) {
    const keel::Entity menu =
        keel::spawn_menu(commands, {.id = "title", .can_dismiss = false, .dims = false},
                         {keel::Heading{"Fireflies"}, keel::Caption{"Catch them with the arrows or a stick"},
                          Button{"Play"}, Button{"Settings"}, Button{"Quit"}});
    commands.add_component(menu, keel::StateScoped{Screen::Title});
    ui.open("title");
}

void enter_game(keel::Commands& commands) {
    commands.spawn(Transform2D{SIZE / 2.0F}, Net{}, keel::StateScoped{Screen::Playing});
}

/// The choices that change the game are heard in the simulation, so a replay repeats them.
void obey_menus(keel::EventReader<keel::ButtonPressed> presses, keel::EventReader<keel::SliderChanged> slides,
                keel::EventWriter<keel::ChangeState<Screen>> change, Rules& rules) {
    for (const keel::ButtonPressed& press : presses) {
        if (press.id == "Play") change.emit({Screen::Playing});
        if (press.id == "Give up") change.emit({Screen::Title});
    }
    for (const keel::SliderChanged& slide : slides)
        if (slide.id == "Firefly speed") rules.speed = slide.value;
}

/// The rest are heard in a render phase, which goes on during a pause.
void run_menus(keel::Ui& ui, keel::EventReader<keel::ButtonPressed> presses,
               keel::EventReader<keel::SliderChanged> slides, keel::EventReader<keel::ToggleChanged> toggles,
               keel::ClearColor& sky, keel::Window& window, keel::EventWriter<keel::Quit> quit) {
    if (ui.is_menu_requested()) ui.open("pause");
    for (const keel::ButtonPressed& press : presses) {
        if (press.id == "Settings") ui.open("settings");
        if (press.id == "Resume" || press.id == "Give up" || press.id == "Back") ui.close();
        if (press.id == "Quit") quit.emit({});
    }
    for (const keel::SliderChanged& slide : slides)
        if (slide.id == "Brightness")
            sky.color = keel::mix(Color{0, 0, 0}, Color::hex(0x345090), slide.value);
    for (const keel::ToggleChanged& toggle : toggles) window.set_fullscreen(toggle.is_on);
}

void wander(keel::Query<Transform2D, Firefly> flies, const Rules& rules, keel::Random& random, float dt) {
    for (auto [transform, fly] : flies) {
        fly.heading += random.uniform(-8, 8) * dt;
        transform.position =
            glm::mod(transform.position + keel::direction(fly.heading) * rules.speed * 10.0F * dt, SIZE);
    }
}

void hunt(keel::Query<Transform2D, Net> nets, keel::Query<Transform2D, keel::With<Firefly>> flies,
          const keel::InputState& input, keel::Random& random, float dt) {
    const Vec2 keys{input.key_axis(Key::Left, Key::Right), input.key_axis(Key::Down, Key::Up)};
    for (auto [transform, net] : nets) {
        transform.position =
            keel::clamp(transform.position + (keys + input.gamepad().left_stick()) * 260.0F * dt, {}, SIZE);
        for (auto [fly] : flies) {
            if (keel::distance(fly.position, transform.position) > 26) continue;
            fly.position = {random.uniform(0, SIZE.x), SIZE.y};
            ++net.caught;
        }
    }
}

void draw(keel::Query<keel::Entity, keel::With<Firefly>> flies, keel::Query<keel::Entity, const Net> nets,
          const keel::Renderer2D& renderer, keel::Shapes& shapes, keel::TextRenderer& text) {
    for (const float radius : {84.0F, 60.0F}) shapes.circle({690, 360}, radius, {Color{1, 1, 1, 0.04F}});
    shapes.circle({690, 360}, 38, {Color::hex(0xe8edff)});
    shapes.circle({640, -560}, 700, {Color::hex(0x111c38)});
    shapes.circle({110, -690}, 800, {Color::hex(0x0a1124)});
    for (const keel::Entity fly : flies) {
        for (const float radius : {11.0F, 6.0F, 2.5F})
            shapes.circle(renderer.drawn_position(fly), radius, {GLOW.with_alpha(6 / (radius * radius))});
    }
    for (const auto [entity, net] : nets) {
        shapes.circle(renderer.drawn_position(entity), 26, {.color = Color::hex(0x9be8ff), .thickness = 3});
        text.draw({.text = "Caught " + std::to_string(net.caught), .color = GLOW}, {20, 14});
    }
}

int main(int argc, char** argv) {
    keel::App app({.title = "Menus", .width = 800, .height = 450, .virtual_resolution = {.size = SIZE}}, argc,
                  argv);
    keel::setup_ui(app);
    keel::setup_states(app, Screen::Title);
    app.insert_resource(keel::ClearColor{Color::hex(0x1a2848)});
    const Rules& rules = app.insert_resource(Rules{});

    keel::spawn_menu(
        app, {.id = "pause", .pauses = true},
        {keel::Heading{"Paused"}, Button{"Resume"}, keel::row({Button{"Settings"}, Button{"Give up"}})});
    keel::spawn_menu(
        app, {.id = "settings", .dims = false},
        {keel::Heading{"Settings"},
         keel::Slider{.text = "Firefly speed", .value = rules.speed, .minimum = 1, .maximum = 10, .step = 1},
         keel::Slider{.text = "Brightness", .value = 0.5F}, keel::Toggle{"Full screen"}, Button{"Back"}});
    auto& random = app.world().resource<keel::Random>();
    for (int i = 0; i < 60; ++i) {
        const Firefly fly{random.uniform(0, 2 * keel::PI)};
        app.world().spawn(Transform2D{Vec2{random.uniform(), random.uniform()} * SIZE}, fly);
    }

    keel::on_enter(app, Screen::Title, enter_title);
    keel::on_enter(app, Screen::Playing, enter_game);
    app.system(keel::Phase::PreUpdate, obey_menus);
    app.system(keel::Phase::Update, wander);
    app.system(keel::Phase::Update, hunt, {.run_if = keel::in_state(Screen::Playing)});
    app.system(keel::Phase::PreRender, run_menus);
    app.system(keel::Phase::Render, draw);
    return app.run();
}
