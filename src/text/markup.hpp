#pragma once

#include "layout.hpp"

#include <map>

namespace keel::text {

/// What [font=NAME] and [icon=NAME] can name.
struct MarkupNames {
    std::map<std::string, Handle<Font>, std::less<>> fonts{};
    std::map<std::string, Icon, std::less<>> icons{};
};

/// Gives `layout` its text and spans, whose faces and aspects are left to be found. A bad tag stays in the
/// text. Returns what is wrong with the first such, or nothing.
std::string parse_markup(std::string_view markup, const MarkupNames& names, Layout& layout);

} // namespace keel::text
