#include "drivers.hpp"
#include "openal.hpp"

#include <dlfcn.h>

#include <cstdarg>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace keel::al {
namespace {

/// Before version 1.20, a PulseAudio stream is by default pinned to the output on which it began. One that
/// can move is kept on the default output by the server, without a gap. It keeps its channels as it moves,
/// so it must not take them from a mono headset.
constexpr const char* SETTINGS = "[general]\nchannels = stereo\n[pulse]\nallow-moves = true\n";

/// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(const char* name, const std::string& value) : name_(name) {
        if (const char* before = std::getenv(name)) before_ = before;
        setenv(name, value.c_str(), 1);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() {
        if (before_)
            setenv(name_, before_->c_str(), 1);
        else
            unsetenv(name_);
    }

private:
    const char* name_;
    std::optional<std::string> before_;
};

std::string variable_or(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value && *value != '\0' ? value : otherwise;
}

/// Settings come only from files. Ours is put in the least important of the folders that are searched, so the
/// player's own settings win.
void start_with_settings() {
    std::string folder = variable_or("TMPDIR", "/tmp") + "/keel-openal-XXXXXX";
    if (!mkdtemp(folder.data())) return;
    std::ofstream(folder + "/alsoft.conf") << SETTINGS;
    {
        const ScopedVariable folders("XDG_CONFIG_DIRS",
                                     variable_or("XDG_CONFIG_DIRS", "/etc/xdg") + ":" + folder);
        // It would log each attempt to open a device that is away.
        const ScopedVariable logging("ALSOFT_LOGLEVEL", variable_or("ALSOFT_LOGLEVEL", "0"));
        alcCloseDevice(alcLoopbackOpenDeviceSOFT(nullptr));
    }
    std::error_code ignored;
    std::filesystem::remove_all(folder, ignored);
}

} // namespace

void start_drivers() {
    static std::once_flag once;
    std::call_once(once, start_with_settings);
}

void quieten_drivers() {
    // OpenAL loads ALSA only where it is installed, so Keel does not link to it either.
    void* alsa = dlopen("libasound.so.2", RTLD_LAZY | RTLD_NOLOAD);
    if (!alsa) return;
    using Handler = void (*)(const char*, int, const char*, int, const char*, std::va_list);
    if (void* set_handler = dlsym(alsa, "snd_lib_error_set_local")) {
        reinterpret_cast<Handler (*)(Handler)>(set_handler)(
            [](const char*, int, const char*, int, const char*, std::va_list) {});
    }
    dlclose(alsa);
}

bool is_sound_allowed() {
    return true;
}

} // namespace keel::al
