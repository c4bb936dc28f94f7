#pragma once

#include <filesystem>
#include <functional>
#include <string_view>

namespace keel::detail {

using PieceSink = std::function<void(std::string_view piece)>;
using PieceProducer = std::function<void(const PieceSink& sink)>;

/// `write_file_atomically` for a file that need never be in memory as a whole. If `produce` throws, the old
/// file stays.
void write_in_pieces(const std::filesystem::path& path, const PieceProducer& produce);

} // namespace keel::detail
