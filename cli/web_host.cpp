#include "web_host.hpp"

#include "console.hpp"
#include "core/paths.hpp"
#include "game_flags.hpp"
#include "text.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/format.h>

#include <charconv>
#include <set>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

HttpResponse not_found() {
    return {404, "There is no such file."};
}

std::string media_type_of(const std::string& name) {
    if (name.ends_with(".html")) return "text/html; charset=utf-8";
    if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
    if (name.ends_with(".wasm")) return "application/wasm";
    return name.ends_with(".png") ? "image/png" : "application/octet-stream";
}

/// The file that a path such as "input/3" names, or null.
const fs::path* numbered_file(std::string_view path, std::string_view prefix,
                              const std::vector<fs::path>& files) {
    if (!path.starts_with(prefix)) return nullptr;
    std::size_t index = 0;
    const char* end = path.data() + path.size();
    const auto [rest, error] = std::from_chars(path.data() + prefix.size(), end, index);
    return error == std::errc{} && rest == end && index < files.size() ? &files[index] : nullptr;
}

/// Whether following it would come back to a folder that the walk is in.
bool is_looping_link(const fs::path& path) {
    if (!fs::is_symlink(path)) return false;
    const fs::path target = fs::canonical(path);
    for (fs::path folder = path.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (detail::is_within(fs::canonical(folder), target)) return true;
    }
    return false;
}

void find_inputs(const fs::path& path, std::set<fs::path>& found) {
    std::error_code unreadable;
    if (fs::is_regular_file(path, unreadable)) found.insert(path);
    if (!fs::is_directory(path, unreadable)) return;
    found.insert(path);
    for (const fs::directory_entry& entry : fs::directory_iterator(path, unreadable)) {
        const fs::path& inner = entry.path();
        // A project's history and builds are large, and no part of its data.
        if (inner.filename() == ".git" || fs::exists(inner / "CMakeCache.txt", unreadable)) continue;
        if (fs::exists(inner, unreadable) && !is_looping_link(inner)) find_inputs(inner, found);
    }
}

template <class Items, class Describe>
std::string json_items(const Items& items, Describe describe) {
    std::string text;
    for (const auto& item : items) text += (text.empty() ? "" : ",") + describe(item);
    return text;
}

} // namespace

WebHost::WebHost(EventLoop& loop, int port)
    : loop_(loop), server_(loop, port, [this](const HttpRequest& request) { return answer(request); }) {}

void WebHost::offer(WebLaunch launch) {
    launch_ = std::move(launch);
    FlagFiles files = resolve_flag_files(launch_.arguments);
    std::set<fs::path> inputs;
    // A missing one is left for the game to name.
    for (const fs::path& file : files.read) {
        if (fs::is_regular_file(file)) inputs.insert(file);
    }
    for (const fs::path& path : launch_.visible) {
        // By both names, since a working folder is known by its real one.
        find_inputs(fs::absolute(path).lexically_normal(), inputs);
        find_inputs(fs::canonical(path), inputs);
    }
    inputs_.assign(inputs.begin(), inputs.end());
    outputs_ = std::move(files.written);
    ++build_;
    program_.emplace(launch_.game.program);
    site_ = make_site(launch_.game, *program_, describe_launch());
}

std::string WebHost::describe_launch() const {
    const auto describe_input = [](const fs::path& path) {
        std::error_code gone;
        const std::uintmax_t size = fs::file_size(path, gone);
        return file_entry(path, fs::is_directory(path), gone ? 0 : size);
    };
    const auto describe_variable = [](const std::string& variable) {
        const std::size_t equals = variable.find('=');
        return quoted_literal(variable.substr(0, equals)) + ':' + quoted_literal(variable.substr(equals + 1));
    };
    const auto describe_path = [](const fs::path& path) { return quoted_literal(path.string()); };
    std::string json = fmt::format(
        R"({{"build": {}, "isHeadless": {}, "arguments": [{}], "environment": {{{}}}, "inputs": [{}], "outputs": [{}])",
        build_, launch_.is_headless, json_items(launch_.arguments, quoted_literal),
        json_items(launch_.environment, describe_variable), json_items(inputs_, describe_input),
        json_items(outputs_, describe_path));
    if (launch_.keeps_paths) {
        json += fmt::format(R"(, "program": {}, "workingFolder": {})",
                            describe_path(launch_.game.program.parent_path() / launch_.game.name),
                            describe_path(fs::current_path()));
    }
    return json + '}';
}

HttpResponse WebHost::answer(const HttpRequest& request) {
    try {
        if (request.is_post) return take_report(request);
        if (request.has_token) return serve_runner(request);
        // The game as it ships, for whoever types the short address.
        return launch_.is_headless ? not_found() : serve_site(request);
    } catch (const std::exception& error) {
        print_error(error.what());
        has_failed_ = true;
        throw;
    }
}

HttpResponse WebHost::serve_site(const HttpRequest& request) {
    const std::string name = request.path.empty() ? "index.html" : request.path;
    // So a reload shows the assets as they are now.
    if (name == "index.html" && !launch_.is_headless)
        site_ = make_site(launch_.game, *program_, request.has_token ? describe_launch() : "");
    const auto file = site_.find(name);
    return file == site_.end() ? not_found() : HttpResponse{200, file->second, media_type_of(name)};
}

HttpResponse WebHost::serve_runner(const HttpRequest& request) {
    if (request.path == "build") return {200, std::to_string(build_)};
    if (request.path == "lifeline") {
        has_page_come_ = true;
        return {.on_close = [this] { has_page_gone_ = true; }};
    }
    // The page drops the first byte.
    if (const fs::path* file = numbered_file(request.path, "input/", inputs_))
        return {200, ' ' + read_whole_file(*file)};
    return serve_site(request);
}

HttpResponse WebHost::take_report(const HttpRequest& request) {
    if (request.path == "stdout" || request.path == "stderr") {
        relay(loop_, request.path == "stdout" ? stdout : stderr, request.body);
    } else if (const fs::path* file = numbered_file(request.path, "output/", outputs_)) {
        write_file_atomically(*file, request.body);
    } else if (request.path == "exit") {
        int status = 1;
        std::from_chars(request.body.data(), request.body.data() + request.body.size(), status);
        // A file that could not be read or brought back is a failure that the game cannot know of.
        status_ = status == 0 && has_failed_ ? 1 : status;
    } else {
        return not_found();
    }
    return {};
}

} // namespace keel::cli
