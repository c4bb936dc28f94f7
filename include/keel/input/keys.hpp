#pragma once

#include <keel/core/reflect.hpp>

#include <cstdint>

namespace keel {

/// A key by its position, named as on a US keyboard: W, A, S and D keep their shape on every layout. For what
/// a key types, see TextEvent. The numbers are USB HID usages.
// clang-format off
enum class Key : std::uint8_t {
    Unknown = 0, A = 4, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Digit1,
    Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Enter, Escape, Backspace, Tab,
    Space, Minus, Equals, LeftBracket, RightBracket, Backslash, Semicolon = 51, Apostrophe, Grave, Comma,
    Period, Slash, CapsLock, F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, PrintScreen, ScrollLock,
    Pause, Insert, Home, PageUp, Delete, End, PageDown, Right, Left, Down, Up, NumLock, KeypadDivide,
    KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5,
    Keypad6, Keypad7, Keypad8, Keypad9, Keypad0, KeypadPeriod, IntlBackslash, Menu, LeftControl = 224,
    LeftShift, LeftAlt, LeftSuper, RightControl, RightShift, RightAlt, RightSuper,
};
// clang-format on
KEEL_REFLECT_ENUM(keel::Key, Unknown, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X,
                  Y, Z, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, Enter,
                  Escape, Backspace, Tab, Space, Minus, Equals, LeftBracket, RightBracket, Backslash,
                  Semicolon, Apostrophe, Grave, Comma, Period, Slash, CapsLock, F1, F2, F3, F4, F5, F6, F7,
                  F8, F9, F10, F11, F12, PrintScreen, ScrollLock, Pause, Insert, Home, PageUp, Delete, End,
                  PageDown, Right, Left, Down, Up, NumLock, KeypadDivide, KeypadMultiply, KeypadMinus,
                  KeypadPlus, KeypadEnter, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7,
                  Keypad8, Keypad9, Keypad0, KeypadPeriod, IntlBackslash, Menu, LeftControl, LeftShift,
                  LeftAlt, LeftSuper, RightControl, RightShift, RightAlt, RightSuper)

enum class MouseButton : std::uint8_t { Left, Middle, Right, Back, Forward };
KEEL_REFLECT_ENUM(keel::MouseButton, Left, Middle, Right, Back, Forward)

inline constexpr std::size_t MOUSE_BUTTONS = 5;

/// A turn of the mouse wheel is a press and a release at once. Up is away from the user.
enum class MouseWheel : std::uint8_t { Up, Down };
KEEL_REFLECT_ENUM(keel::MouseWheel, Up, Down)

/// Repeat is the keyboard's own repetition of a held key, for menus and text fields.
enum class Action : std::uint8_t { Press, Release, Repeat };
KEEL_REFLECT_ENUM(keel::Action, Press, Release, Repeat)

} // namespace keel
