#pragma once

#include <string_view>

// Outside `keel`, or GCC would leave that off the names of the engine's types, and a game's own Texture would
// be taken for keel::Texture.
namespace keel_detail {

template <class T>
constexpr auto spelling() {
#ifdef _MSC_VER
    constexpr std::string_view signature = __FUNCSIG__;
    constexpr std::size_t first = signature.find("spelling<") + 9;
    return signature.substr(first, signature.rfind('>') - first);
#else
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    constexpr std::size_t first = signature.find("T = ") + 4;
    return signature.substr(first, signature.rfind(']') - first);
#endif
}

} // namespace keel_detail

namespace keel {

/// The compiler's spelling of `T`, for messages. Files and hashes use the name given to KEEL_REFLECT.
template <class T>
constexpr std::string_view type_name() {
    return keel_detail::spelling<T>();
}

} // namespace keel
