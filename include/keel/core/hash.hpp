// Hashes that are the same in every run and every build, unlike std::hash.
#pragma once

#include <cstdint>
#include <string_view>

namespace keel {

struct Schema;

/// FNV-1a.
constexpr std::uint64_t hash_text(std::string_view text) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char c : text) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3;
    return hash;
}

/// Order matters, and every bit of either input reaches every bit of the result (SplitMix64's finaliser).
constexpr std::uint64_t hash_combine(std::uint64_t hash, std::uint64_t value) {
    std::uint64_t x = (hash * 0x9e3779b97f4a7c15 + 0x632be59bd9b4e019) ^ value;
    x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
    x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
    return x ^ (x >> 31);
}

/// Adds the reflected fields of `value` to `hash`. Padding, addresses and bucket order play no part.
std::uint64_t hash_fields(std::uint64_t hash, const Schema& schema, const void* value);
/// The same without the floating-point fields, for telling whether two values stand for the same thing.
std::uint64_t hash_discrete_fields(std::uint64_t hash, const Schema& schema, const void* value);

} // namespace keel
