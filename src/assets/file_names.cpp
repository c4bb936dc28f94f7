#include "assets/file_names.hpp"

#include "assets/asset_name.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

namespace keel::detail {
namespace {

std::string map_unicode(const std::string& text, int options) {
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; })) return text;
    utf8proc_uint8_t* bytes = nullptr;
    const utf8proc_ssize_t size =
        utf8proc_map(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &bytes,
                     static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, void (*)(void*)> owner(bytes, std::free);
    return size < 0 ? text : std::string(bytes, bytes + size);
}

} // namespace

std::string composed(const std::string& text) {
    return map_unicode(text, UTF8PROC_STABLE | UTF8PROC_COMPOSE);
}

std::string folded(const std::string& name) {
    return map_unicode(to_lower_case(name), UTF8PROC_STABLE | UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD);
}

std::filesystem::path folded_path(const std::filesystem::path& path) {
    std::filesystem::path result;
    for (const std::filesystem::path& name : path) result /= folded(name.string());
    return result;
}

} // namespace keel::detail
