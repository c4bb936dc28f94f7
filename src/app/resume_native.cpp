#include "app/resume.hpp"
#include "json/writer.hpp"
#include "lines.hpp"
#include "local_changes.hpp"
#include "scene/saved_world.hpp"

#include <keel/app/app.hpp>
#include <keel/assets/files.hpp>
#include <keel/assets/json.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <cstdlib>
#include <fstream>

namespace keel::resume {
namespace {

namespace fs = std::filesystem;

constexpr Key AFRESH_KEY = Key::F8;
/// An error this soon is put down to the world that was carried over.
constexpr std::uint64_t TICKS_ON_TRIAL = 60;
constexpr std::chrono::milliseconds LOOK_INTERVAL{5};

/// The first line of the state. The world follows, if it has one.
struct Handover {
    IVec2 position{};
    IVec2 size{};
    /// What the old program asked for. If the new one asks for another size, it gets that.
    IVec2 first_size{};
    bool is_fullscreen = false;
    bool is_paused = false;
    std::map<std::string, std::string> keepsakes{};
    LocalChanges::Changes local_changes{};
    /// Why it has no world, unless the user wanted none.
    std::string obstacle{};
};
KEEL_REFLECT(Handover, position, size, first_size, is_fullscreen, is_paused, keepsakes, local_changes,
             obstacle)

/// A resource.
class Resumer {
public:
    Resumer(App& app, fs::path folder, std::function<void()> quit)
        : app_(app), folder_(std::move(folder)), quit_(std::move(quit)) {
        read_state();
        app.on_frame_begin([this] { begin_frame(); });
        app.on_frame_end([this] { end_frame(); });
        app.on_error([this](const Error& error) { return take_error(error); });
        app.input().add_filter(
            [this](const DeviceEvent& event, const InputState&) { return take_key(event); },
            {.reads_text = false});
    }

private:
    void read_state() {
        if (!fs::exists(folder_ / STATE)) return;
        const std::string state = read_whole_file(folder_ / STATE);
        std::string_view rest = state;
        old_ = parse_json<Handover>(std::string(take_line(rest)), "the old game's state");
        old_world_ = rest;
        Window& window = app_.window();
        if (old_->is_fullscreen) window.set_fullscreen(true);
        if (window.is_fullscreen() || window.is_headless()) return;
        if (old_->first_size == first_size_ && old_->size != window.size()) window.set_size(old_->size);
        window.set_position(old_->position);
    }

    /// Why this run cannot take part, or nothing.
    std::string_view obstacle_in_run() const {
        const AppConfig& config = app_.config();
        if (!config.record.empty() || !config.replay.empty()) return "a recording begins at the first tick";
        const bool is_online = app_.pace().is_online || config.online.host || !config.online.join.empty();
        return is_online ? "it was online" : "";
    }

    void begin_frame() {
        if (local_changes_) return;
        local_changes_.emplace(app_.world());
        try {
            start_ = GameStart::of(app_, LoadKind::Resume);
        } catch (const Error& error) {
            start_obstacle_ = error.what();
        }
        // After the other hooks of this frame, which may want to see the world as the set-up left it.
        app_.on_frame_begin([this] { resume(); });
    }

    void resume() {
        if (std::exchange(is_listening_, true)) return;
        std::string obstacle = !start_ ? start_obstacle_ : old_ ? old_->obstacle : "";
        try {
            if (start_ && !old_world_.empty()) load_world();
        } catch (const std::exception& error) {
            obstacle = error.what();
        }
        if (old_ && !obstacle.empty())
            log_warning(
                fmt::format("starting afresh, since the world could not be carried over: {}", obstacle));
        for (const auto& [name, keepsake] : app_.world().ensure_resource<SaveHooks>().keepsakes)
            if (old_ && old_->keepsakes.contains(name))
                keepsake.load(old_->keepsakes.at(name), resumed_at_.has_value());
        fs::remove(folder_ / STATE);
        mark(LISTENING);
    }

    void load_world() {
        load_saved_world(app_, std::exchange(old_world_, {}), "the old world", {*start_});
        local_changes_->apply(app_, old_->local_changes);
        app_.pace().paused = old_->is_paused;
        resumed_at_ = app_.simulation().step();
        log_info(fmt::format("resumed at tick {}. F8 starts afresh", app_.world().tick_count()));
    }

    void end_frame() {
        const auto now = std::chrono::steady_clock::now();
        if (now < next_look_ || is_ending_) return;
        next_look_ = now + LOOK_INTERVAL;
        std::error_code absent;
        if (fs::remove(folder_ / ASKED, absent)) hand_over_world();
    }

    void hand_over_world() {
        std::string obstacle(obstacle_in_run());
        if (obstacle.empty() && !start_) obstacle = start_obstacle_;
        std::string world;
        try {
            std::vector<std::string> lost_events;
            if (obstacle.empty()) world = CapturedWorld(app_, start_).write(lost_events);
        } catch (const Error& error) {
            obstacle = error.what();
        }
        write_state(std::move(obstacle), world);
    }

    void write_state(std::string obstacle, std::string_view world) {
        const Window& window = app_.window();
        Handover handover{window.position(), window.size(), first_size_, window.is_fullscreen(),
                          app_.pace().paused};
        for (const auto& [name, keepsake] : app_.world().resource<SaveHooks>().keepsakes)
            handover.keepsakes[name] = keepsake.save();
        if (!world.empty()) handover.local_changes = local_changes_->find(app_);
        handover.obstacle = std::move(obstacle);
        json::Writer out;
        out.write(schema_of<Handover>(), &handover);
        // It is of no use after a power cut, so it does not wait for the disk.
        const fs::path draft = folder_ / "draft";
        if (std::ofstream(draft, std::ios::binary) << out.text() << '\n' << world << std::flush)
            fs::rename(draft, folder_ / STATE);
    }

    void mark(const char* name) const { std::ofstream(folder_ / name).flush(); }

    void start_afresh(std::string obstacle) {
        if (std::exchange(is_ending_, true)) return;
        write_state(std::move(obstacle), "");
        mark(AFRESH);
        quit_();
    }

    bool take_key(const DeviceEvent& event) {
        const auto* key = std::get_if<KeyEvent>(&event);
        if (!key || key->key != AFRESH_KEY || !local_changes_) return false;
        if (key->action == Action::Press) start_afresh("");
        return true;
    }

    bool take_error(const Error& error) {
        if (!resumed_at_ || app_.simulation().step() > *resumed_at_ + TICKS_ON_TRIAL) return false;
        start_afresh(fmt::format("the new code failed on it: {}", error.what()));
        return true;
    }

    App& app_;
    fs::path folder_;
    std::function<void()> quit_;
    IVec2 first_size_{app_.config().width, app_.config().height};
    std::optional<Handover> old_;
    std::string old_world_;

    /// From the first frame on.
    std::optional<LocalChanges> local_changes_;
    /// Null if no snapshot could be taken.
    std::shared_ptr<const GameStart> start_;
    std::string start_obstacle_;
    std::optional<std::uint64_t> resumed_at_;
    std::chrono::steady_clock::time_point next_look_;
    bool is_listening_ = false;
    bool is_ending_ = false;
};

} // namespace

void attach(App& app, std::function<void()> quit) {
    const char* folder = std::getenv(FOLDER_VARIABLE); // NOLINT(concurrency-mt-unsafe): no thread writes it.
    if (folder) app.world().ensure_resource<Resumer>(app, folder, std::move(quit));
}

} // namespace keel::resume
