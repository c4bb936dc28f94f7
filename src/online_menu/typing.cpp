#include "typing.hpp"

#include "net/words.hpp"

namespace keel::online_menu {

void type_into(std::string& line, std::size_t most_bytes, const Input& input, const InputState& keys,
               const Window& window) {
    input.request_text();
    const bool has_control = keys.is_key_down(Key::LeftControl) || keys.is_key_down(Key::RightControl);
    for (const DeviceEvent& event : input.frame_events()) {
        if (const auto* typed = std::get_if<TextEvent>(&event)) line += typed->text;
        const auto* key = std::get_if<KeyEvent>(&event);
        if (key && key->action != Action::Release) {
            if (key->key == Key::Backspace && !line.empty()) line.pop_back();
            if (has_control && key->key == window.key_of_letter('v')) line += window.clipboard();
        }
        // This also drops the rest of a letter that has lost its last byte.
        line = net::plain_text(line, most_bytes);
    }
}

} // namespace keel::online_menu
