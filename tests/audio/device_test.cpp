#ifdef __linux__

#include "studio.hpp"
#include "support/files.hpp"

#include <keel/ecs/driver.hpp>

#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace {

using namespace studio;
using keel::AudioOutput;

/// OpenAL chooses its driver once a process, so each of these runs in a new one.
template <class Body>
[[noreturn]] void with_driver(const char* driver, Body body) {
    setenv("ALSOFT_DRIVERS", driver, 1);
    body();
    std::exit(testing::Test::HasFailure() ? 1 : 0);
}

void play_with_no_device() {
    EXPECT_EQ(log_of([] { Game({.output = AudioOutput::Device}).run(1); }), "") << "headless";
    keel::World world;
    const std::string log = log_of([&] {
        keel::Audio& audio = keel::setup_audio(world);
        const Voice voice = audio.play(world.resource<keel::Assets>().add("beep", sine(400, 0.5)));
        int ticks = 0;
        for (; audio.is_playing(voice); ++ticks) world.tick();
        EXPECT_EQ(ticks, 30);
    });
    EXPECT_THAT(log, mentions("no sound device"));
    EXPECT_EQ(log.find("no sound device"), log.rfind("no sound device"));
}

/// The wave driver is a device with its own thread and clock, which writes a file.
void play_through_a_stall() {
    const ScratchFolder folder;
    write_file(folder / "alsoft.conf", "[wave]\nfile=" + (folder / "out.wav").string() + "\n");
    setenv("ALSOFT_CONF", (folder / "alsoft.conf").c_str(), 1);
    {
        keel::World world;
        keel::Audio& audio = keel::setup_audio(world);
        audio.play_music(world.resource<keel::Assets>().add("tune", keel::Music(sine(400, 0.1))));
        world.tick();
        constexpr std::uintmax_t BYTES_A_SECOND = std::uintmax_t{keel::MIX_RATE} * 2 * sizeof(float);
        while (std::filesystem::file_size(folder / "out.wav") < 2 * BYTES_A_SECOND)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    keel::Assets assets;
    const auto written = assets.get(assets.load_or_throw<Sound>(folder / "out.wav"))->samples();
    const auto late = written.subspan(std::size_t{3} * keel::MIX_RATE, keel::MIX_RATE / 5);
    EXPECT_NEAR(tone(Sound({late.begin(), late.end()}, keel::MIX_RATE, 2), 400), 1, 0.01);
}

TEST(Device, WithNoneThereIsOneWarningAndSoundsFinishOnTime) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    // With no file to write, the wave driver has no device.
    EXPECT_EXIT(with_driver("wave", play_with_no_device), testing::ExitedWithCode(0), "");
}

TEST(Device, MusicKeepsPlayingWhileNoFrameRuns) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(with_driver("wave", play_through_a_stall), testing::ExitedWithCode(0), "");
}

/// Each of `seconds` has a tone of its own: 400 Hz, 500 Hz and so on.
Sound rising_tones(int seconds) {
    std::vector<float> samples;
    for (int second = 0; second < seconds; ++second) {
        const Sound part = sine(400 + 100 * second, 1);
        samples.insert(samples.end(), part.samples().begin(), part.samples().end());
    }
    return Sound(std::move(samples), keel::MIX_RATE, 2);
}

/// A game on a real device. Its clock stands still while it waits, so that no result depends on how long that
/// is.
struct Listening {
    template <class Condition>
    bool wait_until(Condition is_done) {
        for (int tries = 0; tries < 2000; ++tries) {
            driver.step(world, 0);
            if (is_done()) return true;
            std::this_thread::sleep_for(std::chrono::milliseconds(10));
        }
        return false;
    }

    void run(int ticks) {
        for (int tick = 0; tick < ticks; ++tick) driver.step(world, 1.0 / 60);
    }

    keel::World world;
    keel::FixedStepDriver driver;
    keel::Audio& audio = keel::setup_audio(world);
    keel::Assets& assets = world.resource<keel::Assets>();
};

void use_settings(const ScratchFolder& folder, const std::string& text) {
    write_file(folder / "alsoft.conf", text);
    setenv("ALSOFT_CONF", (folder / "alsoft.conf").c_str(), 1);
}

/// The first tenth of a second that the wave driver wrote after any silence, or nothing as yet.
Sound first_heard(const std::filesystem::path& path, int channels) {
    const std::string bytes = read_file(path);
    const std::size_t header = bytes.find("data");
    if (header == std::string::npos || bytes.size() < header + 8) return {};
    const auto width = static_cast<std::size_t>(channels);
    std::vector<float> samples((bytes.size() - header - 8) / sizeof(float));
    bytes.copy(reinterpret_cast<char*>(samples.data()), samples.size() * sizeof(float), header + 8);
    const auto loud = std::ranges::find_if(samples, [](float sample) { return std::abs(sample) > 0.01F; });
    const std::size_t first = static_cast<std::size_t>(loud - samples.begin()) / width * width;
    const std::size_t count = width * keel::MIX_RATE / 10;
    if (first + count > samples.size()) return {};
    const auto heard = std::span(samples).subspan(first, count);
    return Sound({heard.begin(), heard.end()}, keel::MIX_RATE, channels);
}

void play_in_mono() {
    const ScratchFolder folder;
    use_settings(folder, "channels=mono\n[wave]\nfile=" + (folder / "out.wav").string() + "\n");
    Listening game;
    std::vector<float> sides;
    const std::vector<float> right = channel(sine(700, 1));
    for (const float left : channel(sine(400, 1))) sides.insert(sides.end(), {left, right[sides.size() / 2]});
    game.audio.play_music(game.assets.add("sides", keel::Music(Sound(sides, keel::MIX_RATE, 2))));
    Sound heard;
    ASSERT_TRUE(game.wait_until([&] { return (heard = first_heard(folder / "out.wav", 1)).frames() > 0; }));
    EXPECT_NEAR(tone(heard, 400), 1, 0.05);
    EXPECT_NEAR(tone(heard, 700), 1, 0.05);
}

TEST(Device, AMonoOnePlaysBothSidesOfStereo) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(with_driver("wave", play_in_mono), testing::ExitedWithCode(0), "");
}

/// The wave driver has no device while its file's folder is missing, and loses it when a write fails.
void play_while_the_device_comes_and_goes(bool is_music) {
    const ScratchFolder folder;
    const std::filesystem::path out = folder / "plugged/out.wav";
    use_settings(folder, "[wave]\nfile=" + out.string() + "\n");
    Listening game;
    if (is_music)
        game.audio.play_music(game.assets.add("tones", keel::Music(rising_tones(4))));
    else
        game.audio.play(game.assets.add("tones", rising_tones(4)), {.loop = true});
    const auto plug_in_and_hear = [&](double hertz) {
        std::filesystem::create_directory(out.parent_path());
        Sound heard;
        ASSERT_TRUE(game.wait_until([&] { return (heard = first_heard(out, 2)).frames() > 0; }));
        EXPECT_NEAR(tone(heard, hertz), 1, 0.3);
    };
    game.run(70);
    plug_in_and_hear(500);

    const auto is_open = [] {
        return std::ranges::any_of(
            std::filesystem::directory_iterator("/proc/self/fd"), [](const auto& file) {
                std::error_code closed;
                return std::filesystem::read_symlink(file, closed).string().find("out.wav") !=
                       std::string::npos;
            });
    };
    std::filesystem::remove_all(out.parent_path());
    rlimit usual{};
    getrlimit(RLIMIT_FSIZE, &usual);
    const rlimit small{.rlim_cur = 10'000, .rlim_max = usual.rlim_max};
    std::signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &small);
    const bool was_lost = game.wait_until([&] { return !is_open(); });
    setrlimit(RLIMIT_FSIZE, &usual);
    ASSERT_TRUE(was_lost);
    game.run(120);
    plug_in_and_hear(700);
}

TEST(Device, WhenOneArrivesOrReturnsMusicAndLoopsGoOnFromWhereTheyShouldBe) {
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(with_driver("wave", [] { play_while_the_device_comes_and_goes(true); }),
                testing::ExitedWithCode(0), "");
    EXPECT_EXIT(with_driver("wave", [] { play_while_the_device_comes_and_goes(false); }),
                testing::ExitedWithCode(0), "");
}

/// A PulseAudio server on a private socket, with the outputs "first" and "second", which play to nowhere.
class PulseServer {
public:
    PulseServer() {
        for (const char* name :
             {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR", "PULSE_RUNTIME_PATH", "PULSE_STATE_PATH"})
            setenv(name, folder_.path().c_str(), 1);
        const std::string socket = (folder_ / "socket").string();
        setenv("PULSE_SERVER", ("unix:" + socket).c_str(), 1);
        setenv("DBUS_SESSION_BUS_ADDRESS", ("unix:path=" + (folder_ / "no-bus").string()).c_str(), 1);
        write_file(folder_ / "server.pa", "load-module module-null-sink sink_name=first\n"
                                          "load-module module-null-sink sink_name=second\n"
                                          "set-default-sink first\n"
                                          "load-module module-native-protocol-unix auth-anonymous=1 socket=" +
                                              socket + "\n");
        start();
    }
    PulseServer(const PulseServer&) = delete;
    PulseServer& operator=(const PulseServer&) = delete;
    ~PulseServer() { stop(); }

    void start() {
        std::string line =
            "exec pulseaudio -n --daemonize=no --use-pid-file=no --exit-idle-time=60 --realtime=no "
            "--high-priority=no --disable-shm -F \"$HOME/server.pa\" 2>/dev/null";
        std::string shell = "sh";
        std::string flag = "-c";
        const std::array<char*, 4> words{shell.data(), flag.data(), line.data(), nullptr};
        ASSERT_EQ(posix_spawnp(&process_, "sh", nullptr, nullptr, words.data(), environ), 0);
        for (int tries = 0; tries < 1000 && ask("info").empty(); ++tries)
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }

    void stop() {
        if (process_ == 0) return;
        kill(process_, SIGTERM);
        waitpid(std::exchange(process_, 0), nullptr, 0);
    }

    std::string ask(const std::string& request) const {
        const int status =
            std::system(("LC_ALL=C pactl " + request + " >\"$HOME/answer\" 2>/dev/null").c_str());
        return status == 0 ? read_file(folder_ / "answer") : "";
    }

    /// Whether the output with that number has a stream that is running.
    bool plays_on(int sink) const {
        const std::string streams = ask("list sink-inputs");
        return streams.find("Sink: " + std::to_string(sink)) != std::string::npos &&
               streams.find("Corked: no") != std::string::npos;
    }

private:
    ScratchFolder folder_;
    pid_t process_ = 0;
};

void play_on_pulseaudio() {
    PulseServer server;
    Listening game;
    game.audio.play_music(game.assets.add("tune", keel::Music(sine(400, 1))));
    ASSERT_TRUE(game.wait_until([&] { return server.plays_on(0); }));
    server.ask("set-default-sink second");
    ASSERT_TRUE(game.wait_until([&] { return server.plays_on(1); })) << "another default";
    server.ask("unload-module 1");
    ASSERT_TRUE(game.wait_until([&] { return server.plays_on(0); })) << "unplugged";
    server.ask("unload-module 0");
    server.ask("load-module module-null-sink sink_name=third");
    ASSERT_TRUE(game.wait_until([&] { return server.plays_on(2); })) << "after there was none";
    server.stop();
    server.start();
    ASSERT_TRUE(game.wait_until([&] { return server.plays_on(0); })) << "after the server's restart";
}

TEST(Device, SoundFollowsPulseAudiosDefaultOutputAndOutlivesItsServer) {
    if (std::system("command -v pulseaudio >/dev/null && command -v pactl >/dev/null") != 0)
        GTEST_SKIP() << "PulseAudio is not installed";
    GTEST_FLAG_SET(death_test_style, "threadsafe");
    EXPECT_EXIT(with_driver("pulse", play_on_pulseaudio), testing::ExitedWithCode(0), "");
}

} // namespace

#endif
