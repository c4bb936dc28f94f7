// What a game keeps from one run to the next. It differs from user to user, so the simulation must not read
// it: a render system does, and injects an event.
#pragma once

#include <keel/assets/json.hpp>
#include <keel/ecs/access.hpp>

#include <functional>
#include <optional>

namespace keel {

class World;

/// A resource that App adds for a replay: watching a game must not overwrite the user's own.
struct ReadOnlyUserFiles {};

/// A file in the UserSettings folder. Its troubles are logged, since a game can be played without it. With no
/// folder, or an empty name, nothing is read or written.
class UserFile {
public:
    UserFile(const World& world, const std::filesystem::path& name);

    /// Calls `reader` if the file exists. If that throws, the next `write` renames the file to NAME.old
    /// rather than lose it.
    void read(const std::function<void(const std::filesystem::path&)>& reader);
    /// The file is left either wholly old or wholly new.
    void write(std::string_view bytes);

private:
    std::optional<std::filesystem::path> path_;
    bool is_read_only_ = false;
    bool is_unusable_ = false;
};

/// A value that outlasts the run, as JSON in a UserFile: a best score, say, or a saved game.
template <Reflected T>
class Saved {
public:
    /// `defaults` serves for all that the file lacks.
    Saved(const World& world, const std::filesystem::path& name, T defaults = {})
        : file_(world, name), value_(std::move(defaults)) {
        file_.read([this](const std::filesystem::path& path) {
            T loaded = value_;
            detail::parse_json(read_whole_file(path), path.string(), schema_of<T>(), &loaded);
            value_ = std::move(loaded);
        });
    }

    static void keel_access(Access& access) { access.render_only(); }

    const T& operator*() const { return value_; }
    const T* operator->() const { return &value_; }

    /// Writes the file at once.
    void set(T value) {
        file_.write(to_json(value));
        value_ = std::move(value);
    }

private:
    UserFile file_;
    T value_;
};

} // namespace keel
