#include "write_queue.hpp"

#include "thumbnail.hpp"

#include <algorithm>

namespace keel::saves {
namespace {

void run_write(Write& write, SaveFolder& folder) {
    SaveProblem problem = SaveProblem::Unfit;
    try {
        if (write.autosaves > 0) folder.choose_autosave(write.autosaves, write.header);
        const std::string bytes =
            compose_file(write.header, encode_thumbnail(write.picture), write.world.write(write.lost_events));
        problem = SaveProblem::NoAccess;
        folder.write(write.header.slot, bytes);
    } catch (const DiskFullError& error) {
        write.error.emplace(SaveProblem::DiskFull, error.what());
    } catch (const std::exception& error) {
        write.error.emplace(problem, error.what());
    }
}

} // namespace

void WriteQueue::add(Write write) {
    // A few may wait, so that one save straight after another still leaves the first as the previous.
    constexpr std::ptrdiff_t MOST_FOR_ONE_SLOT = 3;
    const auto is_for_slot = [&](const auto& other) {
        return other->autosaves == write.autosaves &&
               (write.autosaves > 0 || other->header.slot == write.header.slot);
    };
    const auto waiting = writes_.begin() + (job_ ? 1 : 0);
    if (std::count_if(waiting, writes_.end(), is_for_slot) >=
        std::max<std::ptrdiff_t>(MOST_FOR_ONE_SLOT, write.autosaves))
        writes_.erase(std::find_if(waiting, writes_.end(), is_for_slot));
    writes_.push_back(std::make_unique<Write>(std::move(write)));
}

bool WriteQueue::wants_picture() const {
    return std::ranges::any_of(writes_, [](const auto& write) { return write->frames_to_wait > 0; });
}

void WriteQueue::end_frame(const Image& picture) {
    for (const auto& write : writes_) {
        if (write->frames_to_wait == 0) continue;
        write->picture = picture;
        write->frames_to_wait = picture.pixels.empty() ? write->frames_to_wait - 1 : 0;
    }
}

void WriteQueue::start_next() {
    Write& write = *writes_.front();
    write.frames_to_wait = 0;
    job_ = jobs_.submit([this, &write] { run_write(write, folder_); });
}

void WriteQueue::end_first() {
    job_.reset();
    const std::unique_ptr<Write> done = std::move(writes_.front());
    writes_.pop_front();
    report_(*done);
}

void WriteQueue::poll() {
    while (!writes_.empty() && writes_.front()->frames_to_wait == 0) {
        if (!job_) start_next();
        jobs_.poll();
        if (!jobs_.is_done(*job_)) return;
        end_first();
    }
}

void WriteQueue::finish() {
    while (!writes_.empty()) {
        if (!job_) start_next();
        jobs_.wait(*job_);
        end_first();
    }
}

} // namespace keel::saves
