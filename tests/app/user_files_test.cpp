// A player's progress outlasts a changed game, a second copy of it, a replay and a full disk.
#include "support/errors.hpp"
#include "support/files.hpp"

#include <keel/actions/actions.hpp>
#include <keel/app/app.hpp>
#include <keel/platform/user_file.hpp>
#include <keel/scene/scene.hpp>

#ifdef __linux__
#include <sys/resource.h>
#endif

#include <csignal>
#include <set>

namespace user_files {
namespace {

using keel::Phase;
using support::log_of;
using support::mentions;
using support::read_file;
using support::write_file;
using testing::ElementsAre;
using testing::Pair;

enum class Hat { Cap, Crown };
KEEL_REFLECT_ENUM(Hat, Cap, Crown)

struct Item {
    std::string name{};
    int count = 1;
};
KEEL_REFLECT(Item, name, count)

struct Progress {
    int level = 1;
    std::array<int, 3> stars{};
    std::vector<Item> bag{};
    std::map<std::string, int> times{};
    std::set<Hat> hats{};
    std::optional<Hat> worn{};
};
KEEL_REFLECT(Progress, level, stars, bag, times, hats, worn)

using SavedProgress = keel::Saved<Progress>;

template <class Edit>
void change(SavedProgress& saved, Edit edit) {
    Progress next = *saved;
    edit(next);
    saved.set(next);
}

#ifdef __linux__
/// While one exists, no file can grow.
class FullDisk {
public:
    FullDisk() {
        getrlimit(RLIMIT_FSIZE, &before_);
        const rlimit none{0, before_.rlim_max};
        setrlimit(RLIMIT_FSIZE, &none);
    }
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk() {
        setrlimit(RLIMIT_FSIZE, &before_);
        std::signal(SIGXFSZ, handler_);
    }

private:
    rlimit before_{};
    void (*handler_)(int) = std::signal(SIGXFSZ, SIG_IGN);
};
#endif

class UserFiles : public testing::Test {
protected:
    keel::AppConfig config() const {
        return {.headless = true, .settings_folder = folder / "user", .draw = false};
    }
    SavedProgress open() {
        std::optional<SavedProgress> saved;
        log = log_of([&] { saved.emplace(app.world(), "save.json"); });
        return *saved;
    }

    support::ScratchFolder folder;
    std::filesystem::path file = folder / "user/save.json";
    keel::App app{config()};
    std::string log;
};

TEST_F(UserFiles, RenamedFieldsOpenAndUnknownOnesAreKept) {
    write_file(file, R"({"stage": 9, "gems": [1, 2], "bag": [{"name": "rope", "amount": 4, "weight": 2}]})");
    keel::rename_field<Progress>(app, "stage", "level");
    keel::rename_field<Item>(app, "amount", "count");
    SavedProgress saved = open();
    EXPECT_THAT(log, mentions("Progress.gems", "Item.weight"));
    EXPECT_EQ(saved->level, 9);
    EXPECT_EQ(saved->bag.at(0).count, 4);
    change(saved, [](Progress& progress) { ++progress.level; });
    EXPECT_THAT(read_file(file),
                mentions(R"("level": 10)", R"("gems": [1, 2])", R"("count": 4, "weight": 2)"));
    EXPECT_FALSE(std::filesystem::exists(folder / "user/save.json.old"));
}

TEST_F(UserFiles, AValueThatNoLongerFitsCostsOnlyItself) {
    const std::string old =
        R"({"stars": [3, 2], "bag": [{"name": 5, "count": 2}, "rock", {"name": "key"}],
        "worn": "Halo",
        "times": {"cave": "fast", "hill": 40}, "hats": ["Halo", "Crown"], "level": 9})";
    write_file(file, old);
    SavedProgress saved = open();
    EXPECT_THAT(log, mentions("stars", "bag[0].name", "worn", "times.cave", "hats[0]"));
    EXPECT_EQ(saved->level, 9);
    EXPECT_THAT(saved->stars, ElementsAre(3, 2, 0));
    EXPECT_EQ(saved->bag.at(0).count, 2);
    EXPECT_EQ(saved->bag.at(1).name, "key");
    EXPECT_THAT(saved->times, ElementsAre(Pair("hill", 40)));
    EXPECT_THAT(saved->hats, ElementsAre(Hat::Crown));
    EXPECT_EQ(saved->worn, std::nullopt);

    saved.set(*saved);
    EXPECT_EQ(read_file(folder / "user/save.json.old"), old);
    EXPECT_EQ(open()->level, 9);
    EXPECT_EQ(log, "");
}

TEST_F(UserFiles, EachBrokenFileIsSetAsideUnderItsOwnName) {
    for (const char* broken : {"{\"level\": 4", "first", "second"}) {
        write_file(file, broken);
        open().set({});
    }
    EXPECT_EQ(read_file(folder / "user/save.json.old"), "{\"level\": 4");
    EXPECT_EQ(read_file(folder / "user/save.json.old2"), "first");
    EXPECT_EQ(read_file(folder / "user/save.json.old3"), "second");
}

TEST_F(UserFiles, TwoCopiesKeepEachOthersChanges) {
    open().set({.bag = {{"rope"}}, .times = {{"cave", 50}, {"hill", 60}}});
    SavedProgress one = open();
    SavedProgress other = open();
    change(one, [](Progress& progress) {
        progress.level = 5;
        progress.stars[0] = 3;
        progress.bag.push_back({"key"});
        progress.times = {{"cave", 45}, {"hill", 60}, {"lake", 70}};
        progress.hats = {Hat::Cap};
    });
    change(other, [](Progress& progress) {
        progress.stars[2] = 1;
        progress.bag.push_back({"lamp"});
        progress.times = {{"cave", 50}, {"peak", 80}};
        progress.hats = {Hat::Crown};
    });
    change(other, [](Progress& progress) {
        progress.worn = Hat::Crown;
        progress.bag.push_back({"map"});
    });
    EXPECT_FALSE(std::filesystem::exists(folder / "user/save.json.other"));

    const Progress both = *open();
    EXPECT_EQ(both.level, 5);
    EXPECT_THAT(both.stars, ElementsAre(3, 0, 1));
    ASSERT_EQ(both.bag.size(), 4U);
    EXPECT_EQ(both.bag[1].name + both.bag[2].name + both.bag[3].name, "keylampmap");
    EXPECT_THAT(both.times, ElementsAre(Pair("cave", 45), Pair("lake", 70), Pair("peak", 80)));
    EXPECT_THAT(both.hats, ElementsAre(Hat::Cap, Hat::Crown));
    EXPECT_EQ(both.worn, Hat::Crown);
}

TEST_F(UserFiles, WhereTwoCopiesClashNoRecordIsMixedAndTheOthersFileIsKept) {
    open().set({.bag = {{"rope", 1}}});
    SavedProgress one = open();
    SavedProgress other = open();
    one.set({.bag = {{"key", 1}}});
    other.set({.bag = {{"rope", 2}}});
    EXPECT_THAT(read_file(file), mentions(R"({"name": "rope", "count": 2})"));
    EXPECT_THAT(read_file(folder / "user/save.json.other"), mentions("key"));
}

TEST_F(UserFiles, AnUnknownFieldFollowsItsElementThroughAList) {
    write_file(file, R"({"bag": [{"name": "rope", "weight": 2}, {"name": "key", "weight": 1}]})");
    open().set({.bag = {{"key"}, {"lamp"}}});
    EXPECT_THAT(read_file(file), mentions(R"("key", "count": 1, "weight": 1})", R"("lamp", "count": 1})"));
}

TEST_F(UserFiles, TwoCopiesKeepEachOthersBindingsAndAnUnknownControlCostsOneAction) {
    write_file(folder / "user/bindings.json",
               R"({"version": 1, "players": [{"duck": ["Pedal"], "run": ["R"]}]})");
    const keel::ActionOptions options{
        .players = {{{"jump", {keel::Key::Space}}, {"duck", {keel::Key::S}}, {"run", {keel::Key::X}}}}};
    keel::App other(config());
    keel::Rebinder& first = keel::setup_actions(app, options);
    keel::Rebinder& second = keel::setup_actions(other, options);
    first.bind("jump", {keel::Key::J});
    second.bind("duck", {keel::Key::K});

    keel::App next(config());
    EXPECT_EQ(keel::setup_actions(next, options).bindings(),
              (keel::Bindings{{"jump", {keel::Key::J}}, {"duck", {keel::Key::K}}, {"run", {keel::Key::R}}}));
    EXPECT_THAT(read_file(folder / "user/bindings.json.old"), mentions("Pedal"));
}

TEST_F(UserFiles, AFileOfAnyFormatKeepsWhatAnotherCopyWrote) {
    keel::UserFile one(app.world(), "notes.txt");
    keel::UserFile other(app.world(), "notes.txt");
    other.read([](const std::filesystem::path&) {});
    one.write("first");
    one.write("second");
    EXPECT_FALSE(std::filesystem::exists(folder / "user/notes.txt.other"));
    other.write("third");
    EXPECT_EQ(read_file(folder / "user/notes.txt"), "third");
    EXPECT_EQ(read_file(folder / "user/notes.txt.other"), "second");
}

TEST_F(UserFiles, TwoGamesThatRecordToOneNameBothLeaveAFileThatPlays) {
    keel::AppConfig recording = config();
    recording.record = folder / "last.replay";
    {
        keel::App one(recording);
        one.frame(0.1);
        recording.seed = 2;
        std::optional<keel::App> other;
        EXPECT_THAT(log_of([&] { other.emplace(recording); }), mentions("last.2.replay"));
        other->frame(0.05);
        one.frame(0.1);
    }
    for (const auto& [name, ticks] : {std::pair{"last.replay", 12U}, {"last.2.replay", 3U}}) {
        keel::App watcher({.headless = true, .replay = folder / name, .draw = false});
        EXPECT_EQ(watcher.run(), 0);
        EXPECT_EQ(watcher.world().tick_count(), ticks);
    }
}

TEST_F(UserFiles, AReplayReadsBackItsOwnSavesAndLeavesThePlayers) {
    const auto play = [&](keel::AppConfig with, int level) {
        with.ticks = 1;
        keel::App game(with);
        const auto& settings = game.world().resource<keel::UserSettings>();
        game.system(Phase::Update, [&](keel::World& world) {
            keel::save_json(Progress{.level = level}, folder / "loose.json");
            EXPECT_EQ(keel::load_json<Progress>(folder / "loose.json").level, level);
            std::ofstream(*settings.path_of("raw.txt"), std::ios::app) << level;
            SavedProgress(world, "save.json").set({.level = level});
            EXPECT_EQ(SavedProgress(world, "save.json")->level, level);
        });
        EXPECT_EQ(game.run(), 0);
        game.world().spawn(Progress{.level = level});
        game.world().flush();
        keel::save_scene(game, folder / "on quitting.json");
        keel::save_json(Progress{.level = level}, folder / "last.json");
        return std::pair(*settings.path_of("raw.txt"), read_file(*settings.path_of("raw.txt")));
    };
    keel::AppConfig recording = config();
    recording.record = folder / "run.replay";
    play(recording, 1);
    play(config(), 7);
    keel::AppConfig watching = config();
    watching.replay = folder / "run.replay";
    const auto [scratch, seen] = play(watching, 1);

    EXPECT_EQ(seen, "171");
    EXPECT_FALSE(std::filesystem::exists(scratch));
    EXPECT_EQ(read_file(folder / "user/raw.txt"), "17");
    for (const char* name : {"loose.json", "user/save.json", "on quitting.json", "last.json"})
        EXPECT_THAT(read_file(folder / name), mentions(R"("level": 7)")) << name;
}

#ifdef __linux__
TEST_F(UserFiles, AFullDiskEndsNothingAndTheNextSaveMakesUpForIt) {
    keel::AppConfig busy = config();
    busy.ticks = 5;
    busy.trace = folder / "trace.json";
    busy.record = folder / "run.replay";
    keel::App game(busy);
    SavedProgress saved = open();
    saved.set({.level = 2});
    int later_runs = 0;
    game.system(Phase::Update,
                [&](const keel::World& world) { keel::save_scene(world, folder / "auto.json"); });
    game.world().on_tick_end([&](keel::World& world) { keel::save_scene(world, folder / "whole.json"); });
    game.system(Phase::Render, [&] { ++later_runs; });
    game.on_frame_end([&] { keel::save_json(1, folder / "count.json"); });
    int status = 1;
    log_of([&] {
        const FullDisk full;
        change(saved, [](Progress& progress) { progress.level = 3; });
        status = game.run();
    });
    std::clearerr(stderr);
    EXPECT_EQ(status, 0);
    EXPECT_EQ(later_runs, 5);
    EXPECT_EQ(open()->level, 2);

    change(saved, [](Progress& progress) { progress.stars[0] = 1; });
    EXPECT_EQ(open()->level, 3);
}
#endif

} // namespace
} // namespace user_files
