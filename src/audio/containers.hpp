// Finds the sound within a file, to which tag editors add things that the decoders do not expect.
#pragma once

#include <cstdint>
#include <string_view>

namespace keel::audio {

/// The file without the ID3 tags and padding before its sound, or whatever follows the end of an Ogg stream.
std::string_view without_tags(std::string_view file);

/// Whether it is several Ogg files, joined end to end.
bool is_chained_ogg(std::string_view file);

/// What the last page of an Ogg stream claims to add to its length: frames, or for Opus 48,000ths of a
/// second.
std::uint64_t last_ogg_page_length(std::string_view sound);

} // namespace keel::audio
