#include "command.hpp"
#include "support/gltf.hpp"

#include <keel/assets/json.hpp>

#include <map>
#include <optional>
#include <sstream>

namespace command {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Count = std::optional<int>;

/// A line of `keel check --json`.
struct Report {
    std::string file, kind, error;
    Count width, height, triangles, joints, animations, tiles, objects, rate, channels, frames, entities;
};
KEEL_REFLECT(Report, file, kind, error, width, height, triangles, joints, animations, tiles, objects, rate,
             channels, frames, entities)

struct Dump {
    int tick = 0;
};
KEEL_REFLECT(Dump, tick)

class Check : public Command {
protected:
    std::vector<Report> reports(Words files, int status) const {
        files.insert(files.begin(), {"check", "--json"});
        const Outcome outcome = keel(files);
        EXPECT_EQ(outcome.status, status) << outcome.errors;
        std::vector<Report> found;
        std::istringstream lines(outcome.out);
        for (std::string line; std::getline(lines, line);) found.push_back(keel::parse_json<Report>(line));
        return found;
    }

    Report report(const std::string& file) const { return reports({file}, 0).at(0); }

    std::string fault_of(const std::string& file) const {
        const Outcome outcome = keel({"check", file});
        EXPECT_EQ(outcome.status, 1) << file;
        EXPECT_THAT(outcome.errors, HasSubstr(file));
        return outcome.errors;
    }

    std::string copy(const std::filesystem::path& from, const std::string& name) const {
        return write(name, support::read_file(from));
    }
};

TEST_F(Check, ReadsASaveAndPrintsItAsJson) {
    const std::string save = KEEL_SOURCE_DIR "/tests/saves/version1.save";
    EXPECT_THAT(keel({"check", save}).out, HasSubstr("save, version 1, ticks 25, entities 8"));
    const std::string json = keel({"check", "--dump", save}).out;
    EXPECT_THAT(json, HasSubstr(R"("Bat": {"prey": {"$entity": 1}, "greetings": 1})"));
    EXPECT_EQ(keel::parse_json<Dump>(json).tick, 25);

    std::string damaged = support::read_file(save);
    damaged.back() ^= 1;
    EXPECT_THAT(fault_of(write("damaged.save", damaged)), HasSubstr("does not match its checksum"));
}

TEST_F(Check, CountsTheEntriesOfACatalogThatCannotBeViewed) {
    const std::string file = copy(KEEL_SOURCE_DIR "/tests/translation/pl.po", "pl.po");
    const Outcome outcome = keel({"check", file});
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    EXPECT_THAT(outcome.out, HasSubstr("catalog, entries 10, fuzzy 1, untranslated 1"));
    EXPECT_THAT(keel({"view", file, "--headless"}).errors, HasSubstr("a catalog cannot be viewed"));
}

TEST_F(Check, NamesTheLineOfEachFaultInACatalog) {
    const std::string file = write("de.po", R"(msgid "Hello, {name}"
msgstr "Hallo, {Name}"

msgid "Bye"
msgstr "Ade, {who}"
)");
    const auto names_both = AllOf(HasSubstr(file + ":2: the translation has the argument {Name}"),
                                  HasSubstr(file + ":5: the translation has the argument {who}"));
    EXPECT_THAT(fault_of(file), names_both);
    EXPECT_THAT(reports({file}, 1).at(0).error, names_both);
    EXPECT_THAT(fault_of(write("fr.po", "msgid \"a\"\nmsgstr \"b\n")),
                HasSubstr("fr.po:2: the string has no closing"));
}

TEST_F(Check, CountsWhatEachKindOfFileHolds) {
    const Report image = report(TEMPLATES / "3d/assets/marble.png");
    EXPECT_EQ(image.width, 256);
    EXPECT_EQ(image.height, 128);

    const Report map = report(MAPS / "flips.tmx");
    EXPECT_EQ(map.tiles, 8);
    EXPECT_EQ(map.objects, 0);

    EXPECT_EQ(report(TEMPLATES / "2d/scenes/level.json").entities, 7);
    EXPECT_EQ(report(TEMPLATES / "3d/assets/crate.json").kind, "material");
    EXPECT_EQ(report(KEEL_FONT).kind, "font");
    EXPECT_EQ(report(write("glow.frag", "vec4 effect(vec2 uv) { return vec4(1.0); }")).kind, "shader");
    EXPECT_EQ(report(write("sky.hdr", "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\nAAA\x80"
                                      "AAA\x80"))
                  .width,
              2);

    copy(MAPS / "four.png", "four.png");
    const std::string frame = R"({"frame": {"x": 0, "y": 0, "w": 4, "h": 4}, "duration": 100})";
    EXPECT_EQ(report(write("sheet.json",
                           R"({"meta": {"image": "four.png"}, "frames": [)" + frame + "," + frame + "]}"))
                  .frames,
              2);

    using namespace std::string_view_literals;
    const Report sound =
        report(write("three.wav", "RIFF\x30\0\0\0WAVEfmt \x10\0\0\0\1\0\2\0\x40\x1f\0\0\0\x7d\0\0\4\0\x10\0"
                                  "data\x0c\0\0\0aabbccddeeff"sv));
    EXPECT_EQ(sound.rate, 8000);
    EXPECT_EQ(sound.channels, 2);
    EXPECT_EQ(sound.frames, 3);
}

TEST_F(Check, CountsTrianglesOnceForEachInstance) {
    support::GltfWriter file;
    file.accessor<float>(3, {0, 0, 0, 1, 0, 0, 0, 1, 0});
    file.save(folder / "twins.glb", R"("meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "nodes": [{"mesh": 0}, {"mesh": 0}, {"mesh": 0}], "scenes": [{"nodes": [0, 1]}], "scene": 0)");
    const Report model = report("twins.glb");
    EXPECT_EQ(model.triangles, 2);
    EXPECT_EQ(model.joints, 0);
    EXPECT_EQ(model.animations, 0);
}

TEST_F(Check, NamesEachFaultAndGoesOnToTheRest) {
    const std::string good = copy(MAPS / "four.png", "Zoë's \"art\"/C#4 {}.PNG");
    const std::vector<Report> lines = reports({write("cut.png", "\x89PNG"), "absent.tmx", good}, 1);
    ASSERT_EQ(lines.size(), 3);
    EXPECT_THAT(lines[0].error, HasSubstr("cut.png"));
    EXPECT_THAT(lines[1].error, HasSubstr("no such file"));
    EXPECT_EQ(lines[2].file, good);
    EXPECT_EQ(lines[2].width, 8);
}

TEST_F(Check, RefusesABrokenFileOfEveryKind) {
    for (const std::string extension :
         {"jpg", "hdr", "json", "tmx", "tmj", "gltf", "glb", "obj", "ogg", "ttf", "frag"}) {
        fault_of(write("empty." + extension, ""));
        fault_of(write("wrong." + extension, "<html>Not found</html>"));
    }
}

TEST_F(Check, SaysWhyAFileIsNoneOfItsKinds) {
    EXPECT_THAT(fault_of(write("notes.txt", "")), HasSubstr(".png"));
    EXPECT_THAT(fault_of(write("level.json", R"({"entites": []})")), HasSubstr("\"entities\""));
    EXPECT_THAT(fault_of(MAPS / "sheet.tsx"), HasSubstr("part of a map"));
    EXPECT_THAT(fault_of(MAPS), HasSubstr("a folder"));
}

TEST_F(Check, FollowsAFileToThoseThatItUses) {
    EXPECT_THAT(fault_of(copy(MAPS / "flips.tmx", "flips.tmx")), HasSubstr("four.png"));

    const std::string scene =
        write_scene("game/scenes/level.json", R"("keel::Sprite": {"texture": "hero.png"})");
    EXPECT_THAT(fault_of(scene), HasSubstr("hero.png"));
    copy(MAPS / "four.png", "elsewhere/hero.png");
    EXPECT_EQ(keel({"check", scene, "--assets", "elsewhere"}).status, 0);
    copy(MAPS / "four.png", "game/assets/hero.png");
    EXPECT_EQ(report(scene).entities, 1);
}

TEST_F(Check, FindsWrongValuesInAScene) {
    EXPECT_THAT(fault_of(write_scene("type.json", R"("keel::Transform3D": {"position": "here"})")),
                HasSubstr("position"));
    EXPECT_THAT(
        fault_of(write_scene("mass.json", R"("keel::Transform2D": {}, "keel::RigidBody2D": {"mass": 0})")),
        AllOf(HasSubstr("RigidBody2D"), HasSubstr("mass is")));
}

TEST_F(Check, OnlyWarnsOfWhatTheGameItselfProvides) {
    const Outcome outcome =
        keel({"check", write_scene("level.json", R"("Hero": {}, "keel::Sprite": {"texture": "spark"})")});
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, "level.json: scene, entities 1\n");
    EXPECT_THAT(outcome.errors, AllOf(HasSubstr("Hero"), HasSubstr("spark"), Not(HasSubstr("\x1b"))));
}

/// An entry of the samples' expected.json, which was worked out with no loader.
struct Figures {
    Count width, height, triangles, scene_triangles, joints, animations, nonempty_tiles, objects, rate,
        channels, frames, frames_approx, frames_tolerance;
};
KEEL_REFLECT(Figures, width, height, triangles, scene_triangles, joints, animations, nonempty_tiles, objects,
             rate, channels, frames, frames_approx, frames_tolerance)

struct Samples {
    std::map<std::string, Figures> images, gltf, obj, tiled, audio, aseprite;
};
KEEL_REFLECT(Samples, images, gltf, obj, tiled, audio, aseprite)

TEST_F(Check, AgreesWithTheFiguresOfEverySample) {
    SKIP_WITHOUT_SAMPLES();
    const std::filesystem::path assets = support::samples() / "assets";
    const auto all = keel::load_json<Samples>(assets / "expected.json");
    const auto compare = [&](const std::map<std::string, Figures>& group, auto expect) {
        EXPECT_FALSE(group.empty());
        for (const auto& [name, figures] : group) {
            SCOPED_TRACE(name);
            expect(report(assets / name), figures);
        }
    };
    compare(all.images, [](const Report& got, const Figures& want) {
        EXPECT_EQ(std::tie(got.width, got.height), std::tie(want.width, want.height));
    });
    compare(all.gltf, [](const Report& got, const Figures& want) {
        EXPECT_EQ(std::tie(got.triangles, got.joints, got.animations),
                  std::tie(want.scene_triangles, want.joints, want.animations));
    });
    compare(all.obj,
            [](const Report& got, const Figures& want) { EXPECT_EQ(got.triangles, want.triangles); });
    compare(all.tiled, [](const Report& got, const Figures& want) {
        EXPECT_EQ(std::tie(got.tiles, got.objects), std::tie(want.nonempty_tiles, want.objects));
    });
    compare(all.aseprite, [](const Report& got, const Figures& want) { EXPECT_EQ(got.frames, want.frames); });
    compare(all.audio, [](const Report& got, const Figures& want) {
        EXPECT_EQ(std::tie(got.rate, got.channels), std::tie(want.rate, want.channels));
        EXPECT_NEAR(got.frames.value_or(-1), want.frames.value_or(want.frames_approx.value_or(0)),
                    want.frames_tolerance.value_or(0));
    });
}

} // namespace
} // namespace command
