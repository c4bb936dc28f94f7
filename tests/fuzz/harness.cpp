#include "harness.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <cstdint>
#include <fstream>
#include <random>

namespace fuzz {
namespace {

struct Session {
    Session() { std::filesystem::copy(KEEL_SOURCE_DIR "/tests/tilemap/maps", folder); }
    /// A run in which nearly every file is refused has tested little.
    ~Session() {
        fmt::print("{} files were used, and {} refused\n", used, refused);
        std::filesystem::remove_all(folder);
    }

    std::filesystem::path folder =
        std::filesystem::temp_directory_path() / fmt::format("keel-fuzz-{}", std::random_device{}());
    std::size_t used = 0;
    std::size_t refused = 0;
};

Session& session() {
    static Session only;
    return only;
}

/// A loader's exceptions all come out as keel::Errors, so the unplanned ones are known by their words.
void check_names_a_cause(std::string_view message, std::string_view contents) {
    for (const std::string_view words :
         {"::_M_", "std::bad_", "bad optional", "std::get:", "max_size()", "::at"})
        if (message.find(words) != std::string_view::npos && contents.find(words) == std::string_view::npos)
            report(message);
}

} // namespace

const std::filesystem::path& folder() {
    return session().folder;
}

std::filesystem::path save(std::string_view name, std::string_view contents) {
    std::ofstream(folder() / name, std::ios::binary) << contents;
    return folder() / name;
}

void report(std::string_view finding) {
    // `./dev fuzz` closes stderr, which the readers fill with warnings.
    fmt::print("finding: {}\n", finding);
    std::fflush(stdout);
    std::abort();
}

} // namespace fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string_view contents(reinterpret_cast<const char*>(data), size);
    try {
        fuzz::use_file(contents);
        ++fuzz::session().used;
    } catch (const keel::Error& error) {
        fuzz::check_names_a_cause(error.what(), contents);
        ++fuzz::session().refused;
    } catch (const std::exception& error) {
        fuzz::report(error.what());
    }
    return 0;
}
