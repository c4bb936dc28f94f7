#pragma once

#include "assets/asset_name.hpp"

#include <keel/assets/assets.hpp>

namespace keel::detail {

/// Asks for an asset. A name that was read from JSON comes with only the name of its type.
struct AssetRequest {
    AssetName name{};
    std::string_view type_name{};
    const AssetType* type = nullptr;
};

/// One run of one loader. It shares nothing with the registry, so any thread can run it.
struct LoadTask {
    struct Part {
        const AssetType* type = nullptr;
        AssetName name{};
        BoxedValue value{nullptr, nullptr};
    };

    AssetName name{};
    AssetLoader loader{};
    std::filesystem::path path{};
    /// Every file that could change the result: those read, and those looked for in vain.
    std::vector<std::filesystem::path> files{};

    std::string contents{};
    BoxedValue value{nullptr, nullptr};
    std::vector<Part> parts{};
    std::vector<AssetRequest> requests{};
    /// Empty on success.
    std::string error{};

    /// Does nothing if there is an error already.
    void run();
    void fail(std::string_view cause);
};

} // namespace keel::detail
