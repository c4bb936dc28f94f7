#pragma once

#include "json/document.hpp"
#include "saves/save_file.hpp"

#include <filesystem>
#include <optional>

namespace keel::cli {

/// A save, read with no knowledge of its game.
class SavedGame {
public:
    /// Throws if it is damaged.
    explicit SavedGame(const std::filesystem::path& path);

    const saves::Header& header() const { return header_; }
    std::size_t entity_count() const { return entity_count_; }
    /// The header and the world, with each table's entities in place of its runs and columns.
    std::string as_json() const;

private:
    saves::Header header_;
    std::optional<json::Document> world_;
    std::size_t entity_count_ = 0;
};

} // namespace keel::cli
