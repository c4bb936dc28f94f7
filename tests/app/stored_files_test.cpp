// Never edit the files that these read: they stand for what players already have. Replays, bindings and the
// scene format itself have theirs beside their own tests.
#include "app/whole_engine.hpp"
#include "support/errors.hpp"
#include "support/files.hpp"

#include <regex>
#include <set>

namespace stored {
namespace {

const std::filesystem::path FOLDER = std::filesystem::path(KEEL_SOURCE_DIR) / "tests/app/stored";

std::multiset<std::string> words_in(const std::filesystem::path& path) {
    const std::string text = support::read_file(path);
    const std::regex word(R"([\w:.-]+)");
    return {std::sregex_token_iterator(text.begin(), text.end(), word), {}};
}

TEST(StoredFiles, ASceneOfEveryEngineComponentOpensWhole) {
    keel::App app({.width = 16, .height = 16, .headless = true});
    support::setup_whole_engine(app);
    // What is not understood would be warned of.
    EXPECT_EQ(support::log_of([&] { keel::load_scene(app, FOLDER / "every_component.json"); }), "");

    const support::ScratchFolder scratch;
    keel::save_scene(app.world(), scratch / "again.json");
    std::vector<std::string> lost;
    std::ranges::set_difference(words_in(FOLDER / "every_component.json"), words_in(scratch / "again.json"),
                                std::back_inserter(lost));
    EXPECT_THAT(lost, testing::IsEmpty());
    EXPECT_GT(app.world().entity_count(), 60U);
}

TEST(StoredFiles, SettingsOpen) {
    keel::App app({.width = 16, .height = 16, .headless = true, .settings_folder = FOLDER});
    EXPECT_EQ(support::log_of([&] { keel::setup_settings_menu(app); }), "");
    const auto& volumes = app.world().resource<keel::AudioVolumes>();
    EXPECT_THAT((std::array{volumes.master, volumes.effects, volumes.music}),
                testing::ElementsAre(0.75F, 0.5F, 0.25F));
    EXPECT_TRUE(app.window().is_fullscreen());
}

} // namespace
} // namespace stored
