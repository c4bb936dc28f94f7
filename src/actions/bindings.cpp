#include "actions/lookup.hpp"
#include "files/file_names.hpp"

namespace keel {
namespace {

using detail::to_lower_case;

/// In the order of Control's alternatives.
constexpr std::array<std::string_view, std::variant_size_v<Control>> CONTROL_PREFIXES{"", "Mouse", "Wheel",
                                                                                      "Gamepad", "Gamepad"};

/// Empty if it has none.
std::string_view enumerator_of(const Control& control) {
    return std::visit(
        []<class Kind>(Kind value) {
            for (const auto& [name, number] : std::get<shape::Enum>(schema_of<Kind>().shape).enumerators)
                if (number == static_cast<std::uint64_t>(value)) return std::string_view(name);
            return std::string_view();
        },
        control);
}

/// "LeftShift" is "Left Shift" and "Paddle1" is "Paddle 1", but "F1" stays.
std::string space_words(std::string_view name) {
    std::string words;
    for (const char letter : name) {
        const auto is_lower_case = [](char any) { return any >= 'a' && any <= 'z'; };
        if (!words.empty() && is_lower_case(words.back()) && !is_lower_case(letter)) words += ' ';
        words += letter;
    }
    return words;
}

/// By name in lower case.
template <class... Kinds>
std::map<std::string, Control> index_controls(std::type_identity<std::variant<Kinds...>>) {
    std::map<std::string, Control> index;
    // Every number, since a keyboard can have keys that Key has no name for.
    for (int number = 0; number <= std::numeric_limits<std::uint8_t>::max(); ++number) {
        for (const Control& control : {Control(static_cast<Kinds>(number))...}) {
            if (std::holds_alternative<Key>(control) || !enumerator_of(control).empty())
                index.emplace(to_lower_case(to_string(control)), control);
        }
    }
    return index;
}

} // namespace

std::string to_string(const Control& control) {
    const std::string_view prefix = CONTROL_PREFIXES[control.index()];
    if (const std::string_view name = enumerator_of(control); !name.empty())
        return fmt::format("{}{}", prefix, name);
    const int number = std::visit([](auto value) { return static_cast<int>(value); }, control);
    return fmt::format("{}{}", prefix.empty() ? "Key" : prefix, number);
}

std::string display_name(const Control& control) {
    std::string name = to_string(control);
    if (name.starts_with("Digit")) return name.substr(name.size() - 1);
    // The rest of a pad's names cannot be taken for a key's.
    const bool is_plain = std::holds_alternative<GamepadTilt>(control) || name.starts_with("GamepadDpad");
    return space_words(is_plain ? enumerator_of(control) : name);
}

bool is_on_gamepad(const Control& control) {
    return std::holds_alternative<GamepadButton>(control) || std::holds_alternative<GamepadTilt>(control);
}

Control actions::control_named(std::string_view name) {
    static const std::map<std::string, Control> by_name = index_controls(std::type_identity<Control>());
    if (const auto found = by_name.find(to_lower_case(name)); found != by_name.end()) return found->second;
    throw Error(fmt::format("'{}' is not a control; names are like Space, A, Digit1, MouseLeft, WheelUp, "
                            "GamepadSouth and GamepadLeftStickUp",
                            name));
}

std::vector<Bindings> actions::default_bindings(const ActionOptions& options) {
    std::vector<Bindings> players = options.players;
    if (players.empty() || players.size() > MAX_GAMEPADS)
        throw Error(fmt::format("ActionOptions::players holds the bindings of 1 to {} players, not {}",
                                MAX_GAMEPADS, players.size()));
    for (const Bindings& given : options.players)
        for (const auto& [action, controls] : given)
            for (Bindings& bindings : players) bindings.try_emplace(action);
    for (const auto& [name, axis] : options.axes)
        for (const std::string& action : {axis.negative, axis.positive})
            named_in(players.front(), action, fmt::format("action, for the axis '{}',", name));
    return players;
}

} // namespace keel
