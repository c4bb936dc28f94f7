// Emscripten's standard library has no from_chars for floating point. fast_float is what GCC's is made of.
#pragma once

#include <charconv>

#ifdef __EMSCRIPTEN__
#include <fast_float/fast_float.h>
#endif

namespace keel::detail {

#ifdef __EMSCRIPTEN__
using fast_float::from_chars;
#else
using std::from_chars;
#endif

} // namespace keel::detail
