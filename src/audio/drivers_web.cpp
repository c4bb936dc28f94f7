// OpenAL Soft mixes for SDL, which plays through whatever AudioContext it finds in Module.SDL2.
#include "drivers.hpp"

#include <emscripten/em_js.h>
#include <pthread.h>
#include <threads.h>

#include <cstdlib>

// SDL 2.26 calls these from its own scripts without saying so.
EM_JS_DEPS(keel_sdl_audio, "$autoResumeAudioContext,$dynCall,$setValue");

// clang-format off
EM_JS(bool, keel_is_audio_running, (), {
    const sdl = Module["SDL2"] ||= {};
    if (!Module.keelFollowsGestures) {
        Module.keelFollowsGestures = true;
        // Otherwise SDL closes the context when OpenAL reopens its device, and the gesture is wasted.
        sdl.capture ||= {};
        // Safari lets sound start only from within the handler of a gesture. A hidden page gets no frames, so
        // its sound waits with the game.
        const follow = () => {
            if (document.hidden) return void sdl.audioContext?.suspend();
            sdl.audioContext ||= new AudioContext();
            sdl.audioContext.resume();
        };
        for (const gesture of ["keydown", "pointerdown", "pointerup", "touchend"]) addEventListener(gesture, follow, true);
        document.addEventListener("visibilitychange", () => sdl.audioContext && follow());
        if (navigator.userActivation?.hasBeenActive) follow();
    }
    return sdl.audioContext?.state === "running";
});
// clang-format on

/// OpenAL Soft calls it, and Emscripten 3.1.58 has it only with threads.
[[gnu::weak]] void* tss_get(tss_t key) {
    return pthread_getspecific(key);
}

namespace keel::al {

void start_drivers() {
    // It would log that it cannot start its thread for events, of which Keel asks for none.
    setenv("ALSOFT_LOGLEVEL", "0", 0);
}

void quieten_drivers() {}

bool is_sound_allowed() {
    return keel_is_audio_running();
}

} // namespace keel::al
