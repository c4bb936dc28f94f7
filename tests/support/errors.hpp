#pragma once

#include <keel/core/error.hpp>

#include <gmock/gmock.h>

#include <string>

namespace support {

/// The message of the keel::Error that `action` throws; fails the test if it throws none.
template <class Action>
std::string error_of(Action&& action) {
    try {
        action();
    } catch (const keel::Error& error) {
        return error.what();
    }
    ADD_FAILURE() << "expected a keel::Error";
    return {};
}

/// What `action` logs.
template <class Action>
std::string log_of(Action&& action) {
    testing::internal::CaptureStderr();
    try {
        action();
    } catch (...) {
        testing::internal::GetCapturedStderr();
        throw;
    }
    return testing::internal::GetCapturedStderr();
}

/// Matches a text that holds every one of `parts`.
template <class... Parts>
auto mentions(const Parts&... parts) {
    return testing::AllOf(testing::HasSubstr(std::string(parts))...);
}

} // namespace support
