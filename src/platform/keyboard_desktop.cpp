#include "keyboard.hpp"

#include <keel/core/log.hpp>

#include <SDL.h>
#include <fmt/core.h>

namespace keel {

Keyboard::Keyboard() {
    // Or SDL cuts unfinished text into pieces of 31 bytes.
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    // Or on Windows nothing shows the candidates.
    SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
}

Keyboard::~Keyboard() = default;

char32_t Keyboard::character_of(Key key) {
    const SDL_Keycode code = SDL_GetKeyFromScancode(static_cast<SDL_Scancode>(key));
    return (code & SDLK_SCANCODE_MASK) != 0 ? 0 : static_cast<char32_t>(code);
}

void Keyboard::set_text_area(const std::optional<Rect>& area, const Window& window) {
    if (std::exchange(area_, area) == area) return;
    if (!area) return SDL_ClearComposition();
    // There SDL hands the rectangle on as it is, to a system that counts in the display's pixels.
    const bool is_windows = std::string_view(SDL_GetPlatform()) == "Windows";
    const Vec2 scale = is_windows ? Vec2(window.pixel_size()) / Vec2(glm::max(window.size(), 1)) : Vec2(1);
    const IVec2 corner = glm::round(area->position * scale);
    const IVec2 size = glm::max(glm::round(area->size * scale), 1.0F);
    SDL_Rect rect{corner.x, corner.y, size.x, size.y};
    SDL_SetTextInputRect(&rect);
}

void Keyboard::update(Composition& /*composition*/) const {}

std::string Keyboard::clipboard() {
    const std::unique_ptr<char, decltype(&SDL_free)> text(SDL_GetClipboardText(), SDL_free);
    return text ? text.get() : "";
}

void Keyboard::set_clipboard(const std::string& text) {
    if (SDL_SetClipboardText(text.c_str()) != 0)
        log_warning(fmt::format("cannot copy to the clipboard: {}", SDL_GetError()));
}

} // namespace keel
