// A request waits for a moment when no system is running: a save for the end of its tick, and a load for the
// edge of a frame, which also comes during a pause.
#include "app/recorder.hpp"
#include "app/save_loader.hpp"
#include "ecs/scope_exit.hpp"
#include "ecs/ticks.hpp"
#include "thumbnail.hpp"
#include "write_queue.hpp"

#include <keel/assets/read_only_user_files.hpp>
#include <keel/core/log.hpp>

#include <fmt/core.h>

#include <mutex>
#include <thread>

namespace keel {
namespace saves {

/// Injected, so that ticks hear of it as input.
struct News {
    std::variant<GameSaved, SaveFailed> event{};

    static constexpr bool KEEL_IS_INTERNAL = true;
};
KEEL_REFLECT(keel::saves::News, event)

namespace {

constexpr int MOST_AUTOSAVES = 100;
/// Nobody watches a headless game, so it waits for a save of up to this many entities, and a test finds the
/// file.
constexpr std::size_t MOST_ENTITIES_TO_WAIT_FOR = 10'000;

struct Request {
    enum class Kind { Save, Autosave, Load, LoadPrevious };

    Kind kind = Kind::Save;
    std::string slot{};

    bool is_load() const { return kind == Kind::Load || kind == Kind::LoadPrevious; }
};

/// It names no path, since a recording that is passed on holds it.
std::string sentence_for(const SaveError& error, bool was_loading) {
    switch (error.problem) {
    case SaveProblem::Missing: return "Nothing is saved there.";
    case SaveProblem::Damaged: return "The save is damaged.";
    case SaveProblem::Newer: return fmt::format("The save is too new: {}.", error.what());
    case SaveProblem::Unfit:
        return was_loading ? "This game cannot load that save." : "The game could not be saved.";
    case SaveProblem::DiskFull: return "The game was not saved, since the disk is full.";
    case SaveProblem::NoAccess:
        return was_loading ? "The save could not be read." : "The save could not be written.";
    case SaveProblem::Online: break;
    }
    return "A save cannot be loaded during a match.";
}

SaveGameOptions checked(const SaveGameOptions& options) {
    if (options.autosaves < 1 || options.autosaves > MOST_AUTOSAVES)
        throw Error(fmt::format("SaveGameOptions::autosaves is from 1 to {}, not {}", MOST_AUTOSAVES,
                                options.autosaves));
    if (!(options.autosave_seconds >= 0))
        throw Error(fmt::format("SaveGameOptions::autosave_seconds is zero or more, not {}",
                                options.autosave_seconds));
    return options;
}

} // namespace
} // namespace saves

using saves::Age;
using saves::Request;
using saves::SaveError;

struct SaveGames::Parts {
    Parts(App& owner, const SaveGameOptions& given) : app(owner), options(saves::checked(given)) {}

    /// Found on first use, since a game may replace its UserSettings after the set-up call.
    saves::SaveFolder& folder() {
        if (!found_folder)
            found_folder.emplace(world.resource<UserSettings>().path_of(options.folder), options.version);
        return *found_folder;
    }
    saves::WriteQueue& writes() {
        if (!queue) queue.emplace(folder(), std::bind_front(&Parts::report_write, this));
        return *queue;
    }
    const std::shared_ptr<const GameStart>& start() {
        if (!game_start) game_start = GameStart::of(world, LoadKind::SavedGame);
        return game_start;
    }

    void ask(Request request) {
        const bool is_own_thread = std::this_thread::get_id() == own_thread;
        if (is_replay || world.is_repeating()) return;
        {
            const std::scoped_lock lock(mutex);
            requests.push_back(std::move(request));
        }
        if (is_own_thread && !world.is_simulating() && !world.is_rendering() &&
            detail::storage_of(world).iterations == 0)
            serve(false);
    }

    std::optional<Request> take_request(bool may_load) {
        const std::scoped_lock lock(mutex);
        if (requests.empty() || (requests.front().is_load() && !may_load)) return std::nullopt;
        Request first = std::move(requests.front());
        requests.pop_front();
        return first;
    }

    void serve(bool may_load) {
        if (std::exchange(is_serving, true)) return;
        const detail::ScopeExit end([this] { is_serving = false; });
        // Only those that are here now, since a migration may ask for another load.
        for (std::size_t left = count_requests(); left > 0; --left) {
            const std::optional<Request> request = take_request(may_load);
            if (!request) return;
            try {
                request->is_load() ? load(*request) : capture(*request);
            } catch (const SaveError& error) {
                report_failure(*request, error);
            } catch (const std::exception& error) {
                report_failure(*request, {SaveProblem::Unfit, error.what()});
            }
        }
    }

    std::size_t count_requests() {
        const std::scoped_lock lock(mutex);
        return requests.size();
    }

    void capture(const Request& request) {
        // Before the first frame the set-up may not be over, so what it has made so far is not remembered.
        saves::Write write{{world, game_start ? game_start : GameStart::of(world, LoadKind::SavedGame)}};
        using std::chrono::milliseconds;
        const auto now =
            std::chrono::floor<milliseconds>(std::chrono::system_clock::now()).time_since_epoch();
        last_time = std::max<std::int64_t>(now.count(), last_time + 1);
        write.header = {.slot = request.slot,
                        .version = options.version,
                        .time = last_time,
                        .ticks = world.tick_count(),
                        .summary = options.summary ? options.summary(world) : ""};
        write.autosaves = request.kind == Request::Kind::Autosave ? options.autosaves : 0;
        write.frames_to_wait = can_take_picture() ? 2 : 0;
        writes().add(std::move(write));
    }

    bool can_take_picture() const {
        return options.thumbnails && world.has_resource<Graphics>() && app.window().is_drawn();
    }

    void report_write(const saves::Write& write) {
        for (const std::string& event : write.lost_events) {
            if (lost_events.insert(event).second)
                log_warning(
                    fmt::format("a save leaves out an unread {}. To keep it, give it KEEL_REFLECT", event));
        }
        if (write.error) return report_failure({Request::Kind::Save, write.header.slot}, *write.error);
        if (write.header.time > time_of_last_jump) ancestors.push_back(write.header.world_hash);
        news.push_back({GameSaved{write.header.slot}});
    }

    void report_failure(const Request& request, const SaveError& error) {
        log_error(fmt::format("cannot {} {:?}: {}", request.is_load() ? "load" : "save", request.slot,
                              error.what()));
        const bool has_previous = request.kind == Request::Kind::Load &&
                                  error.problem != SaveProblem::Online &&
                                  folder().has_usable(request.slot, Age::Previous);
        news.push_back({SaveFailed{request.slot, error.problem, saves::sentence_for(error, request.is_load()),
                                   request.is_load(), has_previous}});
    }

    void load(const Request& request) {
        if (app.pace().is_online || app.simulation().has_unconfirmed_ticks())
            throw SaveError(SaveProblem::Online, "the other players would not follow");
        writes().finish();
        std::optional<std::string> bytes;
        try {
            bytes =
                folder().read(request.slot, request.kind == Request::Kind::Load ? Age::Last : Age::Previous);
        } catch (const Error& error) {
            throw SaveError(SaveProblem::NoAccess, error.what());
        }
        if (!bytes) throw SaveError(SaveProblem::Missing, "nothing is saved there");
        load_file(*bytes);
        if (auto* recorder = world.get_resource<Recorder>())
            recorder->note_load(std::make_shared<const std::string>(std::move(*bytes)));
    }

    void load_file(std::string_view bytes) {
        const saves::SaveFile file(bytes);
        const saves::Header& header = file.header;
        file.check_version(options.version);
        const auto migrate = [&] {
            OldData old(world);
            for (auto step = migrations.lower_bound(header.version); step != migrations.end(); ++step) {
                step->second(world, old);
                world.flush();
            }
        };
        const auto ancestor = std::ranges::find(ancestors, header.world_hash);
        is_loading = true;
        const detail::ScopeExit end([this] { is_loading = false; });
        load_saved_world(world, file.unpack_world(), fmt::format("the save {:?}", header.slot),
                         {*start(), ancestor != ancestors.end(), migrate});
        ancestors.erase(ancestor == ancestors.end() ? ancestors.begin() : ancestor, ancestors.end());
        ancestors.push_back(header.world_hash);
        ticks_since_autosave = 0;
        world.emit(GameLoaded{header.slot, header.version});
        detail::Ticks::keep_events(world);
    }

    void note_restore() {
        if (is_loading || world.is_repeating()) return;
        ancestors.clear();
        time_of_last_jump = last_time;
    }

    void count_tick() {
        if (world.is_repeating() ||
            ++ticks_since_autosave < double{options.autosave_seconds} * TICKS_PER_SECOND)
            return;
        ticks_since_autosave = 0;
        ask({Request::Kind::Autosave});
    }

    void take_picture() {
        const bool is_wanted = count_requests() > 0 || (queue && queue->wants_picture());
        if (is_wanted && can_take_picture()) picture = saves::take_picture(world.resource<Graphics>());
    }

    void end_frame() {
        serve(false);
        if (queue) queue->end_frame(picture);
        picture = {};
        serve(true);
        if (!queue) return;
        if (app.config().headless && world.entity_count() <= saves::MOST_ENTITIES_TO_WAIT_FOR &&
            !queue->wants_picture())
            queue->finish();
        queue->poll();
    }

    void tell_news() {
        for (const saves::News& item : std::exchange(news, {})) {
            std::visit([this](const auto& event) { world.emit(event); }, item.event);
            if (!app.pace().is_online) app.input().inject(item);
        }
    }

    App& app;
    World& world = app.world();
    const SaveGameOptions options;
    const bool is_replay = world.has_resource<ReadOnlyUserFiles>();
    const std::thread::id own_thread = std::this_thread::get_id();
    std::multimap<int, Migration> migrations;
    std::shared_ptr<const GameStart> game_start;

    std::mutex mutex;
    std::deque<Request> requests;
    bool is_serving = false;
    bool is_loading = false;
    double ticks_since_autosave = 0;
    std::int64_t last_time = 0;
    Image picture;

    /// The saves that the world has come from, oldest first, by their hashes.
    std::vector<std::uint64_t> ancestors;
    /// Saves up to then are of a past that a restore has left.
    std::int64_t time_of_last_jump = 0;
    std::vector<saves::News> news;
    std::set<std::string> lost_events;
    std::optional<saves::SaveFolder> found_folder;
    /// Last, so that what it finishes can still be reported.
    std::optional<saves::WriteQueue> queue;
};

SaveGames::SaveGames(App& app, const SaveGameOptions& options)
    : parts_(std::make_unique<Parts>(app, options)) {
    Parts& parts = *parts_;
    World& world = app;
    world.insert_resource(detail::SaveLoader{std::bind_front(&Parts::load_file, &parts)});
    world.on_restore([&parts](World&) { parts.note_restore(); });
    app.simulation().on_tick([&parts](const TickInput&) { parts.serve(false); });
    app.on_frame_begin([&parts] {
        parts.start();
        parts.serve(true);
    });
    app.on_frame_end([&parts] { parts.end_frame(); });

    world.system(places::SAVE_NEWS, [&parts] { parts.tell_news(); });
    world.system(places::SAVE_THUMBNAIL, [&parts] { parts.take_picture(); });
    world.system(places::SAVE_EVENTS, [](World& ticking, EventReader<saves::News> news) {
        for (const saves::News& item : news)
            std::visit([&](const auto& event) { ticking.emit_to_simulation(event); }, item.event);
    });
    if (options.autosave_seconds > 0)
        world.system(places::AUTOSAVE, [&parts] { parts.count_tick(); }, {.run_if = options.autosave_if});
}

SaveGames::~SaveGames() = default;

void SaveGames::save(std::string slot) {
    parts_->ask({Request::Kind::Save, std::move(slot)});
}

void SaveGames::autosave() {
    parts_->ask({Request::Kind::Autosave});
}

void SaveGames::load(std::string slot) {
    parts_->ask({Request::Kind::Load, std::move(slot)});
}

void SaveGames::load_previous(std::string slot) {
    parts_->ask({Request::Kind::LoadPrevious, std::move(slot)});
}

void SaveGames::finish_saving() {
    parts_->world.check_outside_simulation("SaveGames::finish_saving");
    parts_->writes().finish();
}

std::vector<SaveSlot> SaveGames::slots() {
    parts_->world.check_outside_simulation("SaveGames::slots");
    parts_->writes().finish();
    return parts_->folder().list();
}

void SaveGames::remove(std::string_view slot) {
    parts_->world.check_outside_simulation("SaveGames::remove");
    parts_->writes().finish();
    if (!parts_->is_replay) parts_->folder().remove(slot);
}

void SaveGames::add_migration(int from_version, Migration migration) {
    if (!migration || from_version >= parts_->options.version) {
        throw Error(
            fmt::format("a migration needs a function, and leads from a version below the game's own, {}",
                        parts_->options.version));
    }
    parts_->migrations.emplace(from_version, std::move(migration));
}

SaveGames& setup_save_games(App& app, const SaveGameOptions& options) {
    return app.world().ensure_resource<SaveGames>(app, options);
}

} // namespace keel
