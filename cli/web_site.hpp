// The files that make a game a web page. cli/web/ has the page's own sources.
#pragma once

#include "game.hpp"

#include <map>

namespace keel::cli {

/// What Emscripten links. It is read at once, so that a build in progress cannot change half of it.
struct WebProgram {
    explicit WebProgram(std::filesystem::path script_file);

    std::string script;
    std::string wasm;
};

/// From a file's name to its bytes.
using WebSite = std::map<std::string, std::string>;

/// With a `launch`, the JSON that web/runner.js reads, the page reports to the server that it came from.
WebSite make_site(const Game& game, const WebProgram& program, std::string_view launch = {});

/// How the page's lists name a file, or a folder: as JSON's [path, size], where a folder's size is null.
std::string file_entry(const std::filesystem::path& path, bool is_folder, std::uintmax_t size);

} // namespace keel::cli
