// OpenAL Soft mixes for SDL, which plays through whatever AudioContext it finds in Module.SDL2.
#include "drivers.hpp"

#include <emscripten/em_js.h>

// clang-format off
EM_JS(bool, keel_is_audio_running, (), {
    const sdl = Module["SDL2"] ||= {};
    if (!Module.keelFollowsGestures) {
        Module.keelFollowsGestures = true;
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

namespace keel::al {

void start_drivers() {}
void quieten_drivers() {}

bool is_sound_allowed() {
    return keel_is_audio_running();
}

} // namespace keel::al
