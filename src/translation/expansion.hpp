// Turns phrases into the text that is shown.
#pragma once

#include "messages.hpp"

#include <span>

namespace keel::translation {

struct ExpansionOptions {
    /// Searched in order, before the source text.
    std::span<const Messages* const> catalogs{};
    bool is_markup = false;
    /// Whether an argument that runs against its sentence's direction gets Unicode's isolates around it.
    bool isolates = false;
};

/// Replaces what `out` holds. It takes any bytes, since text can come from a file or another player.
void expand(std::string_view text, const ExpansionOptions& options, std::string& out);

} // namespace keel::translation
