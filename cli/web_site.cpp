#include "web_site.hpp"

#include "installation.hpp"
#include "text.hpp"

#include <keel/assets/files.hpp>

#include <fmt/format.h>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

/// web/files.js reads it, and describes it.
std::string make_pack(const Game& game) {
    std::vector<std::string> entries;
    std::string contents;
    for (const auto& [source, shipped] : list_data(game)) {
        const bool is_folder = fs::is_directory(source);
        const std::string bytes = is_folder ? "" : read_whole_file(source);
        entries.push_back(file_entry(shipped, is_folder, bytes.size()));
        contents += bytes;
    }
    return contents.insert(0, fmt::format("[{}]\n", fmt::join(entries, ",")));
}

/// The query keeps a cache from mixing the files of two builds.
std::string describe_download(const WebSite& site, const std::string& name) {
    const std::string& bytes = site.at(name);
    return fmt::format(R"({{"url": "{}?{:x}", "size": {}}})", name, std::hash<std::string>{}(bytes),
                       bytes.size());
}

/// It holds its style and scripts, so that it can explain the failure of any other download.
std::string make_page(const Game& game, const WebSite& site, std::string_view launch) {
    const fs::path sources = web_folder();
    std::string script;
    for (const char* file : {"cover.js", "focus.js", "download.js", "files.js", "storage.js", "play.js"})
        script += read_whole_file(sources / file) + '\n';
    if (!launch.empty()) script += read_whole_file(sources / "runner.js");

    const std::string description = fmt::format(
        R"({{"name": {}, "script": {}, "wasm": {}, "pack": {}, "launch": {}}})", quoted_literal(game.name),
        describe_download(site, "game.js"), describe_download(site, "game.wasm"),
        describe_download(site, "game.pack"), launch.empty() ? "null" : launch);
    return fill_in(read_whole_file(sources / "index.html"),
                   {{"@TITLE@", html_text(game.title)},
                    {"@ICON@", site.contains("icon.png") ? "icon.png" : "data:,"},
                    {"@STYLE@", read_whole_file(sources / "page.css")},
                    {"@SCRIPT@", script},
                    // Or a name could end the element that holds it.
                    {"@GAME@", fill_in(description, {{"<", "\\u003c"}})}});
}

} // namespace

WebProgram::WebProgram(fs::path script_file)
    : script(read_whole_file(script_file)), wasm(read_whole_file(script_file.replace_extension(".wasm"))) {}

WebSite make_site(const Game& game, const WebProgram& program, std::string_view launch) {
    // The names are fixed, so that none needs escaping in a URL.
    WebSite site;
    site["game.js"] = program.script;
    site["game.wasm"] = program.wasm;
    site["game.pack"] = make_pack(game);
    if (!game.icon.empty()) site["icon.png"] = read_whole_file(game.icon);
    site["index.html"] = make_page(game, site, launch);
    return site;
}

std::string file_entry(const fs::path& path, bool is_folder, std::uintmax_t size) {
    return fmt::format("[{},{}]", quoted_literal(path.string()), is_folder ? "null" : std::to_string(size));
}

} // namespace keel::cli
