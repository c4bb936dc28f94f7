#pragma once

#include <keel/online/online.hpp>

#include <deque>

namespace keel::online_menu {

/// What the match is waiting for. Empty if nothing.
std::string describe_wait(const Online& online);

/// A few lines in a corner of the screen: chat, who came and went, and what the match is waiting for.
class News {
public:
    explicit News(World& world);

    void add(std::string line);
    void show(World& world, const Online& online, float dt);

private:
    struct Line {
        std::string text{};
        float age = 0;
    };

    Entity panel_;
    Entity caption_;
    std::deque<Line> lines_;
};

} // namespace keel::online_menu
