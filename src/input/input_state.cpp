#include "core/overloaded.hpp"

#include <keel/input/input_state.hpp>

namespace keel {

void InputState::Switches::apply(std::size_t index, Action action, bool has_edge) {
    if (action == Action::Repeat) return;
    down[index] = action == Action::Press;
    if (has_edge) (action == Action::Press ? pressed : released).set(index);
}

Vec2 InputState::mouse_world_position() const {
    const ViewEvent view = view_.value_or(ViewEvent{.origin = {0, window_size_.y}});
    return view.origin + view.right * mouse_position_.x + view.down * mouse_position_.y;
}

void InputState::apply(const DeviceEvent& event, bool has_edge) {
    std::visit(Overloaded{
                   [&](const KeyEvent& key) { keys_.apply(index_of(key.key), key.action, has_edge); },
                   [&](const TextEvent& typed) { text_ += typed.text; },
                   [&](const MouseButtonEvent& click) {
                       buttons_.apply(index_of(click.button), click.action, has_edge);
                   },
                   [&](const MouseMoveEvent& move) {
                       mouse_position_ = move.position;
                       mouse_delta_ += move.delta;
                   },
                   [&](const MouseScrollEvent& wheel) { scroll_ += wheel.offset; },
                   [&](const WindowResizeEvent& resize) { window_size_ = resize.size; },
                   [&](const WindowFocusEvent& focus) { has_focus_ = focus.has_focus; },
                   [&](const ViewEvent& view) { view_ = view; },
               },
               event);
}

void InputState::clear_edges() {
    for (Switches* switches : {&keys_, &buttons_}) {
        switches->pressed.reset();
        switches->released.reset();
    }
    mouse_delta_ = scroll_ = {};
    text_.clear();
}

} // namespace keel
