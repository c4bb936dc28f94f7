#pragma once

#include "saves/save_file.hpp"

#include <keel/saves/save_games.hpp>

#include <map>

namespace keel::saves {

enum class Age { Last, Previous };

/// The files of all slots. One thread at a time may use it. With no path they are kept in memory, so that a
/// test can save and load.
class SaveFolder {
public:
    SaveFolder(std::optional<std::filesystem::path> path, int version)
        : path_(std::move(path)), version_(version) {}

    /// Nothing if there is no such file.
    std::optional<std::string> read(std::string_view slot, Age age) const;
    /// Whether it is there, whole and not too new.
    bool has_usable(std::string_view slot, Age age) const;
    /// The slot's file is wholly old or wholly new at every moment. The old one becomes the previous, or is
    /// set aside if it is of no use to this version.
    void write(std::string_view slot, std::string_view bytes);
    void remove(std::string_view slot);

    std::vector<SaveSlot> list() const;
    /// Gives `header` the slot whose turn it is, and its number.
    void choose_autosave(int count, Header& header) const;

private:
    std::optional<SaveProblem> problem_in(std::string_view bytes, bool is_whole) const;
    std::optional<Header> header_in(const std::string& name) const;
    void remove_drafts() const;

    std::vector<std::string> names() const;
    bool has_file(const std::string& name) const;
    std::optional<std::string> read_file(const std::string& name) const;
    /// The first MAX_HEAD_BYTES, or as many as can be read.
    std::string read_head(const std::string& name) const;
    void write_file(const std::string& name, std::string_view bytes);

    std::optional<std::filesystem::path> path_;
    int version_;
    std::map<std::string, std::string> in_memory_;
};

} // namespace keel::saves
