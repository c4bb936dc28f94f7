#pragma once

#include <stdexcept>

namespace keel {

/// What the engine throws for misuse and for bad files. The message names the system, type, file or field.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

} // namespace keel
