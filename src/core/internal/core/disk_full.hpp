#pragma once

#include <cerrno>

namespace keel::detail {

/// Whether an `errno` means that there is no room, as opposed to a bad path or a lack of rights.
inline bool is_disk_full(int error) {
    return error == ENOSPC || error == EDQUOT || error == EFBIG;
}

} // namespace keel::detail
