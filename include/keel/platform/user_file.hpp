// What a game keeps from one run to the next. It differs from user to user, so the simulation must not read
// it: a render system does, and injects an event.
#pragma once

#include <keel/assets/json.hpp>
#include <keel/assets/read_only_user_files.hpp>
#include <keel/ecs/side.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace keel {

class World;

namespace json {
class Renames;
}
namespace detail {
class SavedFile;
}

/// A file in the UserSettings folder. Its troubles are logged, since a game can be played without it. With no
/// folder, or an empty name, nothing is read or written.
class UserFile {
public:
    using Reader = std::function<void(const std::filesystem::path&)>;

    UserFile(const World& world, const std::filesystem::path& name);

    /// Calls `reader` if the file exists. If that throws, the next save sets the file aside rather than lose
    /// it: as NAME.old, or NAME.old2 and so on if that is taken.
    void read(const Reader& reader);
    /// For a reader that could use only part of the file: the next save sets a copy aside.
    void note_unread_part() { fitness_ = Fitness::Partly; }

    /// The file is left either wholly old or wholly new. What another copy of the game has saved since this
    /// one last looked is kept as NAME.other.
    void write(std::string_view bytes);
    /// Reads the file again and writes what `compose` then returns, while other copies of the game wait: for
    /// adding to their changes. False if it failed.
    bool update(const Reader& reader, const std::function<std::string()>& compose);

private:
    friend class detail::SavedFile;

    enum class Fitness { Whole, Partly, Unusable };

    bool save(const std::function<std::string()>& compose);
    void keep_as_other() const;
    void set_aside() const;

    std::optional<std::filesystem::path> path_;
    Fitness fitness_ = Fitness::Whole;
    /// A hash of the contents, as of the last read or write.
    std::optional<std::uint64_t> last_seen_;
};

namespace detail {

/// All of `Saved` that needs no template.
class SavedFile {
public:
    SavedFile(const World& world, const std::filesystem::path& name, const Schema& schema);

    void load(void* value);
    /// Makes in the file the changes from `stored` to `value`. `scratch` starts as a copy of `stored`.
    bool save(const void* stored, const void* value, void* scratch);

private:
    UserFile file_;
    std::string name_;
    const Schema* schema_;
    std::shared_ptr<const json::Renames> renames_;
    bool has_saved_ = false;
};

} // namespace detail

/// A value that outlasts the run, as JSON in a UserFile: a best score, say, or a saved game. Like a scene, it
/// follows `rename_field` and `rename_type`, and keeps fields that it does not know.
template <Reflected T>
class Saved {
public:
    /// `defaults` serves for all that the file lacks, and for any value in it that no longer fits.
    Saved(const World& world, const std::filesystem::path& name, T defaults = {})
        : file_(world, name, schema_of<T>()), value_(std::move(defaults)), stored_(value_) {
        file_.load(&value_);
        stored_ = value_;
    }

    friend constexpr Side keel_side(Tag<Saved>) { return Side::Private; }

    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

    /// Writes the file at once. What another copy of the game changed there stays, unless this changes it
    /// too.
    void set(T value) {
        T scratch = stored_;
        if (file_.save(&stored_, &value, &scratch)) stored_ = value;
        value_ = std::move(value);
    }

private:
    detail::SavedFile file_;
    T value_;
    /// The value as of the last save that succeeded.
    T stored_;
};

} // namespace keel
