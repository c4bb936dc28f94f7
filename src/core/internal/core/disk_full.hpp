#pragma once

#include <cerrno>

namespace keel::detail {

/// Whether an `errno` means that there is no room, as opposed to a bad path or a lack of rights.
inline bool is_disk_full(int error) {
#ifdef EDQUOT
    if (error == EDQUOT) return true;
#endif
    return error == ENOSPC || error == EFBIG;
}

} // namespace keel::detail
