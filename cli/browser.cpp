#include "browser.hpp"

#include "console.hpp"
#include "environment.hpp"
#include "process.hpp"
#include "scratch_folder.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>
#include <unistd.h>

namespace keel::cli {
namespace {

/// Generous, since a machine that runs tests is often overloaded.
constexpr std::chrono::seconds START_LIMIT{120};
constexpr std::size_t KEPT_LOG_SIZE = 2000;

Command chromium_command(const std::string& address, const std::filesystem::path& scratch) {
    Command command{
        .arguments = {require_chromium(), "--headless", "--user-data-dir=" + (scratch / "profile").string(),
                      "--no-first-run", "--password-store=basic", "--disable-extensions",
                      "--disable-crash-reporter",
                      // WebGL 2 on the processor, however long a frame takes there.
                      "--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-watchdog",
                      "--disable-hang-monitor", "--disable-background-timer-throttling", "--mute-audio",
                      "--autoplay-policy=no-user-gesture-required",
                      // It has no business with any machine but this one.
                      "--disable-background-networking", "--disable-component-update", "--disable-sync",
                      "--disable-quic", "--no-proxy-server",
                      "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"},
        // Where it would write outside its profile.
        .environment = {"TMPDIR=" + scratch.string(), "XDG_CONFIG_HOME=" + scratch.string()}};
    // It refuses to start as root with its sandbox.
    if (geteuid() == 0) command.arguments.emplace_back("--no-sandbox");
    command.arguments.push_back(address);
    return command;
}

class ChromiumGame : public RunningGame {
public:
    ChromiumGame(EventLoop& loop, WebLaunch launch)
        : loop_(loop), host_(loop, 0), start_limit_(new uv_timer_t{}) {
        uv_timer_init(loop.native(), start_limit_.get());
        host_.offer(std::move(launch));
        Command command = chromium_command(host_.address(), scratch_.path());
        command.on_output = command.on_errors = [this](std::string_view text) {
            log_ += text;
            log_.erase(0, log_.size() - std::min(log_.size(), KEPT_LOG_SIZE));
        };
        browser_.emplace(loop, std::move(command));
        uv_update_time(loop.native());
        const auto on_time = [](uv_timer_t* timer) { uv_stop(timer->loop); };
        uv_timer_start(start_limit_.get(), on_time, std::chrono::milliseconds(START_LIMIT).count(), 0);
    }

    // Nothing in it is worth an orderly end, which a page that is stuck in `main` would hold up.
    ~ChromiumGame() override { browser_->kill_group(); }

    bool has_ended() const override {
        return host_.status() || host_.has_page_gone() || browser_->has_ended() || is_late();
    }

    int wait() override {
        loop_.wait_until([this] { return has_ended(); });
        if (host_.status()) return *host_.status();
        if (browser_->has_ended())
            print_error(fmt::format("Chromium ended with status {} before the game did", browser_->wait()));
        else if (host_.has_page_gone())
            print_error("the game's page in Chromium died, as it does when memory runs out");
        else
            print_error(fmt::format("Chromium did not open the page in {} seconds", START_LIMIT.count()));
        if (!log_.empty()) fmt::print(stderr, "The end of its log:\n{}", log_);
        return 1;
    }

private:
    bool is_late() const { return !host_.has_page_come() && uv_timer_get_due_in(start_limit_.get()) == 0; }

    EventLoop& loop_;
    WebHost host_;
    UvHandle<uv_timer_t> start_limit_;
    ScratchFolder scratch_;
    std::string log_;
    std::optional<Process> browser_;
};

} // namespace

std::string require_chromium() {
    for (const char* name : {"chromium", "chromium-browser", "google-chrome"}) {
        if (is_installed(name)) return name;
    }
    throw Error("running a web program with no window needs Chromium. On Debian: sudo apt install chromium");
}

std::unique_ptr<RunningGame> start_in_chromium(EventLoop& loop, WebLaunch launch) {
    launch.is_headless = true;
    return std::make_unique<ChromiumGame>(loop, std::move(launch));
}

void open_in_browser(EventLoop& loop, const std::string& address) {
    if (environment_variable("DISPLAY").empty() && environment_variable("WAYLAND_DISPLAY").empty()) return;
    if (is_installed("xdg-open"))
        start_and_forget(loop, {"xdg-open", address});
    else
        print_warning("open that address in a browser, or install xdg-utils to have it opened for you");
}

} // namespace keel::cli
