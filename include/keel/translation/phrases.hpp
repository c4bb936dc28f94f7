// A phrase is a std::string that carries a source text and its arguments between Unicode noncharacters. It is
// translated only when it is shown. So it is the same on every machine, a tick may make and store it, and it
// can be joined to other text with +.
#pragma once

#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <variant>

namespace keel {

/// Phrases in arguments of phrases. An argument that would go deeper stays in the source language.
inline constexpr int MAX_PHRASE_DEPTH = 32;
inline constexpr std::size_t MAX_TEXT_ARGUMENTS = 16;

/// What stands for `{name}`: text, which may hold phrases itself, or a number. It only views its text.
struct TextArgument {
    TextArgument(std::string_view called, std::string_view text) : name(called), value(text) {}
    TextArgument(std::string_view called, float number) : name(called), value(number) {}
    TextArgument(std::string_view called, double number) : name(called), value(number) {}
    template <std::signed_integral Integer>
    TextArgument(std::string_view called, Integer number) : name(called), value(std::int64_t{number}) {}
    template <std::unsigned_integral Integer>
    TextArgument(std::string_view called, Integer number) : name(called), value(std::uint64_t{number}) {}
    /// These would be shown as numbers. Pass a string.
    TextArgument(std::string_view called, char) = delete;
    template <std::same_as<bool> Bool>
    TextArgument(std::string_view called, Bool) = delete;

    std::string_view name;
    std::variant<std::string_view, std::int64_t, std::uint64_t, float, double> value;
};

/// `tr("Hello, {name}", {{"name", name}})`. `{{` and `}}` are braces. Throws if the source names an argument
/// that is not given.
std::string tr(std::string_view source, std::initializer_list<TextArgument> arguments = {});
/// The context tells apart two meanings of one source text, and is never shown.
std::string tr_in(std::string_view context, std::string_view source,
                  std::initializer_list<TextArgument> arguments = {});
/// `{n}` is the count, unless an argument has that name.
std::string tr_plural(std::string_view singular, std::string_view plural, std::int64_t count,
                      std::initializer_list<TextArgument> arguments = {});
std::string tr_plural_in(std::string_view context, std::string_view singular, std::string_view plural,
                         std::int64_t count, std::initializer_list<TextArgument> arguments = {});

bool has_phrases(std::string_view text);

/// Untranslated, with the arguments filled in. Plain text comes back as it is.
std::string source_text(std::string_view text);
/// Replaces what `out` holds. In markup, each `[` in an argument's plain text is written as `[[`.
void source_text(std::string_view text, bool is_markup, std::string& out);

/// Without the characters that mark phrases: for text from a player.
std::string literal_text(std::string_view text);

} // namespace keel
