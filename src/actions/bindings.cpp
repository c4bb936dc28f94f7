#include "actions/lookup.hpp"
#include "core/overloaded.hpp"
#include "files/file_names.hpp"
#include "input/key_names.hpp"

#include <keel/core/hash.hpp>
#include <keel/platform/window.hpp>

namespace keel {
namespace {

using detail::enumerator_name;
using detail::space_words;
using detail::to_lower_case;
using detail::us_name;

/// In the order of SingleControl's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<SingleControl>> CONTROL_PREFIXES{
    "", "Mouse", "Wheel", "Gamepad", "Gamepad"};

/// Empty if it has none.
std::string_view enumerator_of(const SingleControl& control) {
    return std::visit(
        []<class Kind>(Kind value) { return enumerator_name(schema_of<Kind>(), detail::index_of(value)); },
        control);
}

std::string file_name_of(const SingleControl& control) {
    const std::string_view prefix = CONTROL_PREFIXES[control.index()];
    if (const std::string_view name = enumerator_of(control); !name.empty())
        return fmt::format("{}{}", prefix, name);
    const int number = std::visit([](auto value) { return static_cast<int>(value); }, control);
    return fmt::format("{}{}", prefix.empty() ? "Key" : prefix, number);
}

/// With a null `window`, keys have their US names.
std::string menu_name_of(const SingleControl& control, const Window* window) {
    if (const Key* key = std::get_if<Key>(&control)) return window ? window->key_name(*key) : us_name(*key);
    const std::string name = file_name_of(control);
    // The rest of a pad's names cannot be taken for a key's.
    const bool is_plain = std::holds_alternative<GamepadTilt>(control) || name.starts_with("GamepadDpad");
    return space_words(is_plain ? enumerator_of(control) : name);
}

std::string menu_name_of(const actions::ControlParts& parts, const Window* window) {
    // With no side, since either serves.
    constexpr std::array<const char*, 4> MODIFIERS{"Ctrl", "Shift", "Alt", "Super"};
    std::string name;
    for (const SingleControl& held : parts.held()) {
        const SingleControl left = actions::left_twin(held);
        const Key* key = std::get_if<Key>(&left);
        if (key && *key >= Key::LeftControl && *key <= Key::LeftSuper)
            name += MODIFIERS.at(detail::index_of(*key) - detail::index_of(Key::LeftControl));
        else
            name += menu_name_of(held, window);
        name += '+';
    }
    return name + menu_name_of(parts.last(), window);
}

/// By name in lower case.
template <class... Kinds>
std::map<std::string, SingleControl> index_controls(std::type_identity<std::variant<Kinds...>>) {
    std::map<std::string, SingleControl> index;
    // Every number, since a keyboard can have keys that Key has no name for.
    for (int number = 0; number <= std::numeric_limits<std::uint8_t>::max(); ++number) {
        for (const SingleControl& control : {SingleControl(static_cast<Kinds>(number))...}) {
            if (std::holds_alternative<Key>(control) || !enumerator_of(control).empty())
                index.emplace(to_lower_case(file_name_of(control)), control);
        }
    }
    return index;
}

} // namespace

actions::ControlParts::ControlParts(const Control& control) {
    std::visit(Overloaded{
                   [&](const Combination& parts) {
                       all = {parts.first, parts.second};
                       count = 2;
                       for (const auto& more : {parts.third, parts.fourth})
                           if (more) all[count++] = *more;
                   },
                   [&](auto single) { all[count++] = single; },
               },
               control);
}

Control actions::control_of(std::span<const SingleControl> parts) {
    if (parts.size() == 1) return std::visit([](auto single) { return Control(single); }, parts[0]);
    Combination made{parts[0], parts[1]};
    if (parts.size() > 2) made.third = parts[2];
    if (parts.size() > 3) made.fourth = parts[3];
    return made;
}

SingleControl actions::left_twin(SingleControl control) {
    const Key* key = std::get_if<Key>(&control);
    if (!key || *key < Key::RightControl || *key > Key::RightSuper) return control;
    return static_cast<Key>(detail::index_of(*key) - detail::index_of(Key::RightControl) +
                            detail::index_of(Key::LeftControl));
}

void actions::check_control(const Control& control) {
    const ControlParts parts(control);
    for (std::size_t index = 0; index + 1 < parts.count; ++index) {
        if (std::holds_alternative<MouseWheel>(parts.all[index]))
            throw Error(
                fmt::format("in '{}' the wheel must come last, since it cannot be held", to_string(control)));
        for (std::size_t later = index + 1; later < parts.count; ++later)
            if (left_twin(parts.all[index]) == left_twin(parts.all[later]))
                throw Error(fmt::format("the combination '{}' has a control twice", to_string(control)));
    }
}

std::string to_string(const Control& control) {
    const actions::ControlParts parts(control);
    std::string name;
    for (const SingleControl& held : parts.held()) name += file_name_of(held) + '+';
    return name + file_name_of(parts.last());
}

std::string display_name(const Control& control) {
    return menu_name_of(actions::ControlParts(control), nullptr);
}

std::string display_name(const Control& control, const Window& window) {
    return menu_name_of(actions::ControlParts(control), &window);
}

bool is_on_gamepad(const Control& control) {
    const SingleControl last = actions::ControlParts(control).last();
    return std::holds_alternative<GamepadButton>(last) || std::holds_alternative<GamepadTilt>(last);
}

Control actions::control_named(std::string_view name) {
    static const std::map<std::string, SingleControl> by_name =
        index_controls(std::type_identity<SingleControl>());
    std::array<SingleControl, 4> parts;
    std::size_t count = 0;
    for (std::size_t begin = 0; begin <= name.size();) {
        const std::size_t end = std::min(name.find('+', begin), name.size());
        std::string part = to_lower_case(name.substr(begin, end - begin));
        part.erase(part.find_last_not_of(' ') + 1).erase(0, part.find_first_not_of(' '));
        const auto found = by_name.find(part);
        if (found == by_name.end())
            throw Error(
                fmt::format("'{}' is not a control; names are like Space, A, Digit1, MouseLeft, WheelUp, "
                            "GamepadSouth, GamepadLeftStickUp and LeftControl+S",
                            name));
        if (count == parts.size())
            throw Error(fmt::format("'{}' combines more than {} controls", name, parts.size()));
        parts[count++] = found->second;
        begin = end + 1;
    }
    const Control control = control_of(std::span(parts).first(count));
    check_control(control);
    return control;
}

std::vector<Bindings> actions::default_bindings(const ActionOptions& options) {
    std::vector<Bindings> players = options.players;
    if (players.empty() || players.size() > MAX_GAMEPADS)
        throw Error(fmt::format("ActionOptions::players holds the bindings of 1 to {} players, not {}",
                                MAX_GAMEPADS, players.size()));
    for (const Bindings& given : options.players)
        for (const auto& [action, controls] : given) {
            std::ranges::for_each(controls, check_control);
            for (Bindings& bindings : players) bindings.try_emplace(action);
        }
    for (const auto& [name, axis] : options.axes)
        for (const std::string& action : {axis.negative, axis.positive})
            named_in(players.front(), action, fmt::format("action, for the axis '{}',", name));
    return players;
}

} // namespace keel

std::size_t std::hash<keel::Combination>::operator()(const keel::Combination& combination) const {
    return static_cast<std::size_t>(keel::hash_fields(0, keel::schema_of<keel::Combination>(), &combination));
}
