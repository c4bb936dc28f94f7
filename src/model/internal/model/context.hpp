#pragma once

#include <keel/core/error.hpp>

#include <fmt/core.h>

namespace keel::model {

/// Runs `action`, and begins any error with what it was working on, such as "mesh 3".
template <class Which, class Action>
auto within(std::string_view kind, const Which& which, Action action) {
    try {
        return action();
    } catch (const Error& error) {
        throw Error(fmt::format("{} {}: {}", kind, which, error.what()));
    }
}

} // namespace keel::model
