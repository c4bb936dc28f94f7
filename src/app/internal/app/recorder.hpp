#pragma once

#include "app/replay_file.hpp"

#include <keel/app/config.hpp>
#include <keel/ecs/world.hpp>

#include <set>

namespace keel {

/// A resource that writes what each tick is given, and the hash that it leads to.
class Recorder {
public:
    Recorder(const World& world, const AppConfig& config);
    Recorder(const Recorder&) = delete;
    Recorder& operator=(const Recorder&) = delete;
    ~Recorder();

    void begin_tick(const TickInput& input);
    /// Whether it wants the hash after the tick that comes this long after the last to have begun.
    bool wants_hash(std::uint64_t ticks_ahead = 0) const {
        return (ticks_ + ticks_ahead) % hash_interval_ == 0;
    }
    void end_tick(std::optional<std::uint64_t> hash) { last_hash_ = hash; }
    /// The next tick carries the file.
    void note_load(std::shared_ptr<const std::string> file) { loaded_saves_.push_back(std::move(file)); }
    void note_outside_change(std::string_view what);

private:
    std::uint64_t hash_interval_;
    ReplayWriter file_;
    std::uint64_t ticks_ = 0;
    std::optional<std::uint64_t> last_hash_;
    std::string outside_change_;
    std::vector<std::shared_ptr<const std::string>> loaded_saves_;
    std::set<std::string, std::less<>> warned_of_;
};

} // namespace keel
