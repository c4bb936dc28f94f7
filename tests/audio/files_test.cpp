#include "studio.hpp"
#include "support/files.hpp"

#include <keel/assets/json.hpp>
#include <keel/scene/scene.hpp>

#include <sndfile.h>

#include <thread>

namespace {

using namespace studio;
using keel::Music;

constexpr int WAV = SF_FORMAT_WAV | SF_FORMAT_PCM_16;
constexpr int FLAC = SF_FORMAT_FLAC | SF_FORMAT_PCM_24;
constexpr int OGG = SF_FORMAT_OGG | SF_FORMAT_VORBIS;
constexpr int MP3 = SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III;

/// The other targets' libsndfile has no MP3 encoder, so there only the stored MP3 is played.
#ifdef __linux__
constexpr bool CAN_WRITE_MP3 = true;
#else
constexpr bool CAN_WRITE_MP3 = false;
#endif

class SoundFiles : public testing::Test, public Game {
public:
    SoundFiles() { keel::setup_assets(app, {.folder = folder.path()}); }

    void write(const std::string& name, const Sound& sound, int format = WAV, int channels = 2) const {
        SF_INFO info{.frames = 0,
                     .samplerate = sound.sample_rate(),
                     .channels = channels,
                     .format = format,
                     .sections = 0,
                     .seekable = 0};
        SNDFILE* file = sf_open((folder / name).string().c_str(), SFM_WRITE, &info);
        ASSERT_NE(file, nullptr) << sf_strerror(nullptr);
        sf_write_float(file, sound.samples().data(), std::ssize(sound.samples()));
        sf_close(file);
    }

    /// As a Sound, with which its length as Music must agree.
    std::size_t frames_of(const std::string& name) {
        const std::size_t frames = assets.get(assets.load_or_throw<Sound>(name))->frames();
        EXPECT_EQ(assets.get(assets.load_or_throw<Music>(name))->frames(), frames) << name;
        return frames;
    }

    template <class T>
    void wait_for_reload(keel::Handle<T> handle) {
        const std::uint64_t before = assets.version(handle);
        for (int tries = 0; tries < 2000 && assets.version(handle) == before; ++tries) {
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
            run(1);
        }
    }

    ScratchFolder folder;
    keel::Assets& assets = app.assets();
};

TEST_F(SoundFiles, EveryFormatPlaysAsAnEffectAndLoopsAsMusic) {
    for (const auto& [name, format] :
         {std::pair{"Звук 1.WAV", WAV}, {"a.flac", FLAC}, {"a.ogg", OGG}, {"a.mp3", MP3}}) {
        if (format == MP3 && !CAN_WRITE_MP3) continue;
        SCOPED_TRACE(name);
        write(name, sine(400, 0.5, 44'100), format);
        const auto sound = assets.load_or_throw<Sound>(name);
        EXPECT_EQ(assets.get(sound)->frames(), 22'050U);
        audio.play(sound);
        EXPECT_NEAR(tone(hear(), 400), 1, 0.05);
        audio.stop_all();
        audio.play_music(assets.load_or_throw<Music>(name));
        hear();
        run(120);
        EXPECT_NEAR(tone(audio.take_recording(), 400), 1, 0.05);
        audio.stop_music();
    }
}

TEST_F(SoundFiles, AStoredMp3PlaysAsAnEffectAndLoopsAsMusic) {
    std::filesystem::copy_file(KEEL_SOURCE_DIR "/tests/audio/tone.mp3", folder / "tone.mp3");
    EXPECT_EQ(frames_of("tone.mp3"), 22'050U);
    audio.play(assets.load_or_throw<Sound>("tone.mp3"));
    EXPECT_NEAR(tone(hear(), 400), 1, 0.05);
    audio.stop_all();
    audio.play_music(assets.load_or_throw<Music>("tone.mp3"));
    hear();
    run(120);
    EXPECT_NEAR(tone(audio.take_recording(), 400), 1, 0.05);
}

TEST_F(SoundFiles, ASavedSoundLoadsAsItWas) {
    for (const char* name : {"new/Звук 1.WAV", "a.flac", "a.ogg"}) {
        SCOPED_TRACE(name);
        keel::save_sound(sine(400, 0.5, 44'100), folder / name);
        const auto sound = assets.load_or_throw<Sound>(name);
        EXPECT_EQ(assets.get(sound)->frames(), 22'050U);
        audio.play(sound);
        EXPECT_NEAR(tone(hear(), 400), 1, 0.05);
        audio.stop_all();
    }
    keel::save_sound(Sound({1.5F}), folder / "loud.wav");
    EXPECT_NEAR(assets.get(assets.load_or_throw<Sound>("loud.wav"))->samples()[0], 1, 0.001);
    EXPECT_THAT(error_of([&] { keel::save_sound({}, folder / "a.mid"); }), mentions("a.mid", ".ogg"));
}

TEST_F(SoundFiles, AMissingLoopIsSilentUntilItAppearsAndThenFollowsEachSave) {
    keel::setup_assets(app, {.hot_reload = true});
    keel::Handle<Sound> sound;
    EXPECT_THAT(log_of([&] { sound = assets.load<Sound>("hum.wav"); }), mentions("hum.wav"));
    audio.play(sound, {.loop = true});
    audio.play(sound);
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_EQ(finished.size(), 1U);
    for (const auto& [hertz, seconds] : {std::pair{400, 1.0}, {700, 0.01}}) {
        write("hum.wav", sine(hertz, seconds));
        wait_for_reload(sound);
        EXPECT_NEAR(tone(hear(), hertz), 1, 0.01);
    }
    assets.unload(sound);
    EXPECT_LT(peak(hear()), 1e-4);
    EXPECT_EQ(finished.size(), 2U);
}

TEST_F(SoundFiles, MusicReloadsWhileItPlays) {
    keel::setup_assets(app, {.hot_reload = true});
    write("tune.flac", sine(400, 1), FLAC);
    const auto music = assets.load<Music>("tune.flac");
    audio.play_music(music);
    hear();
    write("tune.flac", sine(700, 0.1), FLAC);
    wait_for_reload(music);
    const Sound heard = hear();
    EXPECT_NEAR(tone(heard, 700), 1, 0.01);
    EXPECT_NEAR(tone(heard, 400), 0, 0.01);
}

TEST_F(SoundFiles, ASoundThatIsStillLoadingWaitsAndIsHeardFromItsStart) {
    write("blip.wav", sine(400, 0.05));
    audio.play(assets.load_async<Sound>("blip.wav"));
    app.frame(0);
    assets.finish_loading();
    run(60);
    EXPECT_NEAR(tone(audio.take_recording(), 400), 0.05, 0.001);
}

TEST_F(SoundFiles, BadFilesAreNamedWithTheCause) {
    write_file(folder / "text.ogg", "not a sound");
    write_file(folder / "empty.wav", "");
    write("surround.wav", sine(400, 0.1), WAV, 6);
    write("huge.flac", sine(400, 0.1), FLAC);
    std::string huge = read_file(folder / "huge.flac");
    huge[22] = '\x7f'; // In the header's count of frames.
    write_file(folder / "huge.flac", huge);
    for (const auto& [name, cause] : {std::pair{"text.ogg", "not a WAV"},
                                      {"empty.wav", "not a WAV"},
                                      {"surround.wav", "6 channels"},
                                      {"huge.flac", "at most"}})
        EXPECT_THAT(error_of([&, file = name] { assets.load_or_throw<Sound>(file); }), mentions(name, cause));
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Music>("text.ogg"); }), mentions("text.ogg"));
}

TEST_F(SoundFiles, HalfAFileIsRefused) {
    for (const auto& [name, format] : {std::pair{"half.wav", WAV}, {"half.flac", FLAC}, {"half.ogg", OGG}}) {
        write(name, sine(400, 3), format);
        const std::string whole = read_file(folder / name);
        write_file(folder / name, whole.substr(0, whole.size() * 2 / 3));
        EXPECT_THAT(error_of([&, file = name] { assets.load_or_throw<Sound>(file); }),
                    mentions(name, "cut short"));
        EXPECT_THAT(error_of([&, file = name] { assets.load_or_throw<Music>(file); }),
                    mentions(name, "cut short"));
    }
}

TEST_F(SoundFiles, ASoundThatStopsDecodingHalfwayIsRefused) {
    write("holed.flac", sine(400, 3), FLAC);
    std::string holed = read_file(folder / "holed.flac");
    write_file(folder / "holed.flac", holed.replace(holed.size() / 2, 100, 100, 'x'));
    EXPECT_THAT(error_of([&] { assets.load_or_throw<Sound>("holed.flac"); }),
                mentions("holed.flac", "damaged after"));
}

TEST_F(SoundFiles, AWavThatWasWrittenToAPipeIsWhole) {
    write("piped.wav", sine(400, 0.1));
    std::string piped = read_file(folder / "piped.wav");
    for (const char* chunk : {"RIFF", "data"}) piped.replace(piped.find(chunk) + 4, 4, 4, '\xff');
    write_file(folder / "piped.wav", piped);
    EXPECT_EQ(assets.get(assets.load_or_throw<Sound>("piped.wav"))->frames(), 4800U);
}

TEST_F(SoundFiles, TagsAndPaddingAroundASoundAreSkipped) {
    const std::string id3 = std::string("ID3\3\0\0\0\0\0\x10", 10) + std::string(16, '\0');
    const std::string padding(70'000, '\0');
    for (const auto& [name, format] : {std::pair{"a.mp3", MP3}, {"a.ogg", OGG}, {"a.flac", FLAC}}) {
        if (format == MP3 && !CAN_WRITE_MP3) continue;
        write(name, sine(400, 0.5), format);
        std::string tagged = id3 + padding;
        tagged += read_file(folder / name);
        tagged += "TAG" + std::string(125, ' ');
        write_file(folder / name, tagged);
        EXPECT_EQ(frames_of(name), 24'000U) << name;
    }
}

TEST_F(SoundFiles, AnMp3WithNoHeaderIsAsLongAsItsFrames) {
    // The loud start has a high bit rate, which makes an estimate from it much too short.
    write("bare.mp3",
          Sound::generate(3, [](double time) { return time < 0.3 ? 0.5 * std::sin(1e9 * time * time) : 0; }),
          MP3, 1);
    std::string bytes = read_file(folder / "bare.mp3");
    write_file(folder / "bare.mp3", bytes.substr(bytes.find("\xFF\xFB", bytes.find("Xing") + 156)));
    EXPECT_NEAR(static_cast<double>(frames_of("bare.mp3")), 3 * 48'000, 4000);
}

TEST_F(SoundFiles, AFlacThatWasWrittenToAPipeIsWholeAndLoops) {
    write("piped.flac", sine(400, 0.25), FLAC);
    write_file(folder / "piped.flac", read_file(folder / "piped.flac").replace(22, 4, 4, '\0'));
    EXPECT_EQ(frames_of("piped.flac"), 12'000U);
    audio.play_music(assets.load<Music>("piped.flac"));
    run(60);
    EXPECT_NEAR(tone(hear(), 400), 1, 0.01);
}

TEST_F(SoundFiles, OggFilesJoinedEndToEndAreWarnedOf) {
    write("joined.ogg", sine(400, 0.5), OGG);
    write("second.ogg", sine(700, 0.2), OGG);
    write_file(folder / "joined.ogg", read_file(folder / "joined.ogg") + read_file(folder / "second.ogg"));
    EXPECT_THAT(log_of([&] { EXPECT_EQ(frames_of("joined.ogg"), 24'000U); }),
                mentions("joined.ogg", "left out"));
}

/// Adds to the count of frames on the last page, and gives that page its checksum again.
std::string overstated(std::string ogg, std::uint8_t in_256s) {
    const std::size_t page = ogg.rfind("OggS");
    ogg[page + 7] = static_cast<char>(ogg[page + 7] + in_256s);
    ogg.replace(page + 22, 4, 4, '\0');
    std::uint32_t sum = 0;
    for (const char byte : ogg.substr(page)) {
        sum ^= std::uint32_t{static_cast<std::uint8_t>(byte)} << 24U;
        for (int bit = 0; bit < 8; ++bit) sum = (sum << 1U) ^ ((sum >> 31U) * 0x04C1'1DB7U);
    }
    for (std::size_t i = 0; i < 4; ++i) ogg[page + 22 + i] = static_cast<char>(sum >> (8 * i));
    return ogg;
}

TEST_F(SoundFiles, AnOggThatOverstatesItsLengthIsAsLongAsItsSound) {
    write("long.ogg", Sound::generate(3, [](double time) { return 0.2 * std::sin(1e5 * time * time); }), OGG,
          1);
    write_file(folder / "long.ogg", overstated(read_file(folder / "long.ogg"), 40));
    EXPECT_NEAR(static_cast<double>(frames_of("long.ogg")), 3 * 48'000, 2048);
}

TEST_F(SoundFiles, MusicOfEveryFormatRepeatsFromItsLoopStartWithNoGap) {
    for (const auto& [name, format] : {std::pair{"a.mp3", MP3}, {"a.ogg", OGG}, {"a.flac", FLAC}}) {
        if (format == MP3 && !CAN_WRITE_MP3) continue;
        write(name, sine(400, 1), format);
        for (const double start : {0.35, 0.6, 0.85}) {
            audio.stop_music();
            audio.play_music(assets.load_or_throw<Music>(name), {.loop_start = start});
            run(54);
            audio.take_recording();
            run(18);
            EXPECT_NEAR(tone(audio.take_recording(), 400), 1, 0.02) << name << " " << start;
        }
    }
}

TEST_F(SoundFiles, ASceneKeepsASourceAndItsPlaceInTheSound) {
    write("hum.wav", sine(400, 1));
    world.spawn(AudioSource{.sound = assets.load<Sound>("hum.wav"), .volume = 0.5F, .range = 20});
    run(30);
    keel::save_scene(world, folder / "scene.json");
    Game other;
    keel::setup_assets(other.app, {.folder = folder.path()});
    const Entity loaded = keel::load_scene(other.world, folder / "scene.json").at(0);
    EXPECT_EQ(other.world.get<AudioSource>(loaded)->time, 0.5F);
    EXPECT_NEAR(tone(other.hear(), 400), 0.5, 0.01);
}

TEST_F(SoundFiles, PythonKeelsAudioSourceIsImported) {
    write("hum.wav", sine(400, 0.05));
    write_file(folder / "python.json", R"({"version": 1, "entities": [
        {"id": 1, "components": {"AudioSource": {"sound_id": 3, "volume": 0.5, "loop": true, "auto_play": true, "playing": false}}},
        {"id": 2, "components": {"AudioSource": {"sound_id": 3, "volume": 1.0, "loop": true, "auto_play": false, "playing": false}}}]})");
    keel::load_scene(world, folder / "python.json", {.python_assets = {.sounds = {{3, "hum.wav"}}}});
    EXPECT_NEAR(tone(hear(), 400), 0.5, 0.01);
}

struct ExpectedSound {
    int rate = 0;
    int channels = 0;
    double frames = 0;
    double frames_approx = 0;
    double frames_tolerance = 0;
};
KEEL_REFLECT(ExpectedSound, rate, channels, frames, frames_approx, frames_tolerance)

struct Expected {
    std::map<std::string, ExpectedSound> audio;
};
KEEL_REFLECT(Expected, audio)

TEST(SampleSounds, AgreeWithTheirHeadersAndStreamAsTheyDecode) {
    SKIP_WITHOUT_SAMPLES();
    Expected expected;
    log_of([&] { expected = keel::load_json<Expected>(samples() / "assets/expected.json"); });
    EXPECT_EQ(std::ssize(expected.audio),
              std::distance(std::filesystem::directory_iterator(samples() / "assets/audio"), {}));
    for (const auto& [name, header] : expected.audio) {
        SCOPED_TRACE(name);
        Game effect;
        const auto handle = effect.app.assets().load_or_throw<Sound>(samples() / "assets" / name);
        const Sound& sound = *effect.app.assets().get(handle);
        EXPECT_EQ(sound.sample_rate(), header.rate);
        EXPECT_EQ(sound.channels(), header.channels);
        EXPECT_NEAR(static_cast<double>(sound.frames()), header.frames + header.frames_approx,
                    header.frames_tolerance);
        effect.audio.play(handle);
        effect.run(90);
        const Sound decoded = effect.audio.take_recording();
        EXPECT_GT(peak(decoded), 0.02);

        Game track;
        const auto music = track.app.assets().load_or_throw<Music>(samples() / "assets" / name);
        const Music& format = *track.app.assets().get(music);
        EXPECT_EQ(std::tuple(format.sample_rate(), format.channels(), format.frames()),
                  std::tuple(sound.sample_rate(), sound.channels(), sound.frames()));
        track.audio.play_music(music, {.loop = false});
        track.run(90);
        std::vector<float> difference = channel(track.audio.take_recording());
        std::ranges::transform(difference, channel(decoded), difference.begin(), std::minus());
        EXPECT_LT(peak(Sound(difference)), 1e-3);
    }
}

} // namespace
