#pragma once

#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace keel::detail {

/// Finds files whatever their letter case and Unicode form, alike on every system. A folder is listed again
/// only when it has changed. Any thread may use it.
class FolderIndex {
public:
    /// `file`, which is absolute or from `folder`, as the disk spells it. The closest spelling wins, and two
    /// that are as close are an error. Adds the places where a change could mend a failure to `missed`.
    std::optional<std::filesystem::path> find(const std::filesystem::path& folder,
                                              const std::filesystem::path& file,
                                              std::vector<std::filesystem::path>& missed);

private:
    using Paths = std::vector<std::filesystem::path>;

    struct Listing {
        /// When the folder last changed. Absent if a later change could be given the same time.
        std::optional<std::filesystem::file_time_type> changed{};
        std::unordered_multimap<std::string, std::string> by_folded_name{};
    };

    Paths matches(const std::filesystem::path& folder, const std::filesystem::path& start,
                  std::span<const std::filesystem::path> rest, Paths& missed);
    std::vector<std::string> spellings(const std::filesystem::path& folder, const std::string& name);

    std::mutex mutex_;
    std::map<std::filesystem::path, Listing> listings_;
};

} // namespace keel::detail
