#include "commands.hpp"
#include "event_loop.hpp"
#include "net/server.hpp"

#include <keel/core/log.hpp>

#include <fmt/core.h>
#include <sys/resource.h>

namespace keel::cli {
namespace {

/// Each browser takes a file descriptor, and a shell allows about a thousand unless asked.
void allow_open_files(std::size_t connections) {
    rlimit limit{};
    getrlimit(RLIMIT_NOFILE, &limit);
    limit.rlim_cur = std::min<rlim_t>(2 * connections + 64, limit.rlim_max);
    setrlimit(RLIMIT_NOFILE, &limit);
}

} // namespace

int serve_rooms(ServeOptions options) {
    allow_open_files(options.relay.connections);
    options.sockets.connections = options.relay.connections;
    options.relay.log = log_info;
    EventLoop loop;
    net::Server server(options.sockets, options.relay);
    log_info(fmt::format("serving on {}:{}, by UDP and WebSocket", options.sockets.address, server.port()));
    while (!loop.wait_for(net::Server::PERIOD, [&] { return loop.is_interrupted(); })) server.step();
    server.close("the relay is shutting down");
    log_info("stopped");
    return 0;
}

} // namespace keel::cli
