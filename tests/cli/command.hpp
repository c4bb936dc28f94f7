#pragma once

#include "support/files.hpp"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <vector>

namespace command {

using Words = std::vector<std::string>;

inline const std::filesystem::path TEMPLATES = KEEL_SOURCE_DIR "/cli/templates";
inline const std::filesystem::path MAPS = KEEL_SOURCE_DIR "/tests/tilemap/maps";

inline std::string for_shell(const Words& words) {
    std::string line;
    for (const std::string& word : words) {
        line += " '";
        for (const char letter : word) line += letter == '\'' ? "'\\''" : std::string(1, letter);
        line += "'";
    }
    return line;
}

struct Outcome {
    int status = 0;
    std::string out;
    std::string errors;
};

class Command : public testing::Test {
protected:
    /// A shell line that becomes the command, in the scratch folder and with no display.
    std::string line_for(const Words& arguments) const {
        return "unset DISPLAY WAYLAND_DISPLAY; cd" + for_shell({folder.path()}) + " && exec" +
               for_shell({KEEL_COMMAND}) + for_shell(arguments);
    }

    Outcome keel(const Words& arguments) const {
        const int status = std::system((line_for(arguments) + " >.out 2>.errors").c_str());
        EXPECT_TRUE(WIFEXITED(status)) << "it crashed";
        return {WEXITSTATUS(status), support::read_file(folder / ".out"),
                support::read_file(folder / ".errors")};
    }

    std::string write(const std::string& name, std::string_view bytes) const {
        support::write_file(folder / name, bytes);
        return name;
    }

    /// Of one entity.
    std::string write_scene(const std::string& name, const std::string& components) const {
        return write(name, R"({"version": 2, "entities": [{"components": {)" + components + "}}]}");
    }

    support::ScratchFolder folder;
};

} // namespace command
