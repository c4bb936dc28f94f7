// An inventory, a shop, a dialogue and a name field, for mouse, touch, keyboard or pad, in three languages.
// The Polish and Arabic translations are model-made.
#include <keel/keel.hpp>

using keel::Button;
using keel::Caption;
using keel::Color;
using keel::EventReader;
using keel::Rect;
using keel::Sizing;
using keel::tr;
using keel::WidgetStyle;
using keel::with;

constexpr int SLOTS = 12;
constexpr int NOTHING = -1;
constexpr Color GOLD = Color::hex(0xffd667);

struct Ware {
    std::string name;
    std::string about;
    int price = 0;
};

/// In the order of their icons.
const Ware& ware(int index) {
    static const std::array<Ware, 10> wares{{
        {tr("Healing potion"), tr("Tastes of cherries and regret."), 20},
        {tr("Short sword"), tr("The sharp end goes first."), 60},
        {tr("Painted shield"), tr("The paint does most of the work."), 50},
        {tr("Lantern"), tr("Burns all night on one drop of oil."), 30},
        {tr("Apple"), tr("Picked this morning, more or less."), 4},
        {tr("Brass key"), tr("Its door must be somewhere."), 16},
        {tr("Old map"), tr("The cross may be a stain."), 40},
        {tr("Sapphire ring"), tr("Cold even in summer."), 200},
        {tr("Walking boots"), tr("They know the way home."), 36},
        {tr("Book of spells"), tr("The last page is missing."), 120},
    }};
    return wares.at(static_cast<std::size_t>(index));
}
constexpr int WARES = 10;

/// The simulation. What `tr` makes is the same in every language, so a tick may keep it.
struct Visit {
    std::vector<int> bag{3, 4, 6, NOTHING, 0, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING, NOTHING};
    int gold = 110;
    /// The slot whose sale awaits a yes.
    int on_offer = NOTHING;
    std::string speech = tr("Welcome to the [color=gold]night market[/color]! Buy what you like, and drag to "
                            "me what you would sell. And what do they call you?");

    int& slot(int index) { return bag.at(static_cast<std::size_t>(index)); }
    int slot(int index) const { return bag.at(static_cast<std::size_t>(index)); }
};
KEEL_REFLECT(Visit, bag, gold, on_offer, speech)

struct Art {
    keel::Handle<keel::Texture> sheet;

    keel::Icon icon(int index) const {
        return index == NOTHING ? keel::Icon{} : keel::Icon{sheet, {{16 * index, 0}, {16, 16}}};
    }
    keel::NineSlice skin(int index) const {
        return {sheet, {{32 + 16 * index, 16}, {16, 16}}, keel::Vec4{6}, 2};
    }
};

std::string slot_id(int index) {
    return "slot " + std::to_string(index);
}

int slot_called(std::string_view id) {
    for (int index = 0; index < SLOTS; ++index)
        if (id == slot_id(index)) return index;
    return NOTHING;
}

void buy(Visit& visit, int index) {
    const auto free = std::ranges::find(visit.bag, NOTHING);
    if (free == visit.bag.end()) {
        visit.speech = tr("Your bag is full, friend.");
    } else if (visit.gold >= ware(index).price) {
        *free = index;
        visit.gold -= ware(index).price;
        visit.speech = tr("[color=gold]{ware}[/color]! A fine choice.", {{"ware", ware(index).name}});
    }
}

void trade(Visit& visit, EventReader<keel::RowPressed> rows, EventReader<keel::WidgetDropped> drops,
           EventReader<keel::QuestionAnswered> answers, EventReader<keel::TextChanged> names) {
    for (const keel::RowPressed& press : rows) buy(visit, press.row);
    for (const keel::WidgetDropped& drop : drops) {
        if (drop.target_id == "merchant")
            visit.on_offer = slot_called(drop.id);
        else
            std::swap(visit.slot(slot_called(drop.id)), visit.slot(slot_called(drop.target_id)));
    }
    for (const keel::QuestionAnswered& answer : answers) {
        const int offered = std::exchange(visit.on_offer, NOTHING);
        if (!answer.is_yes || offered == NOTHING) continue;
        const int price = ware(std::exchange(visit.slot(offered), NOTHING)).price / 2;
        visit.gold += price;
        visit.speech = keel::tr_plural("Here is {n} coin for it.", "Here are {n} coins for it.", price);
    }
    // Whatever the player types stays text, even if it looks like markup.
    for (const keel::TextChanged& name : names)
        visit.speech = tr("Well met, [color=gold]{name}[/color]. Mind the lanterns.", {{"name", name.value}});
}

void obey(keel::Ui& ui, const Visit& visit, EventReader<keel::ButtonPressed> presses,
          EventReader<keel::WidgetDropped> drops) {
    for (const keel::ButtonPressed& press : presses)
        if (press.id == "Settings") ui.open(keel::SETTINGS_MENU);
    for (const keel::WidgetDropped& drop : drops) {
        if (drop.target_id != "merchant") continue;
        const Ware& offered = ware(visit.slot(slot_called(drop.id)));
        ui.confirm({"sell", keel::tr_plural("{ware}: sell for {n} coin?", "{ware}: sell for {n} coins?",
                                            offered.price / 2, {{"ware", offered.name}})});
    }
}

std::string tooltip_of(const Ware& item) {
    return "[size=1.15][color=gold]" + item.name + "[/color][/size]\n" + item.about;
}

void show(keel::World& world, const keel::Ui& ui, const Visit& visit, const Art& art,
          const keel::Window& window) {
    // On a phone that is held upright, the shop wraps to below the bag.
    world.get<Sizing>(ui.find("market"))->width = window.size().x > window.size().y ? 720 : 470;
    for (int index = 0; index < SLOTS; ++index) {
        const keel::Entity slot = ui.find(slot_id(index));
        const int held = visit.slot(index);
        world.get<Button>(slot)->icon = art.icon(held);
        world.get<keel::Draggable>(slot)->enabled = held != NOTHING;
        world.get<keel::Tooltip>(slot)->text = held == NOTHING ? "" : tooltip_of(ware(held));
    }
    for (int index = 0; keel::ListRow & row : world.get<keel::ListBox>(ui.find("shop"))->rows)
        row.enabled = ware(index++).price <= visit.gold;
    world.get<keel::ProgressBar>(ui.find("load"))->value =
        SLOTS - static_cast<float>(std::ranges::count(visit.bag, NOTHING));
    world.get<Caption>(ui.find("gold"))->text =
        "[icon=coin] " + keel::tr_plural("{n} coin", "{n} coins", visit.gold);
    world.get<Caption>(ui.find("speech"))->text = visit.speech;
}

keel::WidgetTree bag_panel() {
    std::vector<keel::WidgetTree> slots;
    slots.reserve(SLOTS);
    for (int index = 0; index < SLOTS; ++index) {
        slots.push_back(with(Button{.id = slot_id(index)}, Sizing{.width = 64, .height = 64},
                             keel::Draggable{}, keel::DropTarget{}, keel::Tooltip{.is_markup = true}));
    }
    const Caption gold{.id = "gold", .is_markup = true, .align = keel::TextAlign::Right};
    return {keel::Panel{},
            {keel::row({with(keel::Heading{tr("Your bag")}, WidgetStyle{.text = GOLD}),
                        with(gold, Sizing{.grow = 1})}),
             keel::grid(4, std::move(slots)), keel::ProgressBar{.id = "load", .maximum = SLOTS}}};
}

keel::WidgetTree shop_panel(const Art& art) {
    keel::ListBox shop{.id = "shop", .shown_rows = 5, .is_markup = true};
    for (int index = 0; index < WARES; ++index) {
        const Ware& item = ware(index);
        shop.rows.push_back(
            {item.name, std::to_string(item.price) + " [icon=coin]", art.icon(index), tooltip_of(item)});
    }
    return {keel::Panel{},
            {with(keel::Heading{tr("Wares")}, WidgetStyle{.text = GOLD}), with(shop, Sizing{.grow = 1})}};
}

keel::WidgetTree dialogue_panel(const Art& art) {
    const keel::Picture portrait{{art.sheet, {{0, 16}, {32, 32}}}, "merchant"};
    const Caption speech{.id = "speech", .is_markup = true, .align = keel::TextAlign::Left};
    const keel::TextField name{.id = "name", .placeholder = tr("Your name"), .max_length = 24};
    return {{.flow = keel::Flow::Row},
            {with(portrait, Sizing{.width = 112}, keel::DropTarget{},
                  keel::Tooltip{tr("Drop a ware here to sell it.")}),
             keel::column({with(speech, keel::Typewriter{}, Sizing{.height = 66},
                                WidgetStyle{.text_size = 17, .text = Color{}}),
                           keel::row({with(name, Sizing{.grow = 1}), Button{tr("Settings")}})})}};
}

void set_up(keel::App& app) {
    keel::setup_translations(app, {.files = {"pl.po", "ar.po"}});
    keel::setup_settings_menu(app);
    const Art& art = app.insert_resource(Art{app.assets().load<keel::Texture>("art.png")});
    app.insert_resource(Visit{});
    keel::setup_fonts(app).add_icon("coin", art.icon(WARES));
    keel::Ui& ui = keel::setup_ui(app);
    ui.set_theme(app.assets().add("theme", keel::UiTheme{.text_size = 18,
                                                         .heading_size = 24,
                                                         .caption_size = 15,
                                                         .text = Color::hex(0xfff4e0),
                                                         .caption = Color::hex(0xd3bfd0),
                                                         .panel = Color::hex(0x1f1527),
                                                         .border = Color::hex(0x6b4429),
                                                         .control = Color::hex(0x3a2b45),
                                                         .corner_radius = 5,
                                                         .padding = 18,
                                                         .gap = 8,
                                                         .control_height = 40,
                                                         .menu_width = 420,
                                                         .screen_height = 540,
                                                         .panel_skin = art.skin(0),
                                                         .control_skin = art.skin(1),
                                                         .lit_skin = art.skin(2)}));

    const keel::WidgetTree top(
        {.flow = keel::Flow::Wrap, .has_background = false, .align = keel::Alignment::Fill},
        {with(bag_panel(), Sizing{.grow = 1}), with(shop_panel(art), Sizing{.grow = 99})});
    const keel::Entity menu =
        keel::spawn_menu(app, {.id = "market", .can_dismiss = false, .dims = false},
                         {top, dialogue_panel(art)}, {.offset = {0, 10}, .has_background = false});
    app.world().add_component(menu, Sizing{});
    ui.open("market");

    app.system(keel::Phase::Update, trade);
    app.system(keel::Phase::PreRender, obey);
    app.system(keel::Phase::PreRender, show);
    app.system(keel::Phase::Render, [street = app.assets().load<keel::Texture>("street.png")](
                                        keel::Shapes& shapes, const keel::Window& window) {
        const keel::Vec2 screen = window.canvas_size();
        const keel::Vec2 size = keel::Vec2{16, 9} * std::max(screen.x / 16, screen.y / 9);
        shapes.picture(Rect::centered(screen / 2.0F, size), street, {}, {.space = keel::Space::Screen});
    });
}

int main(int argc, char** argv) {
    keel::App app({.title = "Night Market", .width = 960, .height = 540}, argc, argv);
    set_up(app);
    return app.run();
}
