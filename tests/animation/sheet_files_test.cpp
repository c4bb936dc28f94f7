// What Aseprite and other packers write.
#include "support/errors.hpp"
#include "support/files.hpp"
#include "support/pictures.hpp"

#include <keel/animation/sprite_animation.hpp>
#include <keel/assets/assets.hpp>

namespace sheet_files {
namespace {

using namespace keel;
using namespace support;
using testing::ElementsAre;

using Names = std::vector<std::string>;

std::string tag(const std::string& name, int from, int to) {
    return R"({"name": ")" + name + R"(", "from": )" + std::to_string(from) + R"(, "to": )" +
           std::to_string(to) + "}";
}

Names numbered(const std::string& stem, std::initializer_list<int> numbers,
               const std::string& end = ".aseprite") {
    Names names;
    for (const int number : numbers) names.push_back((stem + std::to_string(number)).append(end));
    return names;
}

Names operator+(Names names, const Names& more) {
    names.insert(names.end(), more.begin(), more.end());
    return names;
}

class SheetFiles : public testing::Test {
protected:
    SheetFiles() { save_png({2, 2, {RED, GREEN, BLUE, WHITE}}, folder / "four.png"); }

    const SpriteSheet& load(const std::string& json, const std::string& name = "sheet.json") {
        assets.unload(handle);
        write_file(folder / name, json);
        log = log_of([&] { handle = assets.load_or_throw<SpriteSheet>(name); });
        return *assets.get(handle);
    }

    /// Each as "name first-last".
    Names clips(const Names& frames, const Names& tags, const std::string& name = "sheet.json") {
        std::string json = R"({"frames": {)";
        for (const std::string& frame : frames)
            json.append("\"").append(frame).append(R"(": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}},)");
        json += R"(}, "meta": {"image": "four.png", "frameTags": [)";
        for (const std::string& text : tags) json.append(text).append(",");
        return clips_in(load(json + "]}}", name));
    }
    static Names clips_in(const SpriteSheet& sheet) {
        Names found;
        found.reserve(sheet.clips.size());
        for (const SpriteClip& clip : sheet.clips)
            found.push_back(clip.name + " " + std::to_string(clip.first) + "-" + std::to_string(clip.last));
        return found;
    }

    std::vector<Pixel> pixels_of(const SpriteSheet& sheet, std::size_t frame) const {
        const IVec2 corner = sheet.frames.at(frame).region.position;
        const IVec2 size = sheet.frames.at(frame).region.size;
        std::vector<Pixel> pixels;
        for (int y = 0; y < size.y; ++y) {
            for (int x = 0; x < size.x; ++x)
                pixels.push_back(assets.get(sheet.texture)->image.at(corner.x + x, corner.y + y));
        }
        return pixels;
    }
    std::vector<Pixel> pixels_of(const std::string& frame) {
        return pixels_of(load(R"({"frames": [)" + frame + R"(], "meta": {"image": "four.png"}})"), 0);
    }

    const Names two_tags{tag("sit", 0, 1), tag("run", 2, 4)};
    ScratchFolder folder;
    World world;
    Assets& assets = setup_assets(world, {.folder = folder.path()});
    Handle<SpriteSheet> handle;
    std::string log;
};

TEST_F(SheetFiles, AWholeTimelineKeepsItsTagsWhateverItsFramesAreCalled) {
    for (const Names& frames :
         {numbered("cat ", {0, 1, 2, 3, 4}), numbered("cat ", {1, 2, 3, 4, 5}),
          numbered("", {0, 1, 2, 3, 4}, ""), numbered("cat_00", {1, 2, 3, 4, 5, 6}, ".png"),
          numbered("Sprite-0001 ", {0, 1, 2, 3, 4}, "."),
          numbered("sit:", {0, 1}, "") + numbered("run:", {0, 1, 2}, ""), Names(5, "cat"), Names(5, ""),
          Names{"a", "b", "c", "d", "e"}, numbered("cat #1 (old) ", {0, 1, 2, 3, 4}, ".ase")}) {
        EXPECT_THAT(clips(frames, two_tags), ElementsAre("sit 0-1", "run 2-4")) << frames[0];
        EXPECT_EQ(log, "");
    }
    EXPECT_THAT(clips(numbered("cat #all ", {0}) + numbered("cat #hop ", {1}) + numbered("cat #all ", {2}),
                      {tag("all", 0, 2), tag("hop", 1, 1)}),
                ElementsAre("all 0-2", "hop 1-1"));
}

TEST_F(SheetFiles, ATagWithNoNameMovesNoOther) {
    EXPECT_THAT(clips(numbered("cat ", {0, 1, 2}), {tag("", 0, 0), tag("run", 1, 2)}),
                ElementsAre(" 0-0", "run 1-2"));
}

TEST_F(SheetFiles, OneExportedTagIsFoundByNumbersNamesOrLength) {
    for (const Names& frames : {numbered("cat ", {2, 3, 4}), numbered("cat #run ", {0, 1, 2}),
                                numbered("cat #run ", {2, 3, 4}), numbered("cat ", {0, 1, 2})}) {
        EXPECT_THAT(clips(frames, two_tags), ElementsAre("run 0-2")) << frames[0];
        EXPECT_THAT(log, mentions("sheet.json", "left out: 'sit'"));
    }
    const Names alike{tag("sit", 0, 1), tag("run", 2, 3)};
    EXPECT_THAT(clips(numbered("cat ", {0, 1}), alike, "cat_run.json"), ElementsAre("run 0-1"));
    EXPECT_THAT(clips(numbered("cat ", {0, 1}), alike), ElementsAre("sit 0-1"));
    EXPECT_THAT(log, mentions("2 tags have as many frames"));
    EXPECT_THAT(clips(numbered("cat #all ", {0, 1, 2}), {tag("all", 4, 6), tag("end", 5, 6)}),
                ElementsAre("all 0-2", "end 1-2"));
}

TEST_F(SheetFiles, FramesThatWereLeftOutShortenTheirTags) {
    EXPECT_THAT(clips(numbered("cat (tail) ", {1, 2, 4}), two_tags), ElementsAre("sit 0-0", "run 1-2"));
    EXPECT_THAT(log, mentions("'run' has only 2 of its 3"));
    EXPECT_THAT(clips(numbered("cat ", {0, 1, 2, 3}), two_tags), ElementsAre("sit 0-1", "run 2-3"));
    // As by the versions that move the tags themselves.
    EXPECT_THAT(clips(numbered("cat ", {1, 2, 4}), {tag("gone", 0, -1), tag("sit", 0, 0), tag("run", 1, 2)}),
                ElementsAre("sit 0-0", "run 1-2"));
}

TEST_F(SheetFiles, SplitTagsMayOverlapAndSkipFrames) {
    const Names frames =
        numbered("cat #hit ", {0, 1}) + Names{"cat #hit 2.aseprite"} + numbered("cat #run ", {0, 1, 2});
    EXPECT_THAT(clips(frames, {tag("hit", 3, 4), tag("hit 2", 4, 4), tag("run", 7, 9)}),
                ElementsAre("hit 0-1", "hit 2 2-2", "run 3-5"));
    EXPECT_EQ(log, "");
    EXPECT_THAT(clips(numbered("cat #sit ", {0, 1}) + Names{"cat #nap.aseprite"}, {}),
                ElementsAre("sit 0-1", "nap 2-2"));
    EXPECT_THAT(clips(numbered("sit_", {0, 1}, "") + numbered("run_", {0, 1}, ""),
                      {tag("sit", 1, 2), tag("run", 5, 6)}),
                ElementsAre("sit 0-1", "run 2-3"));
}

TEST_F(SheetFiles, EachSplitLayerAndEachSpriteHasItsOwnClips) {
    EXPECT_THAT(clips(numbered("cat (fur) ", {0, 1}) + numbered("cat (hat) ", {0, 1, 2, 3, 4}), two_tags),
                ElementsAre("sit 0-1", "run 4-6", "fur/sit 0-1", "hat/sit 2-3", "hat/run 4-6"));
    EXPECT_THAT(
        clips(numbered("cat (fur) #sit ", {0, 1}) + numbered("cat (hat) #sit ", {0, 1}), {tag("sit", 3, 4)}),
        ElementsAre("sit 0-1", "fur/sit 0-1", "hat/sit 2-3"));
    EXPECT_THAT(clips(numbered("cat ", {0, 1}) + Names{"rock.aseprite"} + numbered("dog ", {0, 1, 2, 3}),
                      {tag("sit", 0, 1), tag("sit", 0, 2), tag("dig", 3, 3)}),
                ElementsAre("sit 0-1", "dig 6-6", "cat/sit 0-1", "dog/sit 3-5", "dog/dig 6-6"));
    EXPECT_THAT(clips(Names{"rock.aseprite"} + numbered("dog ", {0, 1}), {tag("dig", 0, 1)}),
                ElementsAre("dig 1-2"));
}

TEST_F(SheetFiles, TagsThatShareANameCanAllBePlayed) {
    const Names tags{tag("go", 0, 1), tag("go", 2, 3)};
    for (const Names& frames : {numbered("cat ", {0, 1, 2, 3}), numbered("cat #go ", {0, 1, 0, 1})}) {
        EXPECT_THAT(clips(frames, tags), ElementsAre("go 0-1", "go 2 2-3"));
        EXPECT_THAT(log, mentions("'go 2'"));
    }
}

TEST_F(SheetFiles, AHashWithSortedKeysPlaysInTheOrderOfItsNumbers) {
    const SpriteSheet& sheet = load(R"({"meta": {"image": "four.png"}, "frames": {
        "a 10.ase": {"frame": {"x": 1, "y": 0, "w": 1, "h": 1}}, "a 9.ase": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}}})");
    EXPECT_THAT(pixels_of(sheet, 0), ElementsAre(RED));
}

TEST_F(SheetFiles, TheImageIsFoundHoweverItIsNamedOrIfItIsNot) {
    for (const std::string meta :
         {"", R"("meta": {})", R"("meta": {"image": ""})", R"("meta": {"image": "old.png"})",
          R"("meta": {"image": "C:\\Art\\FOUR.png"})"}) {
        const SpriteSheet& sheet =
            load(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}],)" + meta + "}", "four.json");
        EXPECT_EQ(assets.name_of(sheet.texture), "four.png");
        EXPECT_EQ(log.empty(), meta.find("old") == std::string::npos) << log;
    }
    EXPECT_THAT(error_of([&] { load(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]})"); }),
                mentions("sheet.png"));
}

TEST_F(SheetFiles, RotatedPaddedEmptyAndOverhangingFramesAreAsTheyWereDrawn) {
    const Pixel clear{};
    EXPECT_THAT(pixels_of(R"({"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "rotated": true})"),
                ElementsAre(GREEN, WHITE, RED, BLUE));
    EXPECT_THAT(pixels_of(R"({"frame": {"x": 1, "y": 0, "w": 2, "h": 1}, "rotated": true})"),
                ElementsAre(GREEN, WHITE));
    EXPECT_THAT(
        pixels_of(R"({"frame": {"x": 0, "y": 0, "w": 3, "h": 3}, "spriteSourceSize": {"w": 1, "h": 1}})"),
        ElementsAre(WHITE));
    const std::string trimmed = R"("trimmed": true, "sourceSize": {"w": 2, "h": 1}})";
    EXPECT_THAT(
        pixels_of(R"({"frame": {"x": 9, "y": 0, "w": 0, "h": 0}, "spriteSourceSize": {"x": 0, "y": 0},)" +
                  trimmed),
        ElementsAre(clear, clear));
    EXPECT_THAT(
        pixels_of(R"({"frame": {"x": 0, "y": 0, "w": 2, "h": 2}, "spriteSourceSize": {"x": -1, "y": -1},)" +
                  trimmed),
        ElementsAre(WHITE, clear));
}

TEST_F(SheetFiles, MergedFramesShareTheirPixelsWhenUntrimmed) {
    const std::string frame = R"({"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "trimmed": true,
        "spriteSourceSize": {"x": 1, "y": 1}, "sourceSize": {"w": 4, "h": 4}},)";
    const SpriteSheet& sheet = load(R"({"frames": [)" + frame + frame + R"(]})", "four.json");
    EXPECT_EQ(sheet.frames.at(0).region, sheet.frames.at(1).region);
    EXPECT_EQ(assets.get(sheet.texture)->image.pixels.size(), 16U);
}

TEST_F(SheetFiles, TexturePackersAnimationsAndPagesAreRead) {
    save_png(filled(1, 1, BLACK), folder / "second.png");
    const SpriteSheet& sheet = load(R"({"textures": [
        {"image": "four.png", "frames": [{"filename": "a", "frame": {"x": 1, "y": 0, "w": 1, "h": 1}}]},
        {"image": "second.png", "frames": [{"filename": "b", "frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]}],
        "animations": {"on": ["a", "b"], "off": ["b", "a"]}})");
    EXPECT_THAT(clips_in(sheet), ElementsAre("on 0-1", "off 2-3"));
    EXPECT_THAT(pixels_of(sheet, 2), ElementsAre(BLACK));
    EXPECT_THAT(pixels_of(sheet, 3), ElementsAre(GREEN));
}

TEST_F(SheetFiles, SlicesAndPivotsAreSaidToBeLeftOut) {
    load(R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}, "pivot": {"x": 0.5, "y": 1}}],
             "meta": {"slices": [{"name": "paw", "keys": []}]}})",
         "four.json");
    EXPECT_THAT(log, mentions("slices", "'paw'", "pivots"));
}

TEST_F(SheetFiles, UserDataIsSaidToBeLeftOutButNotItsColour) {
    const std::string start = R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": )";
    load(start + R"({"frameTags": [{"name": "bite", "from": 0, "to": 0, "data": "damage=2"}],
                     "layers": [{"name": "jaw", "cels": [{"frame": 0, "data": "snap"}]}]}})",
         "four.json");
    EXPECT_THAT(log, mentions("user data", "tag 'bite'", "cels of layer 'jaw'"));
    load(start + R"({"frameTags": [{"name": "bite", "from": 0, "to": 0, "color": "#000000ff"}],
                     "layers": [{"name": "jaw", "cels": [{"frame": 0, "color": "#ff0000ff"}]}]}})",
         "four.json");
    EXPECT_EQ(log, "");
}

} // namespace
} // namespace sheet_files
