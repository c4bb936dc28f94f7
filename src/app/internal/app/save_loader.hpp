#pragma once

#include <functional>
#include <string_view>

namespace keel::detail {

/// A resource through which a replay loads the saved games that it carries. It throws if one cannot be
/// loaded.
struct SaveLoader {
    std::function<void(std::string_view file)> load;
};

} // namespace keel::detail
