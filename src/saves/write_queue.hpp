#pragma once

#include "save_folder.hpp"
#include "scene/saved_world.hpp"
#include "threads/threads.hpp"

#include <deque>

namespace keel::saves {

/// A save from its capture on.
struct Write {
    CapturedWorld world;
    Header header{};
    /// How many autosaves take turns, or zero for a save to the header's slot.
    int autosaves = 0;
    /// How many more frames may end before it does without a picture.
    int frames_to_wait = 0;
    Image picture{};

    // The outcome.

    std::optional<SaveError> error{};
    std::vector<std::string> lost_events{};
};

/// Writes saves one at a time and in order, on another thread where there is one.
class WriteQueue {
public:
    using Report = std::function<void(const Write&)>;

    /// `report` is called on the caller's thread, for each that has ended.
    WriteQueue(SaveFolder& folder, Report report) : folder_(folder), report_(std::move(report)) {}
    WriteQueue(const WriteQueue&) = delete;
    WriteQueue& operator=(const WriteQueue&) = delete;
    ~WriteQueue() { finish(); }

    /// Of many that wait for one slot it drops the oldest, so a game that saves in every tick falls no
    /// further behind.
    void add(Write write);
    bool wants_picture() const;
    /// `picture` is empty if none was taken.
    void end_frame(const Image& picture);
    void poll();
    void finish();

private:
    void start_next();
    void end_first();

    SaveFolder& folder_;
    Report report_;
    std::deque<std::unique_ptr<Write>> writes_;
    /// Of the first, once it has begun.
    std::shared_ptr<detail::JobQueue::Job> job_;
    detail::JobQueue jobs_;
};

} // namespace keel::saves
