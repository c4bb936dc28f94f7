// What OpenAL Soft and the libraries under it offer no call for.
#pragma once

namespace keel::al {

/// Starts OpenAL Soft with the settings that Keel needs. It reads them once a process, so this comes before
/// any other call to it.
void start_drivers();

/// ALSA prints a page for each device that fails to open. This stops that, on the calling thread.
void quieten_drivers();

/// False in a browser until the player has touched the page.
bool is_sound_allowed();

} // namespace keel::al
