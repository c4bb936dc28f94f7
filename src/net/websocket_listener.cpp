// Browsers' connections, over libwebsockets. TLS is the work of a proxy.
#include "net/connection.hpp"
#include "net/protocol.hpp"
#include "net/words.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <libwebsockets.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <utility>

namespace keel::net {
namespace {

/// Either the library or the relay may be done with it first.
struct WebSocket {
    /// Null once it has closed.
    lws* handle = nullptr;
    std::string partial{};
    std::deque<std::string> inbox{};
    /// Each begins with the room that the library needs for a frame's header.
    std::deque<std::string> outbox{};
    std::size_t queued_bytes = 0;
    bool is_closing = false;
};

class WebSocketConnection : public Connection {
public:
    explicit WebSocketConnection(std::shared_ptr<WebSocket> socket) : socket_(std::move(socket)) {}
    ~WebSocketConnection() override {
        if (!socket_->handle) return;
        socket_->is_closing = true;
        lws_set_timeout(socket_->handle, PENDING_TIMEOUT_USER_OK, static_cast<int>(SILENCE_SECONDS));
        lws_callback_on_writable(socket_->handle);
    }

    void send(std::string_view message, Delivery delivery) override {
        const bool is_backed_up = socket_->queued_bytes > MAX_BLOB_BYTES / 16;
        if (!socket_->handle || (delivery == Delivery::Lossy && is_backed_up)) return;
        socket_->queued_bytes += socket_->outbox.emplace_back(LWS_PRE, '\0').append(message).size();
        lws_callback_on_writable(socket_->handle);
    }

    std::optional<std::string> receive() override { return take_first(socket_->inbox); }
    bool is_closed() const override { return !socket_->handle; }

private:
    std::shared_ptr<WebSocket> socket_;
};

class WebSocketListener : public Listener {
public:
    explicit WebSocketListener(const ListenOptions& options) : options_(options) {
        constexpr unsigned HANDSHAKE_SECONDS = 5;
        protocols_[0].name = "keel";
        protocols_[0].callback = dispatch;
        protocols_[0].rx_buffer_size = MAX_MESSAGE_BYTES;
        lws_context_creation_info info{};
        info.port = options.port;
        info.iface = options_.address == ListenOptions{}.address ? nullptr : options_.address.c_str();
        info.protocols = protocols_.data();
        info.options = LWS_SERVER_OPTION_DISABLE_IPV6 | LWS_SERVER_OPTION_FAIL_UPON_UNABLE_TO_BIND;
        info.timeout_secs = info.timeout_secs_ah_idle = HANDSHAKE_SECONDS;
        info.pt_serv_buf_size = 4 * MAX_MESSAGE_BYTES;
        // It keeps its user and group.
        info.uid = static_cast<decltype(info.uid)>(-1);
        info.gid = static_cast<decltype(info.gid)>(-1);
        info.user = this;
        lws_set_log_level(0, nullptr);
        context_.reset(lws_create_context(&info));
        if (!context_)
            throw Error(
                fmt::format("cannot listen on TCP port {}: it is taken, or not allowed", options.port));
    }

    std::uint16_t port() const override {
        return static_cast<std::uint16_t>(
            lws_get_vhost_listen_port(lws_get_vhost_by_name(context_.get(), "default")));
    }

    std::vector<Arrival> poll() override {
        service();
        return std::exchange(arrivals_, {});
    }

    void flush() override {
        if (queued_bytes() > 0) service();
    }

    std::size_t queued_bytes() const override {
        std::size_t bytes = 0;
        for (const auto& [handle, socket] : sockets_) bytes += socket->queued_bytes;
        return bytes;
    }

private:
    /// With a negative timeout it does not wait.
    void service() { lws_service(context_.get(), -1); }

    /// Anything but zero closes the connection.
    static int dispatch(lws* handle, lws_callback_reasons reason, void* /*user*/, void* data,
                        std::size_t size) {
        const auto self = [handle] {
            return static_cast<WebSocketListener*>(lws_context_user(lws_get_context(handle)));
        };
        switch (reason) {
        case LWS_CALLBACK_HTTP:
            lws_return_http_status(handle, HTTP_STATUS_BAD_REQUEST, "This is a relay for Keel games.");
            return -1;
        case LWS_CALLBACK_ESTABLISHED: return self()->open(handle) ? 0 : -1;
        case LWS_CALLBACK_RECEIVE:
        case LWS_CALLBACK_SERVER_WRITEABLE: {
            const auto found = self()->sockets_.find(handle);
            if (found == self()->sockets_.end()) return -1;
            if (reason == LWS_CALLBACK_SERVER_WRITEABLE) return write(*found->second) ? 0 : -1;
            return read(*found->second, {static_cast<const char*>(data), size}) ? 0 : -1;
        }
        case LWS_CALLBACK_CLOSED:
            if (const auto closed = self()->sockets_.extract(handle)) closed.mapped()->handle = nullptr;
            return 0;
        default: return 0;
        }
    }

    bool open(lws* handle) {
        if (sockets_.size() >= options_.connections) return false;
        const auto socket = sockets_[handle] = std::make_shared<WebSocket>(WebSocket{handle});
        arrivals_.push_back({std::make_unique<WebSocketConnection>(socket), {address_of(handle)}});
        return true;
    }

    std::string address_of(lws* handle) const {
        constexpr std::size_t LONGEST_ADDRESS = 64;
        std::array<char, 1024> text{};
        lws_get_peer_simple(handle, text.data(), text.size());
        std::string address = text.data();
        if (std::ranges::count(options_.proxies, address) == 0 ||
            lws_hdr_copy(handle, text.data(), static_cast<int>(text.size()), WSI_TOKEN_X_FORWARDED_FOR) <= 0)
            return address;
        // The proxy adds the last. Any before it are the client's own claims.
        const std::string_view chain = text.data();
        return plain_text(chain.substr(chain.find_last_of(", ") + 1), LONGEST_ADDRESS);
    }

    static bool read(WebSocket& socket, std::string_view bytes) {
        if (socket.is_closing) return true;
        if (socket.partial.size() + bytes.size() > MAX_MESSAGE_BYTES) return false;
        socket.partial += bytes;
        if (lws_is_final_fragment(socket.handle) != 0)
            socket.inbox.push_back(std::exchange(socket.partial, {}));
        return true;
    }

    static bool write(WebSocket& socket) {
        for (; !socket.outbox.empty() && lws_send_pipe_choked(socket.handle) == 0;
             socket.outbox.pop_front()) {
            std::string& frame = socket.outbox.front();
            socket.queued_bytes -= frame.size();
            auto* payload = reinterpret_cast<unsigned char*>(frame.data()) + LWS_PRE;
            if (lws_write(socket.handle, payload, frame.size() - LWS_PRE, LWS_WRITE_BINARY) < 0) return false;
        }
        if (!socket.outbox.empty()) {
            lws_callback_on_writable(socket.handle);
        } else if (socket.is_closing) {
            lws_close_reason(socket.handle, LWS_CLOSE_STATUS_NORMAL, nullptr, 0);
            return false;
        }
        return true;
    }

    ListenOptions options_;
    /// An empty one ends the list.
    std::array<lws_protocols, 2> protocols_{};
    std::map<lws*, std::shared_ptr<WebSocket>> sockets_;
    std::vector<Arrival> arrivals_;
    /// Last, since it closes the sockets as it goes.
    std::unique_ptr<lws_context, decltype(&lws_context_destroy)> context_{nullptr, lws_context_destroy};
};

} // namespace

std::unique_ptr<Listener> listen_for_websockets(const ListenOptions& options) {
    return std::make_unique<WebSocketListener>(options);
}

} // namespace keel::net
