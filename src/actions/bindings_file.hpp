#pragma once

#include <keel/actions/bindings.hpp>

#include <filesystem>

namespace keel::actions {

/// The players' changes, on disk. Its troubles are logged, since a game can be played without it.
class BindingsFile {
public:
    explicit BindingsFile(std::filesystem::path path) : path_(std::move(path)) {}

    /// By player. Nothing if the file is missing or cannot be used.
    std::vector<Bindings> load();
    void save(const std::vector<Bindings>& changes);

private:
    std::filesystem::path path_;
    /// Then it is set aside before the first save, rather than overwritten.
    bool is_unusable_ = false;
};

} // namespace keel::actions
