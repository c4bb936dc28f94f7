// GCC 12's std::filesystem::path gives its string as UTF-8, but reads one through mbrtowc, which in Windows'
// old C runtime knows no UTF-8. The linker sends every call here instead.
#include <windows.h>

#include <cstddef>
#include <cwchar>
#include <utility>

namespace {

constexpr bool continues(char byte) {
    return (byte & 0xC0) == 0x80;
}

/// Zero if `text` does not start with a whole character of several bytes.
std::size_t length_of_sequence(const char* text, std::size_t size) {
    const auto lead = static_cast<unsigned char>(*text);
    const std::size_t length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (length > size) return 0;
    for (std::size_t i = 1; i < length; ++i) {
        if (!continues(text[i])) return 0;
    }
    return length;
}

} // namespace

/// A byte that is not UTF-8 is taken for Windows-1252, so that, as on Linux, no string fails to be a path.
// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap gives the name.
extern "C" std::size_t __wrap_mbrtowc(wchar_t* out, const char* text, std::size_t size,
                                      std::mbstate_t* state) {
    static thread_local std::mbstate_t own_state{};
    if (!state) state = &own_state;
    if (!text) return static_cast<std::size_t>(*state = 0);
    if (size == 0) return static_cast<std::size_t>(-2);
    const auto give = [out](unsigned unit, std::size_t bytes) {
        if (out) *out = static_cast<wchar_t>(unit);
        return unit == 0 ? 0 : bytes;
    };
    // The second half of a surrogate pair stands for the last of four bytes.
    if (const std::mbstate_t low = std::exchange(*state, 0)) return give(static_cast<unsigned>(low), 1);

    const std::size_t length = length_of_sequence(text, size);
    if (length == 0) {
        wchar_t unit = 0;
        MultiByteToWideChar(1252, 0, text, 1, &unit, 1);
        return give(unit, 1);
    }
    unsigned point = static_cast<unsigned char>(*text) & 0x7FU >> length;
    for (std::size_t i = 1; i < length; ++i) point = point << 6 | (text[i] & 0x3FU);
    if (point < 0x10000) return give(point, length);
    *state = static_cast<std::mbstate_t>(0xDC00 | (point & 0x3FF));
    return give(0xD800 | (point - 0x10000) >> 10, length - 1);
}
