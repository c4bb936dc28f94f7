#include "http_server.hpp"

#include "text.hpp"

#include <keel/assets/files.hpp>
#include <keel/core/error.hpp>

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <map>
#include <sstream>

namespace keel::cli {
namespace {

constexpr std::size_t MAX_HEAD_SIZE = std::size_t{64} << 10;

struct Head {
    std::string method;
    std::string target;
    /// By their names in lower case.
    std::map<std::string, std::string> fields;
};

Head parse_head(const std::string& text) {
    Head head;
    std::istringstream lines(text);
    std::string line;
    std::getline(lines, line);
    std::istringstream(line) >> head.method >> head.target;
    while (std::getline(lines, line)) {
        const std::size_t colon = line.find(':');
        if (colon == std::string::npos) continue;
        // The fields that matter here are one word each.
        std::istringstream(line.substr(colon + 1)) >> head.fields[lower_case(line.substr(0, colon))];
    }
    return head;
}

std::string random_token() {
    std::array<unsigned char, 16> bytes{};
    if (const int result = uv_random(nullptr, nullptr, bytes.data(), bytes.size(), 0, nullptr); result < 0)
        throw Error(fmt::format("cannot get random numbers: {}", uv_strerror(result)));
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

uv_stream_t* as_stream(const UvHandle<uv_tcp_t>& socket) {
    return reinterpret_cast<uv_stream_t*>(socket.get());
}

} // namespace

class HttpServer::Connection {
public:
    explicit Connection(HttpServer& server) : server_(server), socket_(new uv_tcp_t{}) {
        uv_tcp_init(server.loop_.native(), socket_.get());
        socket_->data = this;
        uv_accept(as_stream(server.listener_), as_stream(socket_));
        uv_tcp_nodelay(socket_.get(), 1);
        const auto allocate = [](uv_handle_t* socket, std::size_t /*size*/, uv_buf_t* buffer) {
            auto& space = static_cast<Connection*>(socket->data)->space_;
            *buffer = uv_buf_init(space.data(), static_cast<unsigned>(space.size()));
        };
        uv_read_start(as_stream(socket_), allocate,
                      [](uv_stream_t* socket, ssize_t size, const uv_buf_t* buffer) {
                          auto& connection = *static_cast<Connection*>(socket->data);
                          if (size < 0) connection.close();
                          if (size > 0) connection.receive({buffer->base, static_cast<std::size_t>(size)});
                      });
    }

private:
    void close() {
        if (on_close_) on_close_();
        server_.connections_.remove_if([this](const Connection& other) { return &other == this; });
    }

    void receive(std::string_view bytes) {
        if (is_finished_) return;
        received_ += bytes;
        while (!is_finished_ && (request_ || take_head()) && received_.size() >= body_size_) {
            request_->body = received_.substr(0, body_size_);
            received_.erase(0, body_size_);
            respond(answer(*request_));
            request_.reset();
        }
    }

    /// False if it is not all here, or is refused. So nothing of a refused request's body is kept.
    bool take_head() {
        const std::size_t end = received_.find("\r\n\r\n");
        if (std::min(end, received_.size()) > MAX_HEAD_SIZE) return refuse(431, "The headers are too long.");
        if (end == std::string::npos) return false;
        Head head = parse_head(received_.substr(0, end));
        received_.erase(0, end + 4);

        // Any other name may be one that a foreign site has pointed at this machine.
        const std::string& host = head.fields["host"];
        const std::string port = fmt::format(":{}", server_.port_);
        if (host != "127.0.0.1" + port && host != "localhost" + port) return refuse(403, "Wrong host.");
        if (head.method != "GET" && head.method != "POST")
            return refuse(405, "Only GET and POST are served.");
        if (!head.target.starts_with('/')) return refuse(400, "The path must begin with a slash.");

        HttpRequest request{.is_post = head.method == "POST",
                            .path = head.target.substr(0, head.target.find('?')).substr(1)};
        request.has_token = request.path.starts_with(server_.token_ + '/');
        if (request.has_token) request.path.erase(0, server_.token_.size() + 1);
        if (request.is_post && !request.has_token) return refuse(403, "The token is missing.");

        const std::string& length = head.fields.try_emplace("content-length", "0").first->second;
        const auto [rest, error] = std::from_chars(length.data(), length.data() + length.size(), body_size_);
        if (error != std::errc{} || *rest != '\0' || head.fields.contains("transfer-encoding"))
            return refuse(411, "A body needs a length.");
        if (body_size_ > (request.is_post ? MAX_FILE_SIZE : 0)) return refuse(413, "The body is too long.");
        request_ = std::move(request);
        return true;
    }

    HttpResponse answer(const HttpRequest& request) const {
        try {
            return server_.handler_(request);
        } catch (const std::exception& error) {
            return {500, error.what()};
        }
    }

    bool refuse(int status, std::string reason) {
        is_finished_ = true;
        respond({status, std::move(reason)});
        return false;
    }

    void respond(HttpResponse response) {
        on_close_ = std::move(response.on_close);
        if (on_close_) is_finished_ = true;
        write(fmt::format("HTTP/1.1 {} \r\nContent-Type: {}\r\nCache-Control: no-store\r\n"
                          "X-Content-Type-Options: nosniff\r\nCross-Origin-Resource-Policy: same-origin\r\n"
                          "Connection: {}\r\n{}\r\n",
                          response.status, response.type, is_finished_ ? "close" : "keep-alive",
                          on_close_ ? "" : fmt::format("Content-Length: {}\r\n", response.body.size())));
        if (!response.body.empty()) write(std::move(response.body));
    }

    void write(std::string bytes) {
        struct Write {
            uv_write_t request;
            std::string bytes;
        };
        auto* pending = new Write{{}, std::move(bytes)};
        pending->request.data = pending;
        const uv_buf_t buffer{.base = pending->bytes.data(), .len = pending->bytes.size()};
        // A failure shows in the next read too, which closes the connection.
        const auto on_written = [](uv_write_t* done, int /*status*/) {
            delete static_cast<Write*>(done->data);
        };
        if (uv_write(&pending->request, as_stream(socket_), &buffer, 1, on_written) < 0) delete pending;
    }

    HttpServer& server_;
    UvHandle<uv_tcp_t> socket_;
    std::array<char, 65536> space_{};
    std::string received_;
    /// One whose body is still coming.
    std::optional<HttpRequest> request_;
    std::size_t body_size_ = 0;
    /// No more requests are read.
    bool is_finished_ = false;
    std::function<void()> on_close_;
};

HttpServer::HttpServer(EventLoop& loop, int port, Handler handler)
    : loop_(loop), handler_(std::move(handler)), token_(random_token()) {
    int result = listen(port);
    if (result == UV_EADDRINUSE) result = listen(0);
    if (result < 0) throw Error(fmt::format("cannot listen on 127.0.0.1: {}", uv_strerror(result)));
    sockaddr_in bound{};
    int size = sizeof bound;
    uv_tcp_getsockname(listener_.get(), reinterpret_cast<sockaddr*>(&bound), &size);
    port_ = ntohs(bound.sin_port);
}

HttpServer::~HttpServer() = default;

int HttpServer::listen(int port) {
    listener_.reset(new uv_tcp_t{});
    uv_tcp_init(loop_.native(), listener_.get());
    listener_->data = this;
    sockaddr_in loopback{};
    uv_ip4_addr("127.0.0.1", port, &loopback);
    if (const int result = uv_tcp_bind(listener_.get(), reinterpret_cast<sockaddr*>(&loopback), 0);
        result < 0)
        return result;
    return uv_listen(as_stream(listener_), SOMAXCONN, [](uv_stream_t* listener, int status) {
        auto& server = *static_cast<HttpServer*>(listener->data);
        if (status == 0) server.connections_.emplace_back(server);
    });
}

std::string HttpServer::address() const {
    return fmt::format("http://127.0.0.1:{}/{}/", port_, token_);
}

} // namespace keel::cli
