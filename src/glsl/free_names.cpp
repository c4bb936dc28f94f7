#include "free_names.hpp"

#include <algorithm>
#include <array>

namespace keel::glsl {
namespace {

constexpr std::string_view PREFIX = "keel_own_";
constexpr std::string_view LETTERS_OF_WORDS =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// glslang declares these even while their extensions are off, and then takes no function of the same name
/// with another result. Drivers do, as they do for the `noise` functions, whose own give only zero.
constexpr auto TAKEN_BY_GLSLANG = std::to_array<std::string_view>({"absoluteDifference",
                                                                   "addSaturate",
                                                                   "average",
                                                                   "averageRounded",
                                                                   "controlBarrier",
                                                                   "countLeadingZeros",
                                                                   "countTrailingZeros",
                                                                   "fma",
                                                                   "frexp",
                                                                   "imageLoad",
                                                                   "imageStore",
                                                                   "ldexp",
                                                                   "memoryBarrier",
                                                                   "multiply32x16",
                                                                   "noise1",
                                                                   "noise2",
                                                                   "noise3",
                                                                   "noise4",
                                                                   "packDouble2x32",
                                                                   "packHalf2x16",
                                                                   "packSnorm2x16",
                                                                   "packSnorm4x8",
                                                                   "packUnorm2x16",
                                                                   "packUnorm4x8",
                                                                   "shared",
                                                                   "subtractSaturate",
                                                                   "textureGather",
                                                                   "textureGatherOffset",
                                                                   "textureQueryLod",
                                                                   "unpackDouble2x32",
                                                                   "unpackHalf2x16",
                                                                   "unpackSnorm2x16",
                                                                   "unpackSnorm4x8",
                                                                   "unpackUnorm2x16",
                                                                   "unpackUnorm4x8"});

std::string free_name(std::string_view word) {
    // glslang reads the deprecated names, but makes no SPIR-V of them.
    if (word == "texture2D") return "texture";
    if (word == "texture2DLod") return "textureLod";
    if (word == "texture2DProj") return "textureProj";
    const bool is_taken = std::ranges::count(TAKEN_BY_GLSLANG, word) > 0 || word.starts_with("webgl_") ||
                          word.starts_with("_webgl_");
    return std::string(is_taken ? PREFIX : "").append(word);
}

} // namespace

std::string with_free_names(std::string_view source) {
    std::string result;
    while (!source.empty()) {
        const std::string_view word = source.substr(0, source.find_first_not_of(LETTERS_OF_WORDS));
        source.remove_prefix(word.size());
        const std::string_view gap = source.substr(0, source.find_first_of(LETTERS_OF_WORDS));
        source.remove_prefix(gap.size());
        result.append(free_name(word)).append(gap);
    }
    return result;
}

std::string with_own_names(std::string messages) {
    for (std::size_t at = messages.find(PREFIX); at != std::string::npos; at = messages.find(PREFIX, at))
        messages.erase(at, PREFIX.size());
    return messages;
}

} // namespace keel::glsl
