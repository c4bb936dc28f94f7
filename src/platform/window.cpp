#include "input/key_names.hpp"
#include "native_window.hpp"
#include "sdl_events.hpp"

#include <keel/input/input.hpp>
#include <keel/platform/window.hpp>

#include <SDL.h>
#include <fmt/core.h>
#include <utf8proc.h>

namespace keel {
namespace {

constexpr int MAX_WINDOW_SIDE = 16384;

void check_window_size(IVec2 size, int least) {
    if (std::min(size.x, size.y) >= least && std::max(size.x, size.y) <= MAX_WINDOW_SIDE) return;
    throw Error(fmt::format("a window's sides are from {} to {} pixels, not {}x{}", least, MAX_WINDOW_SIDE,
                            size.x, size.y));
}

/// While it is on, an input method keeps the keys that it composes with from the game.
void set_text_input(bool is_on) {
    if (is_on == (SDL_IsTextInputActive() == SDL_TRUE)) return;
    if (is_on)
        SDL_StartTextInput();
    else
        SDL_StopTextInput();
}

/// Digits are known as digits everywhere, even where they take Shift.
bool depends_on_layout(Key key) {
    return (key >= Key::A && key <= Key::Z) || (key >= Key::Minus && key <= Key::Slash) ||
           key == Key::IntlBackslash;
}

/// As it is printed on a key. Empty if it would not show.
std::string key_cap_of(utf8proc_int32_t character) {
    constexpr utf8proc_int32_t SHARP_S = 0xdf;
    const utf8proc_category_t category = utf8proc_category(character);
    if (category == UTF8PROC_CATEGORY_CN || category >= UTF8PROC_CATEGORY_ZS) return {};
    // Not where the capital is another letter's too, as with the Turkish dotless i.
    const utf8proc_int32_t capital = utf8proc_toupper(character);
    if (utf8proc_tolower(capital) == character && character != SHARP_S) character = capital;
    std::array<utf8proc_uint8_t, 4> bytes{};
    return {bytes.begin(), bytes.begin() + utf8proc_encode_char(character, bytes.data())};
}

} // namespace

Window::Window(WindowOptions options)
    : options_(std::move(options)), reported_size_(options_.size), is_gles_(NativeWindow::uses_gles()) {
    check_window_size(options_.size, 1);
    const float density = options_.headless_pixel_density;
    if (!(density > 0 && density <= 8))
        throw Error(fmt::format("a pixel density is above 0 and at most 8, not {}", density));
    if (is_headless()) return;
    set_vsync(options_.vsync);
    SDL_GetWindowSize(native_->sdl(), &options_.size.x, &options_.size.y);
}

Window::~Window() = default;

IVec2 Window::pixel_size() const {
    return is_headless() ? IVec2(glm::round(Vec2(size()) * options_.headless_pixel_density))
                         : native_->pixel_size();
}

IVec2 Window::canvas_size() const {
    return virtual_resolution_.size == IVec2{} ? size() : virtual_resolution_.size;
}

Rect Window::canvas_area() const {
    const Vec2 pixels = pixel_size();
    if (virtual_resolution_.size == IVec2{}) return {{}, pixels};
    const Vec2 canvas = virtual_resolution_.size;
    float scale = std::min(pixels.x / canvas.x, pixels.y / canvas.y);
    if (virtual_resolution_.pixel_perfect && scale > 1) scale = std::floor(scale);
    const Vec2 shown = glm::round(canvas * scale);
    return {glm::floor((pixels - shown) / 2.0F), shown};
}

void Window::set_virtual_resolution(const VirtualResolution& resolution) {
    if (resolution.size != IVec2{}) check_window_size(resolution.size, 1);
    virtual_resolution_ = resolution;
}

DeviceEvent Window::on_canvas(DeviceEvent event) const {
    auto* move = std::get_if<MouseMoveEvent>(&event);
    auto* touch = std::get_if<TouchEvent>(&event);
    if ((!move && !touch) || virtual_resolution_.size == IVec2{} || !is_visible()) return event;
    const Rect area = canvas_area();
    const Vec2 density = Vec2(pixel_size()) / Vec2(size());
    const Vec2 scale = Vec2(canvas_size()) / glm::max(area.size, 1.0F);
    Vec2& position = move ? move->position : touch->position;
    position = (position * density - area.position) * scale;
    if (move) move->delta = move->delta * density * scale;
    return event;
}

Vec2 Window::off_canvas(Vec2 position) const {
    if (virtual_resolution_.size == IVec2{}) return position;
    const Rect area = canvas_area();
    return (area.position + position * area.size / Vec2(canvas_size())) * Vec2(size()) / Vec2(pixel_size());
}

bool Window::is_visible() const {
    const bool is_minimised = !is_headless() && (SDL_GetWindowFlags(native_->sdl()) &
                                                 (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) != 0;
    return !is_minimised && size().x > 0 && size().y > 0;
}

int Window::refresh_rate() const {
    SDL_DisplayMode mode{};
    if (!is_headless()) SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(native_->sdl()), &mode);
    return mode.refresh_rate;
}

bool Window::can_resize() const {
    return is_headless() || NativeWindow::can_resize();
}

IVec2 Window::display_size() const {
    SDL_Rect bounds{};
    if (is_headless() || SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(native_->sdl()), &bounds) != 0)
        return {};
    return {bounds.w, bounds.h};
}

void Window::set_size(IVec2 size) {
    check_window_size(size, 0);
    if (is_headless())
        options_.size = size;
    else
        native_->set_size(glm::max(size, 1));
}

IVec2 Window::position() const {
    IVec2 corner{};
    if (!is_headless()) SDL_GetWindowPosition(native_->sdl(), &corner.x, &corner.y);
    return corner;
}

void Window::set_position(IVec2 position) {
    if (!is_headless()) SDL_SetWindowPosition(native_->sdl(), position.x, position.y);
}

void Window::set_title(const std::string& title) {
    if (!is_headless()) SDL_SetWindowTitle(native_->sdl(), title.c_str());
}

void Window::set_fullscreen(bool fullscreen) {
    if (!is_headless()) native_->set_fullscreen(fullscreen);
    options_.fullscreen = fullscreen;
}

void Window::set_vsync(bool vsync) {
    options_.vsync = vsync;
    if (is_headless()) return;
    make_current();
    native_->set_vsync(vsync);
}

void Window::lend_cursor(bool is_lent) {
    if (std::exchange(is_cursor_lent_, is_lent) != is_lent) set_cursor(cursor_);
}

void Window::set_cursor(CursorMode mode) {
    cursor_ = mode;
    if (is_headless()) return;
    if (is_cursor_lent_) mode = CursorMode::Visible;
    SDL_ShowCursor(mode == CursorMode::Visible ? SDL_ENABLE : SDL_DISABLE);
    if (is_cursor_captured() == (SDL_GetRelativeMouseMode() == SDL_TRUE)) return;
    // SDL goes on moving a captured cursor, and shows it wherever that has taken it.
    if (is_cursor_captured())
        SDL_GetMouseState(&captured_at_.x, &captured_at_.y);
    else
        SDL_WarpMouseInWindow(native_->sdl(), captured_at_.x, captured_at_.y);
    SDL_SetRelativeMouseMode(is_cursor_captured() ? SDL_TRUE : SDL_FALSE);
}

Key Window::key_of_letter(char letter) const {
    if (letter < 'a' || letter > 'z')
        throw Error(fmt::format("Window::key_of_letter takes a letter from 'a' to 'z', not '{}'", letter));
    for (auto usage = static_cast<int>(Key::A);
         !is_headless() && usage <= static_cast<int>(Key::IntlBackslash); ++usage)
        if (const auto key = static_cast<Key>(usage);
            depends_on_layout(key) && Keyboard::character_of(key) == static_cast<char32_t>(letter))
            return key;
    return static_cast<Key>(static_cast<int>(Key::A) + (letter - 'a'));
}

std::string Window::key_name(Key key) const {
    const char32_t character = is_headless() || !depends_on_layout(key) ? 0 : Keyboard::character_of(key);
    const std::string cap = key_cap_of(static_cast<utf8proc_int32_t>(character));
    return cap.empty() ? detail::us_name(key) : cap;
}

std::string Window::clipboard() const {
    return is_headless() ? headless_clipboard_ : Keyboard::clipboard();
}

void Window::set_clipboard(const std::string& text) {
    if (is_headless())
        headless_clipboard_ = text;
    else
        Keyboard::set_clipboard(text);
}

void Window::set_text_area(std::optional<Rect> field, Vec2 caret) {
    if (text_area_ && !field) composition_ = {};
    text_area_ = field;
    text_caret_ = caret;
}

void Window::set_composition(Composition composition) {
    if (composition.caret > composition.text.size())
        throw Error(fmt::format("a composition's caret is at byte {}, past its {} bytes", composition.caret,
                                composition.text.size()));
    composition_ = std::move(composition);
}

void Window::update_text_input(const Input& input) {
    if (!input.is_text_wanted()) composition_ = {};
    set_text_input(input.is_text_wanted());
    std::optional<Rect> area;
    if (text_area_) {
        // Within the window, which also leaves no number that an int cannot hold.
        const auto in_window = [&](Vec2 position) {
            const Vec2 place = off_canvas(position);
            return any(isnan(place)) ? Vec2() : glm::clamp(place, Vec2(), Vec2(size()));
        };
        const Vec2 end = in_window(text_area_->position + text_area_->size);
        const Vec2 begin = glm::min(glm::max(in_window(text_caret_), in_window(text_area_->position)), end);
        area = Rect{begin, end - begin};
    }
    native_->keyboard().set_text_area(area, *this);
}

bool Window::poll(Input& input) {
    bool stays_open = true;
    if (text_area_) input.request_text();
    if (!is_headless()) {
        const NativeWindow::News news = native_->update();
        if (news.is_context_restored) note_context_restored();
        if (news.is_context_lost) note_context_lost();
        options_.fullscreen = news.is_fullscreen;
        update_text_input(input);
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            follow_composition(event, composition_);
            if (event.type == SDL_QUIT)
                stays_open = false;
            else if (const std::optional<DeviceEvent> translated = translate(event))
                input.inject(on_canvas(*translated));
            else if (const std::optional<DeviceEvent> touch =
                         native_->touch_screens().translate(event, size()))
                input.inject(on_canvas(*touch));
        }
        native_->keyboard().update(composition_);
        SDL_GetWindowSize(native_->sdl(), &options_.size.x, &options_.size.y);
    }
    if (std::exchange(reported_size_, size()) != size()) input.inject(WindowResizeEvent{size()});
    return stays_open;
}

void Window::make_current() {
    if (!native_) native_ = std::make_unique<NativeWindow>(options_);
    native_->make_current();
}

const GlFunctions& Window::gl() const {
    if (!native_) throw Error("this headless window has no OpenGL context yet: call make_current first");
    return native_->gl();
}

void Window::note_context_restored() {
    is_context_lost_ = false;
    ++context_generation_;
}

void Window::replace_context() {
    if (native_) native_->replace_context();
    note_context_restored();
    set_vsync(options_.vsync);
}

void Window::swap_buffers() {
    if (!is_headless()) native_->swap_buffers();
}

} // namespace keel
