#pragma once

#include <string>

namespace common {

/// 12345 is "12,345".
std::string grouped(int number);
/// 83 is "1:23".
std::string clock_time(int seconds);

} // namespace common
