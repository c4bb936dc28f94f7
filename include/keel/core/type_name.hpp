#pragma once

#include <string_view>

namespace keel {

/// The compiler's spelling of `T`, for messages. Files and hashes use the name given to KEEL_REFLECT.
template <class T>
constexpr auto type_name() {
#ifdef _MSC_VER
    constexpr std::string_view signature = __FUNCSIG__;
    constexpr std::size_t first = signature.find("type_name<") + 10;
    return signature.substr(first, signature.rfind('>') - first);
#else
    constexpr std::string_view signature = __PRETTY_FUNCTION__;
    constexpr std::size_t first = signature.find("T = ") + 4;
    return signature.substr(first, signature.rfind(']') - first);
#endif
}

} // namespace keel
