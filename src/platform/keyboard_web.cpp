// A browser composes text, and a phone shows its keyboard, only for an editable element. So a hidden one has
// the focus while the game has a text area. SDL listens for key events on the page's window, and what the
// element receives is sent there as such events, which keeps it in order with the real keys.
#include "keyboard.hpp"

#include <emscripten/em_js.h>

EM_JS_DEPS(keel_keyboard, "$UTF8ToString");

// clang-format off
EM_JS(void, keel_open_keyboard, (), {
    const closing = new AbortController();
    const keyboard = Module.keelKeyboard = {
        closing, layout: new Map(), clipboard: "", composition: "", beforeCaret: "", isSending: false,
        listen(target, type, handle, capture = false) {
            // A browser's autofill sends key events that have no key.
            const isUsable = (event) => !type.startsWith("key") || event instanceof KeyboardEvent;
            target.addEventListener(type, (event) => { if (!keyboard.isSending && isUsable(event)) handle(event); },
                                    { capture, signal: closing.signal });
        },
        send(type, fields) {
            keyboard.isSending = true;
            dispatchEvent(new KeyboardEvent(type, fields));
            keyboard.isSending = false;
        },
    };

    // Only some browsers tell the layout, and not in every frame. Keys show the rest as they are pressed.
    const askLayout = () => navigator.keyboard?.getLayoutMap?.()
        .then((map) => map.forEach((key, code) => keyboard.layout.set(code, key)), () => {});
    askLayout();
    keyboard.listen(window, "focus", askLayout);
    keyboard.listen(window, "keydown", (event) => {
        const isPlain = !event.shiftKey && !event.altKey && !event.getModifierState("AltGraph") && !event.isComposing;
        if (isPlain && [...event.key].length === 1) keyboard.layout.set(event.code, event.key.toLowerCase());
    }, true);

    // macOS reports no release of a key that went down under Command.
    const underCommand = new Set();
    keyboard.listen(window, "keydown", (event) => {
        if (event.metaKey && !["Meta", "Shift", "Control", "Alt"].includes(event.key)) underCommand.add(event.code);
    }, true);
    keyboard.listen(window, "keyup", (event) => {
        if (event.key !== "Meta") return;
        for (const code of underCommand) keyboard.send("keyup", { code });
        underCommand.clear();
    });
});

// A page may read the clipboard only in a paste event, which follows the shortcut, and which SDL would prevent.
// So that key is kept from SDL until the text has come.
EM_JS(void, keel_watch_pastes, (), {
    const PATIENCE_MS = 250;
    const keyboard = Module.keelKeyboard;
    let waiting = null;
    let timer = 0;
    let isByKey = false;
    const release = () => {
        clearTimeout(timer);
        if (waiting) keyboard.send("keydown", { code: waiting });
        waiting = null;
    };
    keyboard.listen(window, "keydown", (event) => {
        release();
        const isV = event.key.toLowerCase() === "v" || event.keyCode === 86;
        isByKey = !event.altKey && (event.ctrlKey || event.metaKey ? isV : event.shiftKey && event.key === "Insert");
        if (!isByKey || event.isComposing) return;
        event.stopPropagation();
        waiting = event.code;
        timer = setTimeout(release, PATIENCE_MS);
    }, true);
    keyboard.listen(window, "keyup", release, true);
    keyboard.listen(window, "blur", () => { waiting = null; });
    keyboard.listen(window, "paste", (event) => {
        keyboard.clipboard = event.clipboardData.getData("text/plain");
        // With no shortcut for the game to act on, as from a phone's keyboard, it arrives as typed text.
        if (isByKey) event.preventDefault();
        isByKey = false;
        release();
    });
});

EM_JS(void, keel_add_text_element, (), {
    // A phone's Backspace shows only as a deletion, so there must always be something to delete.
    const FILLER = String.fromCharCode(0x200b);
    const NEWLINE = String.fromCharCode(10);
    const keyboard = Module.keelKeyboard;
    const canvas = Module["canvas"];
    const element = keyboard.element = document.createElement("textarea");
    for (const name of ["autocapitalize", "autocomplete", "autocorrect", "wrap"]) element.setAttribute(name, "off");
    Object.assign(element, { spellcheck: false, tabIndex: -1, hidden: true, ariaLabel: document.title });
    // A phone zooms in on a smaller font.
    element.style.cssText = "position:fixed;opacity:0;pointer-events:none;resize:none;overflow:hidden;" +
        "border:0;padding:0;font-size:16px;-webkit-user-select:text;user-select:text";
    document.body.append(element);

    // The part of the value that the game has had. It stays, since input methods go back and correct it.
    let sent = "";
    let isComposing = false;
    const reset = () => {
        element.value = sent = FILLER;
        element.setSelectionRange(1, 1);
        isComposing = false;
        keyboard.composition = keyboard.beforeCaret = "";
    };
    const tap = (code) => {
        keyboard.send("keydown", { code });
        keyboard.send("keyup", { code });
    };
    const graphemes = (text) => Intl.Segmenter ? Array.from(new Intl.Segmenter().segment(text), (part) => part.segment) : [...text];
    // Browsers order the events of a composition differently. Going by the value, no text is sent twice.
    const sendChanges = () => {
        const value = element.value;
        if (!value.startsWith(sent)) {
            const kept = graphemes(sent);
            for (; !value.startsWith(sent); sent = kept.join("")) {
                kept.pop();
                tap("Backspace");
            }
        }
        const added = value.slice(sent.length);
        keyboard.composition = isComposing ? added : "";
        keyboard.beforeCaret = isComposing ? value.slice(sent.length, element.selectionEnd) : "";
        if (isComposing) return;
        for (const letter of added) keyboard.send("keypress", { charCode: letter === NEWLINE ? 32 : letter.codePointAt(0) });
        sent = value;
        if (!value.startsWith(FILLER)) reset();
    };
    const refocus = () => {
        element.blur();
        element.focus({ preventScroll: true });
    };

    keyboard.listen(element, "compositionstart", () => { isComposing = true; });
    keyboard.listen(element, "compositionend", () => {
        isComposing = false;
        if (!element.hidden) sendChanges();
    });
    keyboard.listen(element, "input", () => { if (!element.hidden) sendChanges(); });
    keyboard.listen(element, "beforeinput", (event) => {
        if (event.inputType.startsWith("history")) event.preventDefault();
        if (!["insertLineBreak", "insertParagraph"].includes(event.inputType)) return;
        event.preventDefault();
        tap("Enter");
        reset();
    });
    keyboard.listen(element, "keydown", (event) => {
        const BY_INPUT_METHOD = 229;
        if (event.isComposing || event.keyCode === BY_INPUT_METHOD || event.key === "Dead") return event.stopPropagation();
        const isCharacter = [...event.key].length === 1;
        // Windows may report AltGr as Control and Alt, and SDL prevents whatever comes with Control.
        if (isCharacter && event.ctrlKey && event.altKey) event.preventDefault = () => {};
        // After any other key, the game's caret may no longer be behind what was sent.
        else if (!isCharacter || event.ctrlKey || event.metaKey || element.selectionStart !== sent.length) reset();
        // A phone's keys have no position, which is all that SDL goes by.
        if (!["Enter", "Backspace"].includes(event.key) || !["", "Unidentified"].includes(event.code)) return;
        event.preventDefault();
        tap(event.key);
    });
    keyboard.listen(element, "keypress", (event) => {
        // Or SDL would make text of it too.
        event.stopPropagation();
        if (event.key === "Enter") event.preventDefault();
    });
    keyboard.listen(canvas, "focus", () => { if (!element.hidden) element.focus({ preventScroll: true }); });
    keyboard.listen(canvas, "pointerdown", () => {
        // Losing the focus finishes the text, before the click can take the game's field away.
        if (isComposing) refocus();
        reset();
    });
    // Some phones show their keyboard only from within a gesture.
    keyboard.listen(canvas, "touchend", (event) => {
        const { clientY } = event.changedTouches[0];
        const { top, bottom } = element.getBoundingClientRect();
        if (!element.hidden && clientY >= top && clientY <= bottom) refocus();
    });

    keyboard.showElement = (isShown) => {
        if (element.hidden !== isShown) return;
        const hadFocus = [element, canvas, document.body].includes(document.activeElement);
        element.hidden = !isShown;
        if (hadFocus) (isShown ? element : canvas).focus({ preventScroll: true });
        reset();
    };
});

EM_JS(void, keel_close_keyboard, (), {
    const keyboard = Module.keelKeyboard;
    keyboard.showElement(false);
    keyboard.closing.abort();
    keyboard.element.remove();
});

// In shares of the canvas.
EM_JS(void, keel_place_text_element, (double x, double y, double width, double height), {
    const keyboard = Module.keelKeyboard;
    const canvas = Module["canvas"].getBoundingClientRect();
    Object.assign(keyboard.element.style, {
        left: canvas.left + x * canvas.width + "px", top: canvas.top + y * canvas.height + "px",
        width: Math.max(width * canvas.width, 1) + "px", height: Math.max(height * canvas.height, 1) + "px",
    });
    keyboard.showElement(true);
});

EM_JS(void, keel_hide_text_element, (), { Module.keelKeyboard.showElement(false); });

EM_JS(int, keel_character_of, (int usage), {
    const FROM_45 = "Minus Equal BracketLeft BracketRight Backslash Backslash Semicolon Quote Backquote Comma Period Slash";
    const code = usage < 30 ? "Key" + String.fromCharCode(61 + usage)
        : usage === 100 ? "IntlBackslash" : FROM_45.split(" ")[usage - 45];
    return Module.keelKeyboard.layout.get(code)?.codePointAt(0) ?? 0;
});

// Gives the size in UTF-8 of one of the keyboard's strings, and copies it unless `bytes` is null.
EM_JS(size_t, keel_read_keyboard, (const char* name, char* bytes), {
    const text = new TextEncoder().encode(Module.keelKeyboard[UTF8ToString(name)]);
    if (bytes) HEAPU8.set(text, bytes);
    return text.length;
});

EM_JS(void, keel_copy, (const char* bytes), {
    const text = Module.keelKeyboard.clipboard = UTF8ToString(bytes);
    // The old way works in frames and on sites where the new one is refused.
    let isCopied = false;
    const copy = (event) => {
        event.clipboardData.setData("text/plain", text);
        event.preventDefault();
        isCopied = true;
    };
    addEventListener("copy", copy);
    document.execCommand("copy");
    removeEventListener("copy", copy);
    if (!isCopied) navigator.clipboard?.writeText(text).catch(console.warn);
});
// clang-format on

namespace keel {
namespace {

std::string read_keyboard(const char* name) {
    std::string text(keel_read_keyboard(name, nullptr), ' ');
    keel_read_keyboard(name, text.data());
    return text;
}

} // namespace

Keyboard::Keyboard() {
    keel_open_keyboard();
    keel_watch_pastes();
    keel_add_text_element();
}

Keyboard::~Keyboard() {
    keel_close_keyboard();
}

char32_t Keyboard::character_of(Key key) {
    return static_cast<char32_t>(keel_character_of(static_cast<int>(key)));
}

/// Every frame, since the canvas may have moved on the page.
void Keyboard::set_text_area(const std::optional<Rect>& area, const Window& window) {
    const bool was_shown = std::exchange(area_, area).has_value();
    if (area) {
        const Vec2 window_size = glm::max(window.size(), 1);
        const Vec2 corner = area->position / window_size;
        const Vec2 size = area->size / window_size;
        keel_place_text_element(corner.x, corner.y, size.x, size.y);
    } else if (was_shown) {
        keel_hide_text_element();
    }
}

void Keyboard::update(Composition& composition) const {
    if (area_) composition = {read_keyboard("composition"), keel_read_keyboard("beforeCaret", nullptr)};
}

std::string Keyboard::clipboard() {
    return read_keyboard("clipboard");
}

void Keyboard::set_clipboard(const std::string& text) {
    keel_copy(text.c_str());
}

} // namespace keel
