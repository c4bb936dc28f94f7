#include "gui_input.hpp"

#include "canvas.hpp"
#include "core/overloaded.hpp"
#include "widgets.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace keel::tools {
namespace {

template <class Control>
std::size_t code_of(Control control) {
    return static_cast<std::uint8_t>(control);
}

bool is_modifier(Key key) {
    return key >= Key::LeftControl;
}

/// Whether all that the key does reaches ImGui as a TextEvent.
bool only_types(Key key) {
    return (key >= Key::A && key <= Key::Digit0) || (key >= Key::Space && key <= Key::Slash);
}

bool& button_in(ImGuiIO& io, MouseButton button) {
    if (button == MouseButton::Middle) return io.MouseDown[ImGuiMouseButton_Middle];
    if (button == MouseButton::Right) return io.MouseDown[ImGuiMouseButton_Right];
    return io.MouseDown[std::min<std::size_t>(code_of(button), ImGuiMouseButton_COUNT - 1)];
}

void set_key(ImGuiIO& io, const KeyEvent& event) {
    io.KeysDown[code_of(event.key)] = event.action != Action::Release;
    const auto is_either_down = [&](Key left, Key right) {
        return io.KeysDown[code_of(left)] || io.KeysDown[code_of(right)];
    };
    io.KeyCtrl = is_either_down(Key::LeftControl, Key::RightControl);
    io.KeyShift = is_either_down(Key::LeftShift, Key::RightShift);
    io.KeyAlt = is_either_down(Key::LeftAlt, Key::RightAlt);
    io.KeySuper = is_either_down(Key::LeftSuper, Key::RightSuper);
}

bool changes_nothing(const ImGuiIO& io, const DeviceEvent& event) {
    const auto* key = std::get_if<KeyEvent>(&event);
    if (!key) return false;
    if (key->action == Action::Release) return !io.KeysDown[code_of(key->key)];
    return key->action == Action::Repeat || (only_types(key->key) && !io.KeyCtrl && !io.KeySuper);
}

} // namespace

bool GuiInput::take(const DeviceEvent& event) {
    const auto take_if = [&](bool is_ours) {
        if (is_ours) pass_on(event);
        return is_ours;
    };
    return std::visit(Overloaded{
                          [&](const KeyEvent& key) { return take_key(key); },
                          [&](const MouseButtonEvent& click) { return take_button(click); },
                          [&](const TextEvent&) { return take_if(has_keyboard()); },
                          [&](const MouseScrollEvent&) { return take_if(is_covered(cursor_)); },
                          [&](const MouseMoveEvent& move) { return take_move(move); },
                          [&](const TouchEvent& touch) { return take_touch(touch); },
                          [&](const WindowFocusEvent& focus) {
                              if (focus.has_focus) return false;
                              held_keys_ = taken_keys_ = held_buttons_ = taken_buttons_ = {};
                              pass_on(focus);
                              return false;
                          },
                          [](const auto&) { return false; },
                      },
                      event);
}

bool GuiInput::take_key(const KeyEvent& event) {
    const std::size_t code = code_of(event.key);
    if (event.action == Action::Press) {
        const bool has_control =
            held_keys_[code_of(Key::LeftControl)] || held_keys_[code_of(Key::RightControl)];
        const bool is_undo =
            takes_undo_keys && has_control &&
            (event.key == window_.key_of_letter('z') || event.key == window_.key_of_letter('y'));
        taken_keys_[code] = is_undo || has_keyboard();
    }
    const bool is_ours = taken_keys_[code];
    held_keys_[code] = event.action != Action::Release;
    taken_keys_ &= held_keys_;
    if (is_ours || is_modifier(event.key)) pass_on(event);
    return is_ours;
}

bool GuiInput::take_button(const MouseButtonEvent& event) {
    const std::size_t code = code_of(event.button);
    if (event.action == Action::Press) {
        // The click that ends typing is no shot either.
        const bool is_pick = takes_picture_clicks && event.button == MouseButton::Left;
        taken_buttons_[code] = is_pick || is_typing_ || is_covered(cursor_);
    }
    const bool is_ours = taken_buttons_[code];
    held_buttons_[code] = event.action != Action::Release;
    taken_buttons_ &= held_buttons_;
    if (is_ours) pass_on(MouseButtonEvent{event.button, event.action, cursor_});
    return is_ours;
}

bool GuiInput::take_move(const MouseMoveEvent& event) {
    cursor_ = Canvas(window_).to_window(event.position);
    pass_on(MouseMoveEvent{cursor_});
    withheld_cursor_ = has_cursor() ? std::optional(event.position) : std::nullopt;
    return withheld_cursor_.has_value();
}

/// The first finger comes again as the mouse. The others work no panel, but must not reach through one.
bool GuiInput::take_touch(const TouchEvent& event) const {
    return event.phase == TouchPhase::Began && !event.is_first &&
           is_covered(Canvas(window_).to_window(event.position));
}

std::optional<MouseMoveEvent> GuiInput::hand_back_cursor() {
    if (!withheld_cursor_ || has_cursor()) return std::nullopt;
    return MouseMoveEvent{*std::exchange(withheld_cursor_, std::nullopt)};
}

bool GuiInput::is_covered(Vec2 point) const {
    return std::ranges::any_of(covered_, [&](const Rect& area) { return area.contains(point); });
}

bool GuiInput::has_cursor() const {
    return held_buttons_.any() ? held_buttons_ == taken_buttons_ : is_covered(cursor_);
}

bool GuiInput::has_keyboard() const {
    // At a low frame rate, the click on a field may still be waiting when the first letter comes.
    const auto is_click_on_panel = [&](const DeviceEvent& event) {
        const auto* click = std::get_if<MouseButtonEvent>(&event);
        return click && is_covered(click->position);
    };
    return is_typing_ || std::ranges::any_of(waiting_, is_click_on_panel);
}

void GuiInput::pass_on(const DeviceEvent& event) {
    if (is_active_) waiting_.push_back(event);
}

void GuiInput::stand_down() {
    is_active_ = is_typing_ = takes_picture_clicks = takes_undo_keys = false;
    covered_.clear();
    waiting_.clear();
}

/// Shortcuts go by their letters, and the user may change the layout at any time.
void GuiInput::map_keys() const {
    const std::array<std::pair<ImGuiKey, Key>, ImGuiKey_COUNT> keys{{
        {ImGuiKey_Tab, Key::Tab},
        {ImGuiKey_LeftArrow, Key::Left},
        {ImGuiKey_RightArrow, Key::Right},
        {ImGuiKey_UpArrow, Key::Up},
        {ImGuiKey_DownArrow, Key::Down},
        {ImGuiKey_PageUp, Key::PageUp},
        {ImGuiKey_PageDown, Key::PageDown},
        {ImGuiKey_Home, Key::Home},
        {ImGuiKey_End, Key::End},
        {ImGuiKey_Insert, Key::Insert},
        {ImGuiKey_Delete, Key::Delete},
        {ImGuiKey_Backspace, Key::Backspace},
        {ImGuiKey_Space, Key::Space},
        {ImGuiKey_Enter, Key::Enter},
        {ImGuiKey_Escape, Key::Escape},
        {ImGuiKey_KeyPadEnter, Key::KeypadEnter},
        {ImGuiKey_A, window_.key_of_letter('a')},
        {ImGuiKey_C, window_.key_of_letter('c')},
        {ImGuiKey_V, window_.key_of_letter('v')},
        {ImGuiKey_X, window_.key_of_letter('x')},
        {ImGuiKey_Y, window_.key_of_letter('y')},
        {ImGuiKey_Z, window_.key_of_letter('z')},
    }};
    for (const auto& [theirs, ours] : keys) ImGui::GetIO().KeyMap[theirs] = static_cast<int>(ours);
}

void GuiInput::feed() {
    map_keys();
    ImGuiIO& io = ImGui::GetIO();
    const auto let_go = [&] {
        io.ClearInputKeys();
        std::ranges::fill(io.MouseDown, false);
        ImGui::ClearActiveID();
    };
    if (!std::exchange(is_active_, true)) {
        let_go();
        io.MousePos = im(cursor_);
    }

    // ImGui reads states, not events. So that it sees each in its order, a frame gets one press or release,
    // or a run of events of one other kind.
    std::optional<std::size_t> kind;
    for (; !waiting_.empty(); waiting_.pop_front()) {
        const DeviceEvent& event = waiting_.front();
        if (changes_nothing(io, event)) continue;
        const bool is_edge =
            std::holds_alternative<KeyEvent>(event) || std::holds_alternative<MouseButtonEvent>(event);
        if (kind && (is_edge || kind != event.index())) break;
        kind = event.index();
        std::visit(Overloaded{
                       [&](const KeyEvent& key) { set_key(io, key); },
                       [&](const MouseButtonEvent& click) {
                           button_in(io, click.button) = click.action != Action::Release;
                       },
                       [&](const MouseMoveEvent& move) { io.MousePos = im(move.position); },
                       [&](const TextEvent& typed) { io.AddInputCharactersUTF8(typed.text.c_str()); },
                       [&](const MouseScrollEvent& scroll) {
                           io.MouseWheel += scroll.offset.y;
                           io.MouseWheelH -= scroll.offset.x;
                       },
                       [&](const WindowFocusEvent&) { let_go(); },
                       [](const auto&) {},
                   },
                   event);
    }
}

void GuiInput::note_layout() {
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    is_typing_ = context.WantTextInputNextFrame == 1;
    covered_.clear();
    // A click anywhere closes a menu.
    if (!context.OpenPopupStack.empty()) covered_.push_back({{}, vec(context.IO.DisplaySize)});
    for (const ImGuiWindow* window : context.Windows) {
        if (!window->Active || window->Hidden || (window->Flags & ImGuiWindowFlags_NoMouseInputs) != 0)
            continue;
        // A window can be resized from just outside its edge.
        const Vec2 grip = vec(context.WindowsHoverPadding);
        if (window == window->RootWindow)
            covered_.push_back({vec(window->Pos) - grip, vec(window->Size) + grip * 2.0F});
    }
}

} // namespace keel::tools
