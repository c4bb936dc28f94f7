// A scene's entities, with those of the prefabs that it holds. Together they are its parts: first the file's
// own, in order, and then each prefab's.
#pragma once

#include "json/document.hpp"

#include <keel/scene/scene.hpp>

#include <unordered_map>

namespace keel {

struct detail::SceneFile {
    std::shared_ptr<const json::Document> document{};
    /// How another run finds it: as an asset, or by a relative path. One or both are empty.
    std::string asset{};
    std::string path{};

    /// Null for an empty Scene.
    static const std::shared_ptr<const SceneFile>& of(const Scene& scene) { return scene.file_; }
    /// Checks the syntax and the version.
    static std::shared_ptr<const json::Document> parse(std::string text, std::string source);
    static std::shared_ptr<const SceneFile> load(const World& world, const std::filesystem::path& path);
};

inline constexpr std::size_t NO_PART = std::numeric_limits<std::size_t>::max();
inline constexpr int FIRST_VERSION_WITH_PREFABS = 3;

class SceneTree {
public:
    static constexpr std::size_t MAX_DEPTH = 32;
    /// The most that prefabs may add to one scene.
    static constexpr std::size_t MAX_NESTED_PARTS = std::size_t{1} << 20;

    /// An entity with a "prefab".
    struct Nested {
        std::size_t part = 0;
        std::string asset{};
        std::shared_ptr<const SceneTree> tree{};
        /// The prefab's one part with no parent, which the entity then is. Otherwise it is the parent of them
        /// all.
        std::size_t root = NO_PART;
        /// For each of the prefab's parts, ours, or NO_PART if it is overridden with null.
        std::vector<std::size_t> places{};
    };

    /// Where a part gets its components from: first from a prefab, if it has one, and then from `components`.
    struct Source {
        const Nested* nested = nullptr;
        std::size_t inner = NO_PART;
        json::Value components{};
    };

    /// Loads the prefabs.
    static std::shared_ptr<const SceneTree> of(World& world, const detail::SceneFile& file);

    const std::shared_ptr<const json::Document>& document() const { return document_; }
    int version() const { return version_; }
    std::size_t size() const { return entities_.size() + inherited_.size(); }
    std::span<const Nested> nested() const { return nested_; }
    /// The file's own.
    std::span<const json::Value> entities() const { return entities_; }
    Source source_of(std::size_t part) const;

    // These give NO_PART for what the scene lacks.

    std::size_t find(std::int64_t id) const;
    /// Such as "5/2", for entity 2 of the prefab that entity 5 has.
    std::size_t find_path(std::string_view path) const;
    std::size_t find_referred(json::Value reference) const;
    std::size_t single_root() const;

    /// Each part's path. An entity with no id has "#" and its number among those.
    std::vector<std::string> keys() const;
    /// Whether no prefab in it has been reloaded since.
    bool is_current(const World& world) const;

private:
    class Builder;
    struct Inherited {
        std::size_t nested = 0;
        std::size_t inner = 0;
        json::Value overrides{};
    };

    const Nested* nested_at(std::size_t part) const;
    std::vector<std::size_t> parents() const;

    std::shared_ptr<const json::Document> document_;
    int version_ = 0;
    std::vector<json::Value> entities_;
    /// Only the ids that are not their entity's place in the file, counted from 1.
    std::unordered_map<std::int64_t, std::size_t> moved_ids_;
    std::vector<bool> has_id_in_place_;
    /// By ascending part.
    std::vector<Nested> nested_;
    std::vector<Inherited> inherited_;
    /// Every prefab in it, at any depth, by its name as an asset. Only the outermost tree has them.
    std::map<std::string, std::shared_ptr<const SceneTree>> prefabs_;
};

} // namespace keel
