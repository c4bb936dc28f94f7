#pragma once

#include <string_view>

namespace keel::text {

/// The contents of the built-in font's TrueType file.
std::string_view built_in_font_file();

} // namespace keel::text
