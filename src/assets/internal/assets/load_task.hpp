#pragma once

#include "assets/asset_name.hpp"

#include <keel/assets/assets.hpp>

#include <memory>
#include <set>

namespace keel::detail {

class FolderIndex;

/// Asks for an asset. A name that was read from JSON comes with only the name of its type.
struct AssetRequest {
    AssetName name{};
    std::string_view type_name{};
    const AssetType* type = nullptr;
};

/// One run of one loader. It shares only the folder index with the registry, so any thread can run it.
struct LoadTask {
    struct Part {
        const AssetType* type = nullptr;
        AssetName name{};
        BoxedValue value{nullptr, nullptr};
    };

    AssetName name{};
    AssetLoader loader{};
    std::vector<std::filesystem::path> folders{};
    std::shared_ptr<FolderIndex> index{};
    std::filesystem::path path{};
    /// Every file that could change the result: those read, and those looked for in vain.
    std::vector<std::filesystem::path> files{};

    std::string contents{};
    BoxedValue value{nullptr, nullptr};
    std::vector<Part> parts{};
    std::set<std::pair<std::string, const AssetType*>> part_labels{};
    std::vector<AssetRequest> requests{};
    std::vector<std::string> warnings{};
    /// Empty on success.
    std::string error{};

    /// Sets `path`, or else the error.
    void locate();
    /// Does nothing if there is an error already.
    void run();
    void fail(std::string_view cause);
};

/// Data names assets as code does, and only a file that is not there is looked for beside the data.
AssetName name_in_data(const LoadTask& task, NeighbourSearch& neighbours, std::string_view written);

} // namespace keel::detail
