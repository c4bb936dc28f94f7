#pragma once

#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/app/app.hpp>
#include <keel/gfx/graphics.hpp>
#include <keel/testing/game_tester.hpp>
#include <keel/transform/hierarchy.hpp>
#include <keel/translation/translations.hpp>
#include <keel/ui/ui.hpp>

namespace ui_tests {

using keel::Action;
using keel::Button;
using keel::Caption;
using keel::Entity;
using keel::GamepadButton;
using keel::Key;
using keel::Phase;
using keel::Rect;
using keel::Sizing;
using keel::Slider;
using keel::Toggle;
using keel::tr;
using keel::Vec2;
using keel::with;
using testing::ElementsAre;
using testing::IsEmpty;
using namespace support;

inline constexpr keel::Pixel ACCENT{0xff, 0xc8, 0x57, 255};

inline constexpr keel::MouseButtonEvent DOWN{.action = Action::Press};
inline constexpr keel::MouseButtonEvent UP{.action = Action::Release};

inline std::vector<keel::DeviceEvent> stick(float x, float y) {
    return {keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftX, x},
            keel::GamepadAxisEvent{1, keel::GamepadAxis::LeftY, y}};
}

/// Called "0", "1" and so on.
inline std::vector<keel::WidgetTree> buttons(int count) {
    std::vector<keel::WidgetTree> made;
    made.reserve(static_cast<std::size_t>(count));
    for (int index = 0; index < count; ++index) made.emplace_back(Button{std::to_string(index)});
    return made;
}

inline Vec2 end_of(const Rect& rect) {
    return rect.position + rect.size;
}

class Menus : public testing::Test {
public:
    Menus() {
        app.insert_resource(keel::ClearColor{keel::Color{0, 0, 1}});
        for (const auto& [phase, heard] :
             {std::pair{Phase::Update, &simulated}, {Phase::PreRender, &rendered}}) {
            listen_to_choices(phase, *heard);
            listen_to_presses(phase, *heard);
        }
    }

    void listen_to_choices(Phase phase, std::vector<std::string>& heard) {
        app.system(phase, [&heard](keel::EventReader<keel::ChoiceChanged> choices,
                                   keel::EventReader<keel::RowPressed> rows,
                                   keel::EventReader<keel::TextChanged> texts,
                                   keel::EventReader<keel::TextSubmitted> lines,
                                   keel::EventReader<keel::WidgetDropped> drops,
                                   keel::EventReader<keel::QuestionAnswered> answers,
                                   keel::World& /*so_that_it_runs_alone*/) {
            for (const auto& choice : choices)
                heard.push_back(choice.id + " " + std::to_string(choice.selected));
            for (const auto& press : rows) heard.push_back(press.id + " row " + std::to_string(press.row));
            for (const auto& text : texts) heard.push_back(text.id + " = " + text.value);
            for (const auto& line : lines) heard.push_back(line.id + " sent " + line.value);
            for (const auto& drop : drops) heard.push_back(drop.id + " onto " + drop.target_id);
            for (const auto& answer : answers) heard.push_back(answer.id + (answer.is_yes ? " yes" : " no"));
        });
    }

    void listen_to_presses(Phase phase, std::vector<std::string>& heard) {
        app.system(phase, [&heard](keel::EventReader<keel::ButtonPressed> presses,
                                   keel::EventReader<keel::SliderChanged> slides,
                                   keel::EventReader<keel::ToggleChanged> toggles,
                                   keel::EventReader<keel::MenuDismissed> dismissals) {
            for (const auto& press : presses) heard.push_back(press.id);
            for (const auto& slide : slides)
                heard.push_back(slide.id + " " + testing::PrintToString(slide.value));
            for (const auto& toggle : toggles) heard.push_back(toggle.id + (toggle.is_on ? " on" : " off"));
            for (const auto& dismissal : dismissals) heard.push_back("left " + dismissal.id);
        });
    }

    void frame(double seconds = 1.0 / 60) { app.frame(seconds); }
    Entity open(const keel::Menu& menu, std::vector<keel::WidgetTree> children) {
        const Entity entity = keel::spawn_menu(world, menu, std::move(children));
        ui.open(menu.id);
        frame();
        return entity;
    }

    void send(const keel::DeviceEvent& event) {
        app.input().inject(event);
        frame();
    }
    /// All in one frame.
    void send(const std::vector<keel::DeviceEvent>& events) {
        for (const keel::DeviceEvent& event : events) app.input().inject(event);
        frame();
    }
    keel::MouseMoveEvent to(std::string_view id, Vec2 share = {0.5F, 0.5F}) const {
        return {rect(id).position + rect(id).size * share};
    }
    void tap(Key key) {
        app.input().inject(keel::KeyEvent{key, Action::Press});
        send(keel::KeyEvent{key, Action::Release});
    }
    void tap(GamepadButton button) {
        send(keel::GamepadButtonEvent{1, button, Action::Press});
        send(keel::GamepadButtonEvent{1, button, Action::Release});
    }
    void mouse(Action action) { send(keel::MouseButtonEvent{.action = action}); }
    void point_at(std::string_view id, Vec2 share = {0.5F, 0.5F}) { send(to(id, share)); }
    void click(std::string_view id, Vec2 share = {0.5F, 0.5F}) {
        point_at(id, share);
        mouse(Action::Press);
        mouse(Action::Release);
    }

    /// With a catalog of these entries.
    void speak(const std::string& language, const std::string& entries = "") {
        keel::Translations& translations = keel::setup_translations(app);
        const std::string header = "msgid \"\"\nmsgstr \"Language: " + language + "\\n\"\n";
        translations.add(app.assets().add(language, keel::parse_catalog(header + entries, "test.po")));
        translations.set_language(language);
        frame();
    }
    void wait(int frames) { player.advance(frames); }

    template <class Component>
    Component& widget(std::string_view id) {
        return *world.get<Component>(ui.find(id));
    }
    Rect rect(std::string_view id) const { return ui.rect_of(ui.find(id)).value(); }
    bool is_focused(std::string_view id) const { return ui.focused() == ui.find(id); }
    /// Inside the top edge, clear of the text.
    keel::Pixel fill_of(std::string_view id) {
        const keel::IVec2 at = rect(id).position + Vec2{20, 5};
        return app.screenshot().at(at.x, at.y);
    }

    keel::App app{{.width = 500, .height = 400, .headless = true}};
    keel::World& world = app.world();
    keel::Ui& ui = keel::setup_ui(app);
    keel::GameTester player{app};
    std::vector<std::string> simulated;
    std::vector<std::string> rendered;
};

} // namespace ui_tests
