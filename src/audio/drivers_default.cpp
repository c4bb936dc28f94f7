// OpenAL Soft's own settings serve on Windows.
#include "drivers.hpp"

namespace keel::al {

void start_drivers() {}
void quieten_drivers() {}

bool is_sound_allowed() {
    return true;
}

} // namespace keel::al
