// From saving a source file of a new project under `keel run` to the first frame of the restarted game. The
// peer only compiles, without optimising, a file that includes EnTT and uses one view.
#include "harness.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>

namespace {

using bench::run_in_shell;

/// A new project under `keel run`, whose game prints a line once it has drawn a frame.
class LiveProject {
public:
    explicit LiveProject(const std::string& template_name) {
        setenv("KEEL_BUILD", KEEL_BUILD_DIR, 1);
        run_in_shell(fmt::format(
            R"(cd "$KEEL_BUILD" && rm -rf restart && cmake --install . --prefix restart >/dev/null &&
                                    restart/bin/keel new restart/game --template {} 2>/dev/null)",
            template_name));
        std::string main = keel::read_whole_file(folder_ / "main.cpp");
        main.insert(main.rfind("return app.run();"),
                    R"(app.frame(0); std::puts("drawn"); std::fflush(stdout); )");
        keel::write_file_atomically(folder_ / "main.cpp", main);
        // The window is tiny so that, where there is no GPU, drawing leaves the processor to the compilers.
        output_ = popen(
            R"(cd "$KEEL_BUILD/restart" && echo $$ && export SDL_VIDEODRIVER=offscreen ALSOFT_DRIVERS=null &&
                           exec bin/keel run -C game -- --size 64x36 2>log.txt)",
            "r");
        keel_ = std::stoi(next_line());
        next_line();
    }
    LiveProject(const LiveProject&) = delete;
    LiveProject& operator=(const LiveProject&) = delete;
    ~LiveProject() {
        kill(keel_, SIGTERM);
        pclose(output_);
    }

    void edit_and_wait(const std::string& file) {
        const std::string addition = fmt::format("int edit_{0} = {0};\n", ++edits_);
        keel::write_file_atomically(folder_ / file, keel::read_whole_file(folder_ / file) + addition);
        next_line();
    }

private:
    std::string next_line() {
        std::array<char, 64> line{};
        if (!std::fgets(line.data(), line.size(), output_))
            throw keel::Error("`keel run` ended: see " KEEL_BUILD_DIR "/restart/log.txt");
        return line.data();
    }

    std::filesystem::path folder_ = KEEL_BUILD_DIR "/restart/game";
    std::FILE* output_ = nullptr;
    int keel_ = 0;
    int edits_ = 0;
};

std::optional<bench::Contender> entt_compilation() {
#ifdef KEEL_BENCH_ENTT
    setenv("KEEL_ENTT", KEEL_ENTT_INCLUDE, 1);
    keel::write_file_atomically(KEEL_BUILD_DIR "/restart/view.cpp", R"(#include <entt/entt.hpp>
        struct Position { float x, y; };
        void move(entt::registry& registry) { registry.view<Position>().each([](Position& p) { p.x += 1; }); })");
    const auto compile = [] {
        run_in_shell(R"(cd "$KEEL_BUILD/restart" && CPATH=$KEEL_ENTT ${CXX:-c++} -std=c++20 -c view.cpp)");
    };
    return bench::Contender{.name = "Compile one EnTT view", .run = compile};
#else
    return std::nullopt;
#endif
}

void run_restart_suite() {
    for (const std::string template_name : {"2d", "3d"}) {
        LiveProject project(template_name);
        for (const std::string file : {"main.cpp", "game.cpp"}) {
            bench::compare(
                {.work = fmt::format("Save {} of the {} template, to first frame", file, template_name),
                 .ours = {.run = [&] { project.edit_and_wait(file); }},
                 .peer = entt_compilation(),
                 .target = file == "game.cpp" ? 1.0 : 1.5,
                 .rounds = 5});
        }
    }
}

const bench::Suite RESTART_SUITE("restart", run_restart_suite);

} // namespace
