#pragma once

#include <stdexcept>

namespace keel {

/// What the engine throws for misuse and for bad files. The message names the system, type, file or field.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A file could not be written for lack of room. If it escapes from a system, it is logged and the game goes
/// on.
class DiskFullError : public Error {
public:
    using Error::Error;
};

} // namespace keel
