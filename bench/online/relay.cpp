// A real `keel serve` with 250 rooms of four. The peers are the engine's own client with no game behind it:
// each sends a moving stick's input in every tick, and its hashes.
#include "../harness.hpp"
#include "net/client.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <list>
#include <thread>

namespace {

namespace net = keel::net;

class RelayProcess {
public:
    RelayProcess()
        : log_(popen("echo $$; exec '" KEEL_BUILD_DIR "/bin/keel' serve --bind 127.0.0.1 --port 0 2>&1",
                     "r")) {
        if (!log_ || std::fscanf(log_, "%d keel: serving on 127.0.0.1:%d", &id_, &port) != 2)
            throw keel::Error("keel serve did not start");
        // Or it would wait for room in the pipe.
        reader_ = std::jthread([this] {
            while (std::fgetc(log_) != EOF) {
            }
        });
    }
    RelayProcess(const RelayProcess&) = delete;
    RelayProcess& operator=(const RelayProcess&) = delete;
    ~RelayProcess() {
        kill(id_, SIGTERM);
        reader_.join();
        pclose(log_);
    }

    double processor_seconds() const {
        clockid_t clock{};
        timespec used{};
        clock_getcpuclockid(id_, &clock);
        clock_gettime(clock, &used);
        return static_cast<double>(used.tv_sec) + static_cast<double>(used.tv_nsec) / 1e9;
    }

    double peak_megabytes() const {
        std::ifstream status(fmt::format("/proc/{}/status", id_));
        double kibibytes = 0;
        for (std::string word; status >> word;)
            if (word == "VmHWM:") status >> kibibytes;
        return kibibytes * 1024 / 1e6;
    }

    int port = 0;

private:
    std::FILE* log_;
    pid_t id_ = 0;
    std::jthread reader_;
};

class Crowd {
public:
    explicit Crowd(int port) : address_(fmt::format("127.0.0.1:{}", port)) {}

    net::Client& add(const std::string& code) {
        return peers_.emplace_back(net::connect(address_), net::Hello{.code = code, .seats = 4}, 4, now());
    }

    void frame() {
        for (net::Client& peer : peers_) act(peer);
        due_ = std::max(due_ + std::chrono::microseconds(16'667), bench::Clock::now());
        std::this_thread::sleep_until(due_);
    }

    double now() const { return std::chrono::duration<double>(bench::Clock::now() - start_).count(); }

    /// Summed over the peers.
    double ticks = 0;

private:
    void act(net::Client& peer) {
        peer.receive(now());
        if (peer.farewell()) throw keel::Error("a peer was sent away: " + peer.farewell()->reason);
        for (const net::Tick& tick : std::exchange(peer.ticks(), {})) {
            ++ticks;
            if (tick.duty == net::Duty::RebuildAndSend)
                peer.send_blob(net::Blob::Image, tick.number, std::string(4000, 'w'));
            if (tick.number % net::HASH_INTERVAL == 0) peer.send(net::StateHash{tick.number, ~tick.number});
        }
        if (const auto position = peer.clock().position(); position && peer.can_submit())
            peer.submit(static_cast<std::uint64_t>(*position) +
                            static_cast<std::uint64_t>(peer.clock().input_delay()),
                        "8 bytes!");
        peer.flush();
    }

    std::string address_;
    std::list<net::Client> peers_;
    bench::Clock::time_point start_ = bench::Clock::now();
    bench::Clock::time_point due_ = start_;
};

void measure_relay() {
    constexpr int ROOMS = 250;
    constexpr double SECONDS = 20;
    rlimit files{};
    getrlimit(RLIMIT_NOFILE, &files);
    files.rlim_cur = std::min<rlim_t>(4096, files.rlim_max);
    setrlimit(RLIMIT_NOFILE, &files);

    const RelayProcess relay;
    Crowd crowd(relay.port);
    std::vector<const net::Client*> founders(ROOMS);
    for (const net::Client*& founder : founders) founder = &crowd.add("");
    for (const net::Client* founder : founders) {
        while (!founder->welcome()) crowd.frame();
        for (int guest = 0; guest < 3; ++guest) crowd.add(founder->welcome()->code);
    }
    for (const double settled = crowd.now() + 3; crowd.now() < settled;) crowd.frame();

    crowd.ticks = 0;
    const double began = crowd.now();
    const double used = relay.processor_seconds();
    double frames = 0;
    for (; crowd.now() < began + SECONDS; ++frames) crowd.frame();
    const double seconds = crowd.now() - began;
    bench::report("keel serve, 250 rooms of 4: % of a core",
                  100 * (relay.processor_seconds() - used) / seconds, 100);
    bench::report("  peak MB", relay.peak_megabytes(), 256);
    bench::report("  ticks a second that a peer gets", crowd.ticks / (4 * ROOMS) / seconds);
    bench::report("  inputs a second that a peer sends", frames / seconds);
}

const bench::Suite RELAY_SUITE("relay", measure_relay);

} // namespace
