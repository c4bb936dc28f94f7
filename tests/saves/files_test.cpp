#include "player.hpp"

#ifdef __linux__
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#endif

namespace saving {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;

class SaveFiles : public Player {
protected:
    void SetUp() override { start(with_purse); }

    void save_coins(int count, const std::string& slot = "slot") {
        coins() = count;
        save(slot);
    }
    /// Of the only slot.
    fs::path last_file() const { return files().back(); }
    std::vector<std::string> slot_names() {
        std::vector<std::string> names;
        for (const SaveSlot& slot : saves->slots()) names.push_back(slot.name);
        return names;
    }
};

TEST_F(SaveFiles, AnyTextNamesASlotOfItsOwnWithinTheFolder) {
    const std::vector<std::string> names{"",
                                         "a",
                                         "A",
                                         "a ",
                                         "..",
                                         "../out",
                                         "/tmp/x",
                                         "C:\\x",
                                         "CON",
                                         "a/b",
                                         "a_b",
                                         "{}%s",
                                         "Łódź 🦊",
                                         "\xFF\n",
                                         std::string("a\0b", 3),
                                         std::string(5000, 'x')};
    for (int index = 0; const std::string& name : names) save_coins(++index, name);
    EXPECT_EQ(files().size(), names.size());
    EXPECT_EQ(std::distance(fs::directory_iterator(settings.path()), {}), 1);
    start(with_purse);
    EXPECT_EQ(slot_names(), std::vector(names.rbegin(), names.rend()));
    for (int index = 0; const std::string& name : names) {
        load(name);
        EXPECT_EQ(coins(), ++index);
    }
}

TEST_F(SaveFiles, ASlotIsListedWithItsTimesSummaryAndAPictureWithoutMenus) {
    draws = true;
    const auto before = std::chrono::system_clock::now() - std::chrono::seconds(1);
    start(with_purse, {.version = 3, .summary = [](const World& game) {
                           return std::to_string(game.resource<Purse>().coins);
                       }});
    setup_renderer_2d(world());
    world().insert_resource(ClearColor{{0, 0, 1}});
    app->system(Phase::Render,
                [](Shapes& shapes) { shapes.rect({{}, {160, 90}}, {.space = Space::Screen}); });
    play(30);
    save_coins(12);
    const std::vector<SaveSlot> slots = saves->slots();
    ASSERT_EQ(slots.size(), 1U);
    EXPECT_EQ(slots[0].summary, "12");
    EXPECT_EQ(slots[0].version, 3);
    EXPECT_EQ(slots[0].play_seconds, 0.5);
    EXPECT_GT(slots[0].time, before);
    ASSERT_EQ(IVec2(slots[0].thumbnail.width, slots[0].thumbnail.height), IVec2(192, 108));
    EXPECT_LT(slots[0].thumbnail.at(90, 50).r, 8);
    EXPECT_GT(slots[0].thumbnail.at(90, 50).b, 247);

    app->system(Phase::Update, [](SaveGames& games) { games.slots(); });
    EXPECT_THAT(error_of([&] { play(); }), mentions("SaveGames::slots"));
}

TEST_F(SaveFiles, AutosavesTakeTurnsAcrossRunsWhileTheirConditionHolds) {
    const SaveGameOptions options{.autosaves = 2,
                                  .autosave_seconds = 0.5F,
                                  .autosave_if = [](const Purse& purse) { return purse.coins > 0; }};
    start(with_purse, options);
    play(40);
    EXPECT_THAT(slot_names(), ElementsAre());
    coins() = 1;
    play(90);
    EXPECT_THAT(slot_names(), ElementsAre("Autosave 1", "Autosave 2"));
    start(with_purse, options);
    coins() = 7;
    saves->autosave();
    coins() = 8;
    load("Autosave 2");
    EXPECT_EQ(coins(), 7);
    EXPECT_TRUE(saves->slots().front().is_autosave);
}

TEST_F(SaveFiles, DamageAnywhereIsFoundAndTheOneBeforeIsOffered) {
    save_coins(1);
    save_coins(2);
    const std::string whole = read_file(last_file());
    std::vector<std::string> damaged{"", whole.substr(0, 5), whole.substr(0, whole.size() - 1), whole + '\0',
                                     std::string(whole.size(), '\0')};
    for (std::size_t at = 0; at < whole.size(); at += 3) damaged.emplace_back(whole)[at] ^= 0x10;
    coins() = 9;
    for (const std::string& bytes : damaged) {
        write_file(last_file(), bytes);
        ASSERT_THAT(refusal(SaveProblem::Damaged), mentions("damaged"));
        ASSERT_TRUE(failures.at(0).has_previous);
        const SaveSlot listed = saves->slots().at(0);
        ASSERT_TRUE(listed.name == "slot" && listed.problem == SaveProblem::Damaged && listed.has_previous);
    }
    saves->load_previous("slot");
    play();
    EXPECT_EQ(coins(), 1);

    save_coins(3);
    ASSERT_EQ(files().size(), 3U);
    EXPECT_EQ(read_file(files().front()), damaged.back());
    saves->load_previous("slot");
    play();
    EXPECT_EQ(coins(), 1);
}

TEST_F(SaveFiles, ANewerSaveIsRefusedByNameAndOutlastsSavingOverIt) {
    start(with_purse, {.version = 5});
    save_coins(1);
    const std::string newer = read_file(last_file());
    start(with_purse, {.version = 4});
    EXPECT_THAT(refusal(SaveProblem::Newer), mentions("\"slot\"", "version 5", "version 4"));
    EXPECT_THAT(failures.at(0).message, mentions("version 5"));
    EXPECT_EQ(saves->slots().at(0).problem, SaveProblem::Newer);
    for (int count = 0; count < 3; ++count) save_coins(count);
    EXPECT_EQ(read_file(files().front()), newer);

    write_file(last_file(), "keel-save 2\nanything");
    EXPECT_THAT(refusal(SaveProblem::Newer), mentions("format 2", "newer Keel"));
}

TEST_F(SaveFiles, ASlotWithNothingLeftOfItIsStillListed) {
    save_coins(1, "Slot 1");
    write_file(last_file(), "");
    const SaveSlot listed = saves->slots().at(0);
    EXPECT_TRUE(listed.name == "Slot 1" && listed.problem == SaveProblem::Damaged && !listed.has_previous);
}

TEST_F(SaveFiles, RemovingASlotTakesTheOneBeforeAlong) {
    save_coins(1);
    save_coins(2);
    saves->remove("slot");
    EXPECT_THAT(files(), ElementsAre());
}

TEST_F(SaveFiles, ASaveAfterTheLastFrameAndALargeOneAreWrittenBeforeTheGameEnds) {
    for (int index = 0; index < 20'000; ++index) world().spawn(Purse{index});
    saves->save("slot");
    start(with_purse);
    load();
    EXPECT_EQ(world().entity_count(), 20'000U);
}

TEST_F(SaveFiles, AFolderThatCannotBeWrittenIsAnEvent) {
    write_file(settings / "saves", "a file in its place");
    EXPECT_THAT(log_of([&] { save(); }), mentions("cannot save \"slot\""));
    play();
    EXPECT_EQ(failures.at(0).problem, SaveProblem::NoAccess);
    EXPECT_THAT(failures.at(0).message, testing::Not(mentions(settings.path().filename().string())));
}

TEST(SavesInMemory, AHeadlessGameWithNoFolderCanStillSaveAndLoad) {
    App app({.headless = true});
    SaveGames& saves = setup_save_games(app);
    app.insert_resource(Purse{3});
    saves.save("slot");
    app.insert_resource(Purse{4});
    saves.load("slot");
    app.frame(0);
    EXPECT_EQ(app.world().resource<Purse>().coins, 3);
}

#ifdef __linux__
TEST_F(SaveFiles, AFullDiskIsAnEventAndCostsNoSave) {
    save_coins(1);
    for (int index = 0; index < 3000; ++index) world().spawn(Purse{index * 7919});
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit tight{2000, usual.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    log_of([&] {
        setrlimit(RLIMIT_FSIZE, &tight);
        save_coins(2);
        setrlimit(RLIMIT_FSIZE, &usual);
    });
    std::signal(SIGXFSZ, handler);
    play();
    EXPECT_EQ(failures.at(0).problem, SaveProblem::DiskFull);
    load();
    EXPECT_EQ(coins(), 1);
}

TEST_F(SaveFiles, AKillAtAnyMomentLeavesASaveThatLoads) {
    save_coins(1);
    app.reset();
    for (unsigned round = 1; round <= 12; ++round) {
        const pid_t child = fork();
        if (child == 0) {
            start(with_purse);
            while (true) save_coins(1);
        }
        usleep(20'000 + round * 3700);
        kill(child, SIGKILL);
        waitpid(child, nullptr, 0);
        start(with_purse);
        load();
        ASSERT_EQ(coins(), 1);
        save_coins(1);
        ASSERT_EQ(files().size(), 2U);
        app.reset();
    }
}
#endif

} // namespace
} // namespace saving
