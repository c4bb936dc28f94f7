#pragma once

#include "messages.hpp"

namespace keel::translation {

/// Reads the value of a header's Plural-Forms. Like `msgfmt --check`, it tries the counts up to 1000. Throws
/// an Error that says what is wrong.
PluralRule parse_plural_forms(std::string_view field);

} // namespace keel::translation
