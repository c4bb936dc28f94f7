// A page can only open WebSockets. Their events come between frames.
#include "net/connection.hpp"
#include "net/protocol.hpp"

#include <keel/core/error.hpp>

#include <emscripten/emscripten.h>
#include <emscripten/websocket.h>
#include <fmt/core.h>

#include <deque>
#include <utility>

// clang-format off
EM_JS(bool, keel_is_page_secure, (), { return location.protocol === "https:"; });
// The constructor throws for an address that it will not try, and Emscripten's wrapper lets that through.
EM_JS(bool, keel_can_open_socket, (const char* text), {
    try {
        const url = new URL(UTF8ToString(text));
        const isLocal = ["localhost", "127.0.0.1"].includes(url.hostname);
        return !url.href.includes("#") &&
            (url.protocol === "wss:" || (url.protocol === "ws:" && (location.protocol !== "https:" || isLocal)));
    } catch {
        return false;
    }
});
// clang-format on

namespace keel::net {
namespace {

class PageSocket : public Connection {
public:
    explicit PageSocket(const std::string& url) {
        EmscriptenWebSocketCreateAttributes attributes{url.c_str(), nullptr, EM_TRUE};
        socket_ = emscripten_websocket_new(&attributes);
        if (socket_ <= 0) throw Error("this browser has no WebSockets");
        emscripten_websocket_set_onopen_callback(socket_, this, on_open);
        emscripten_websocket_set_onmessage_callback(socket_, this, on_message);
        emscripten_websocket_set_onclose_callback(socket_, this, on_close);
    }

    ~PageSocket() override {
        constexpr unsigned short NORMAL_CLOSURE = 1000;
        emscripten_websocket_close(socket_, NORMAL_CLOSURE, nullptr);
        emscripten_websocket_delete(socket_);
    }

    void send(std::string_view message, Delivery delivery) override {
        if (is_closed_) return;
        if (is_open_)
            emscripten_websocket_send_binary(socket_, const_cast<char*>(message.data()),
                                             static_cast<std::uint32_t>(message.size()));
        else if (delivery == Delivery::Reliable)
            early_.emplace_back(message);
    }

    std::optional<std::string> receive() override {
        std::optional<std::string> message = take_first(inbox_);
        if (message) inbox_bytes_ -= cost_of(message->size());
        return message;
    }

    bool is_closed() const override { return is_closed_; }

private:
    static std::size_t cost_of(std::size_t bytes) { return bytes + sizeof(std::string); }

    static EM_BOOL on_open(int /*type*/, const EmscriptenWebSocketOpenEvent* /*event*/, void* data) {
        auto& self = *static_cast<PageSocket*>(data);
        self.is_open_ = true;
        for (const std::string& message : std::exchange(self.early_, {}))
            self.send(message, Delivery::Reliable);
        return EM_TRUE;
    }

    static EM_BOOL on_message(int /*type*/, const EmscriptenWebSocketMessageEvent* event, void* data) {
        auto& self = *static_cast<PageSocket*>(data);
        // A hidden page runs no frames, and so receives nothing.
        if (event->numBytes > MAX_MESSAGE_BYTES || self.inbox_bytes_ > 2 * MAX_BLOB_BYTES)
            self.is_closed_ = true;
        if (self.is_closed_) return EM_TRUE;
        self.inbox_.emplace_back(reinterpret_cast<const char*>(event->data), event->numBytes);
        self.inbox_bytes_ += cost_of(event->numBytes);
        return EM_TRUE;
    }

    static EM_BOOL on_close(int /*type*/, const EmscriptenWebSocketCloseEvent* /*event*/, void* data) {
        static_cast<PageSocket*>(data)->is_closed_ = true;
        return EM_TRUE;
    }

    EMSCRIPTEN_WEBSOCKET_T socket_ = 0;
    bool is_open_ = false;
    bool is_closed_ = false;
    std::vector<std::string> early_;
    std::deque<std::string> inbox_;
    std::size_t inbox_bytes_ = 0;
};

} // namespace

std::unique_ptr<Listener> listen_for_udp(const ListenOptions& /*options*/) {
    throw Error("a browser cannot host: start the match on a relay");
}

std::unique_ptr<Listener> listen_for_websockets(const ListenOptions& options) {
    return listen_for_udp(options);
}

std::unique_ptr<Connection> connect(const std::string& address) {
    const bool is_url = address.find("://") != std::string::npos;
    const std::string url = is_url ? address : (keel_is_page_secure() ? "wss://" : "ws://") + address;
    if (!keel_can_open_socket(url.c_str())) {
        throw Error(
            fmt::format("this page cannot connect to {:?}: give HOST:PORT or a wss:// address", address));
    }
    return std::make_unique<PageSocket>(url);
}

} // namespace keel::net
