#include "harness.hpp"

#include <fmt/core.h>

#include <cstdlib>

namespace {

bench::Contender compiling(std::string name, std::string_view flags) {
    const std::string command = fmt::format(R"(cd "$KEEL_SOURCE" && CPATH=include:$KEEL_ENTT ${{CXX:-c++}} )"
                                            "-std=c++20 {} -c bench/compile/twenty_systems.cpp -o /dev/null",
                                            flags);
    return {std::move(name), [command] { bench::run_in_shell(command); }};
}

void run_compile_suite() {
    setenv("KEEL_SOURCE", KEEL_SOURCE_DIR, 1);
    for (const std::string level : {"-O0", "-O3"}) {
        std::optional<bench::Contender> peer;
#ifdef KEEL_BENCH_ENTT
        setenv("KEEL_ENTT", KEEL_ENTT_INCLUDE, 1);
        peer = compiling("EnTT's registry.hpp", level + " -DFOR_ENTT");
#endif
        bench::compare({"Compile 20 systems at " + level, 1, compiling("Keel", level), peer, 1, 3});
    }
}

const bench::Suite COMPILE_SUITE("compile", run_compile_suite);

} // namespace
