#pragma once

#include <keel/core/math.hpp>
#include <keel/ecs/access.hpp>
#include <keel/input/input_events.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace keel {

class Input;
class NativeWindow;
struct GlFunctions;

/// A fixed size for the game's screen, scaled to fit the window between black bars.
struct VirtualResolution {
    /// Zero for none: the screen is then the whole window.
    IVec2 size{};
    /// Draws at exactly this size, and enlarges by whole numbers only.
    bool pixel_perfect = false;
};

struct WindowOptions {
    std::string title = "Keel";
    /// In logical pixels.
    IVec2 size{800, 600};
    bool vsync = true;
    bool resizable = true;
    bool fullscreen = false;
    /// Nothing is shown, and OpenGL starts offscreen only if something draws.
    bool headless = false;
    /// Framebuffer pixels for each logical one, when headless. A real window has its display's.
    float headless_pixel_density = 1;
};

enum class CursorMode {
    Visible,
    Hidden,
    /// Hidden and held in the window, for mouse look: only `mouse_delta` changes.
    Captured,
};

/// An input method's unfinished text. It is only for showing: the finished text comes as a TextEvent.
struct Composition {
    std::string text{};
    /// In bytes.
    std::size_t caret = 0;

    bool operator==(const Composition&) const = default;
};

/// A resource: the game's window and its OpenGL context. Every call also works when headless. The
/// simulation reads the size from InputState, where it arrives at a definite tick.
class Window {
public:
    explicit Window(WindowOptions options);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    static void keel_access(Access& access) { access.run_alone(); }

    /// In logical pixels.
    IVec2 size() const { return options_.size; }
    /// Of its top-left corner on the desktop. Zero when headless.
    IVec2 position() const;
    /// The framebuffer's size, which is larger on a high-DPI display.
    IVec2 pixel_size() const;
    /// What screen coordinates span, the mouse's included: the virtual resolution, or else `size`.
    IVec2 canvas_size() const;
    /// Where the canvas is shown, in framebuffer pixels from the top-left corner.
    Rect canvas_area() const;
    const VirtualResolution& virtual_resolution() const { return virtual_resolution_; }
    /// False while it is minimised or has no area.
    bool is_visible() const;
    /// Whether renderers draw: it is visible, it has its context, and drawing has not been turned off.
    bool is_drawn() const { return is_drawing_ && !is_context_lost_ && is_visible(); }
    bool is_headless() const { return options_.headless; }
    bool is_fullscreen() const { return options_.fullscreen; }
    bool has_vsync() const { return options_.vsync; }
    /// In hertz; zero if the display does not say.
    int refresh_rate() const;
    /// Whether a menu can offer sizes for it. On the web the page has the say.
    bool can_resize() const;
    /// Of the desktop on the window's display, in logical pixels. Zero if unknown, as when headless.
    IVec2 display_size() const;

    void set_size(IVec2 size);
    /// Wayland and browsers ignore it.
    void set_position(IVec2 position);
    void set_virtual_resolution(const VirtualResolution& resolution);
    void set_title(const std::string& title);
    /// Covers the desktop without changing its resolution.
    void set_fullscreen(bool fullscreen);
    void set_vsync(bool vsync);
    /// Off, it spares a test the picture. Render systems still run, and the simulation sees no difference.
    void set_drawing(bool is_drawing) { is_drawing_ = is_drawing; }
    void set_cursor(CursorMode mode);
    /// For tools: while this is on, the cursor is visible and free whatever mode the game has set.
    void lend_cursor(bool is_lent);
    bool is_cursor_captured() const { return cursor_ == CursorMode::Captured && !is_cursor_lent_; }

    /// The key that has a letter from 'a' to 'z' on the user's layout: for shortcuts such as Ctrl+Z. It is
    /// the US key on a layout without that letter, and when headless.
    Key key_of_letter(char letter) const;
    /// What the user's layout has on the key: "Z" for Key::W in France. A key that types no character, and
    /// any key when headless, has its English name, such as "Left Shift".
    std::string key_name(Key key) const;
    /// The system's, as UTF-8. A headless window has one of its own.
    std::string clipboard() const;
    void set_clipboard(const std::string& text);

    /// The text field that has the focus, or none, and the top of its caret, both on the canvas. Meanwhile
    /// the window takes text, an input method puts its candidates there, and a phone shows its keyboard.
    void set_text_area(std::optional<Rect> field, Vec2 caret = {});
    const std::optional<Rect>& text_area() const { return text_area_; }
    /// Empty unless the user is in the middle of composing.
    const Composition& composition() const { return composition_; }
    /// For tests.
    void set_composition(Composition composition);

    /// Moves what the devices have reported into `input`. False if the user asked to close the window.
    bool poll(Input& input);
    /// Makes its OpenGL context the current one, creating it if need be.
    void make_current();
    void swap_buffers();
    /// For the engine: the functions of its context, once `make_current` has created that.
    const GlFunctions& gl() const;
    /// Whether the context is OpenGL ES 3.0 and not OpenGL 3.3: on the web, and under KEEL_GLES=1.
    bool is_gles() const { return is_gles_; }

    /// Rises whenever the context is replaced, which ends every OpenGL object made before.
    std::uint64_t context_generation() const { return context_generation_; }
    /// A browser may take the context away. Until it is back nothing is drawn, and the game goes on.
    bool is_context_lost() const { return is_context_lost_; }
    /// These two are for whatever hears of it from the system.
    void note_context_lost() { is_context_lost_ = true; }
    void note_context_restored();
    /// For tests, between frames: destroys the context and makes another, which also ends a loss.
    void replace_context();

private:
    DeviceEvent on_canvas(DeviceEvent event) const;
    /// From the canvas to the window's logical pixels.
    Vec2 off_canvas(Vec2 position) const;
    void update_text_input(const Input& input);

    WindowOptions options_;
    VirtualResolution virtual_resolution_;
    IVec2 reported_size_;
    CursorMode cursor_ = CursorMode::Visible;
    bool is_cursor_lent_ = false;
    /// Where the cursor was when it was captured, and so where it comes back.
    IVec2 captured_at_{};
    bool is_drawing_ = true;
    bool is_gles_ = false;
    bool is_context_lost_ = false;
    std::uint64_t context_generation_ = 0;
    std::string headless_clipboard_;
    std::optional<Rect> text_area_;
    Vec2 text_caret_{};
    Composition composition_;
    /// Null while a headless window has drawn nothing.
    std::unique_ptr<NativeWindow> native_;
};

} // namespace keel
