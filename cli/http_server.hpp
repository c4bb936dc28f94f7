// Just enough HTTP for a browser on this machine. Other sites' pages can reach it too, so it answers only to
// its own address, and takes nothing from whoever lacks its random token.
#pragma once

#include "event_loop.hpp"

#include <list>
#include <string>

namespace keel::cli {

struct HttpRequest {
    bool is_post = false;
    /// With no leading slash, token or query.
    std::string path{};
    /// Whether the path began with the token. That of a POST always did.
    bool has_token = false;
    std::string body{};
};

struct HttpResponse {
    int status = 200;
    std::string body{};
    std::string type = "text/plain; charset=utf-8";
    /// If set, the response never ends, and this is called when the client goes away.
    std::function<void()> on_close{};
};

class HttpServer {
public:
    /// What it throws becomes a response with status 500.
    using Handler = std::function<HttpResponse(const HttpRequest&)>;

    /// Listens on 127.0.0.1, at any free port if `port` is zero or taken.
    HttpServer(EventLoop& loop, int port, Handler handler);
    HttpServer(const HttpServer&) = delete;
    HttpServer& operator=(const HttpServer&) = delete;
    ~HttpServer();

    /// With the token as a folder, so that a page's relative URLs carry it.
    std::string address() const;

private:
    class Connection;

    int listen(int port);

    EventLoop& loop_;
    Handler handler_;
    std::string token_;
    int port_ = 0;
    UvHandle<uv_tcp_t> listener_;
    std::list<Connection> connections_;
};

} // namespace keel::cli
