// The arena as a program, with a bot at the controls. It ends by printing who came and went.
#include "arena.hpp"

#include <cstdio>

int main(int argc, char** argv) {
    int seed = 0;
    keel::App app({.title = "Arena", .flags = {{"--bot", &seed, "The bot's seed"}}}, argc, argv);
    arena::setup(app, 20);
    arena::Bot bot(static_cast<std::uint64_t>(seed));
    app.system(keel::Phase::PreRender, [&bot](keel::Input& input) { bot.act(input); });
    const int status = app.run();
    std::printf("comings %s.\n", app.world().resource<arena::Tally>().comings.c_str());
    return status;
}
