// Language codes, and which of a game's languages suits a player.
#pragma once

#include <keel/translation/catalog.hpp>

#include <span>

namespace keel::translation {

/// As gettext writes it, so "pt-br" and "pt_BR.UTF-8" are "pt_BR". Empty if it is no language's code.
std::string normal_code(std::string_view code);

// These take normal codes.

/// The code itself, for a language that is not among the usual ones.
std::string native_name(std::string_view code);
bool is_written_right_to_left(std::string_view code);
/// How many parts `general` has, if `code` has them all, and otherwise zero: "pt" serves "pt_BR".
std::size_t specificity(std::string_view general, std::string_view code);
/// Null if none is of that language.
const Language* nearest_language(std::span<const Language> languages, std::string_view code);

} // namespace keel::translation
