// The command's side of web/runner.js: serves a game, and takes its output, its files and its status.
#pragma once

#include "http_server.hpp"
#include "web_site.hpp"

namespace keel::cli {

struct WebLaunch {
    Game game{};
    std::vector<std::string> arguments{};
    /// As NAME=VALUE.
    std::vector<std::string> environment{};
    /// Files and folders of this machine that the game sees a copy of, at the same absolute paths.
    std::vector<std::filesystem::path> visible{};
    /// The program's own path and its working folder are those on this machine, not /game and /home/player.
    bool keeps_paths = false;
    bool is_headless = false;
};

class WebHost {
public:
    /// Zero is any free port.
    WebHost(EventLoop& loop, int port);

    /// A page that has an earlier game reloads.
    void offer(WebLaunch launch);

    std::string address() const { return server_.address(); }
    std::optional<int> status() const { return status_; }
    /// Only a headless page tells of these.
    bool has_page_come() const { return has_page_come_; }
    bool has_page_gone() const { return has_page_gone_; }

private:
    std::string describe_launch() const;
    HttpResponse answer(const HttpRequest& request);
    HttpResponse serve_site(const HttpRequest& request);
    HttpResponse serve_runner(const HttpRequest& request);
    HttpResponse take_report(const HttpRequest& request);

    EventLoop& loop_;
    WebLaunch launch_;
    std::optional<WebProgram> program_;
    WebSite site_;
    /// The page names these by their indices, so it can reach no other file.
    std::vector<std::filesystem::path> inputs_;
    std::vector<std::filesystem::path> outputs_;
    int build_ = 0;
    std::optional<int> status_;
    bool has_failed_ = false;
    bool has_page_come_ = false;
    bool has_page_gone_ = false;
    HttpServer server_;
};

} // namespace keel::cli
