// Owners of OpenAL's handles. Buffers and sources are made, used and destroyed only under their device's
// `Current`, so several worlds can each have a device.
#pragma once

#include <keel/core/math.hpp>

#define AL_ALEXT_PROTOTYPES
#include <AL/al.h>
#include <AL/alc.h>
#include <AL/alext.h>

#include <memory>
#include <mutex>
#include <optional>
#include <span>

namespace keel::al {

class Device {
public:
    /// Makes the device this thread's, and keeps other threads from it.
    class Current {
    public:
        explicit Current(Device& device);
        Current(const Current&) = delete;
        Current& operator=(const Current&) = delete;
        ~Current();

    private:
        std::scoped_lock<std::mutex> lock_;
    };

    /// One that is `in_memory` mixes only in `render`.
    Device(bool in_memory, int sources);

    /// False if it could not be opened, and for good once it has been unplugged.
    bool is_connected() const;

    /// How many seconds it has mixed.
    double clock() const;
    void render(std::span<float> stereo);

private:
    std::mutex mutex_;
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> device_{nullptr, alcCloseDevice};
    std::unique_ptr<ALCcontext, decltype(&alcDestroyContext)> context_{nullptr, alcDestroyContext};
};

class Buffer {
public:
    Buffer() { alGenBuffers(1, &name_); }
    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;
    ~Buffer() { alDeleteBuffers(1, &name_); }

    ALuint name() const { return name_; }
    void fill(std::span<const float> samples, int sample_rate, int channels) const;

private:
    ALuint name_ = 0;
};

/// Must be destroyed before the buffers that it plays.
class Source {
public:
    Source();
    Source(const Source&) = delete;
    Source& operator=(const Source&) = delete;
    ~Source() { alDeleteSources(1, &name_); }

    ALuint name() const { return name_; }
    ALint get(ALenum property) const;
    bool is_playing() const { return get(AL_SOURCE_STATE) == AL_PLAYING; }
    /// OpenAL ramps to it over the next block that it mixes.
    void set_gain(float gain) const { alSourcef(name_, AL_GAIN, gain); }
    /// From the listener. With none, stereo keeps its sides.
    void set_direction(const std::optional<Vec3>& direction) const;

private:
    ALuint name_ = 0;
};

} // namespace keel::al
