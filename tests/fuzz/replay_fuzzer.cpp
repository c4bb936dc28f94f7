#include "harness.hpp"

#include <keel/app/app.hpp>
#include <keel/core/hash.hpp>

#include <fmt/core.h>

#include <sstream>

using namespace keel;

namespace {

struct Bought {
    int price = 0;
    Entity shop{};
    std::string item{};
};
KEEL_REFLECT(Bought, price, shop, item)

/// A change would otherwise never get past its line's checksum. A line that begins with "#" gets the right
/// one.
std::string with_checksums(std::string_view contents) {
    std::istringstream lines{std::string(contents)};
    std::string text;
    std::uint64_t checksum = 0;
    for (std::string line; std::getline(lines, line); text += lines.eof() ? line : line + '\n') {
        if (!line.starts_with("# ")) continue;
        checksum = hash_combine(checksum, hash_text(line.substr(2)));
        line.replace(0, 1, fmt::format("{:08x}", static_cast<std::uint32_t>(checksum)));
    }
    return text;
}

} // namespace

void fuzz::use_file(std::string_view contents) {
    int count = 0;
    App app({.headless = true,
             .threads = 1,
             .flags = {{"--count", &count, ""}},
             .replay = save("input.replay", with_checksums(contents)),
             .ignore_hashes = true});
    // Only a type that the program injects can be in a replay.
    app.input().inject(Bought{});
    app.system(Phase::Update, [](const InputState& input) { input.mouse_world_position(); });
    for (auto ticks = std::ranges::count(contents, '\n'); ticks > 0; --ticks) app.frame(FIXED_DT);
}
