#include "openal.hpp"

#include "drivers.hpp"

#include <keel/audio/sound.hpp>

#include <array>

namespace keel::al {

Device::Current::Current(Device& device) : lock_(device.mutex_) {
    alcSetThreadContext(device.context_.get());
}

Device::Current::~Current() {
    alcSetThreadContext(nullptr);
}

Device::Device(bool in_memory, int sources) {
    start_drivers();
    device_.reset(in_memory ? alcLoopbackOpenDeviceSOFT(nullptr) : alcOpenDevice(nullptr));
    // A real device ignores the format. With HRTF off, headphones get the mix that a test records.
    // clang-format off
    const std::array<ALCint, 13> attributes{
        ALC_FREQUENCY, MIX_RATE, ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT, ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
        ALC_MONO_SOURCES, sources, ALC_HRTF_SOFT, ALC_FALSE, ALC_OUTPUT_LIMITER_SOFT, ALC_TRUE, 0};
    // clang-format on
    if (device_) context_.reset(alcCreateContext(device_.get(), attributes.data()));
    if (!context_) return;
    const Current current(*this);
    // Distance is already in each gain, where it also decides which sounds get a voice.
    alDistanceModel(AL_NONE);
}

bool Device::is_connected() const {
    ALCint connected = ALC_FALSE;
    if (context_) alcGetIntegerv(device_.get(), ALC_CONNECTED, 1, &connected);
    return connected != ALC_FALSE;
}

double Device::clock() const {
    ALCint64SOFT nanoseconds = 0;
    alcGetInteger64vSOFT(device_.get(), ALC_DEVICE_CLOCK_SOFT, 1, &nanoseconds);
    return static_cast<double>(nanoseconds) * 1e-9;
}

void Device::render(std::span<float> stereo) {
    alcRenderSamplesSOFT(device_.get(), stereo.data(), static_cast<ALCsizei>(stereo.size() / 2));
}

void Buffer::fill(std::span<const float> samples, int sample_rate, int channels) const {
    alBufferData(name_, channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32, samples.data(),
                 static_cast<ALsizei>(samples.size_bytes()), sample_rate);
}

Source::Source() {
    alGenSources(1, &name_);
    alSourcef(name_, AL_MAX_GAIN, alGetFloat(AL_GAIN_LIMIT_SOFT));
    // The last is the best. The default, linear, makes high notes alias.
    alSourcei(name_, AL_SOURCE_RESAMPLER_SOFT, alGetInteger(AL_NUM_RESAMPLERS_SOFT) - 1);
}

ALint Source::get(ALenum property) const {
    ALint value = 0;
    alGetSourcei(name_, property, &value);
    return value;
}

void Source::set_direction(const std::optional<Vec3>& direction) const {
    const Vec3 position = direction.value_or(Vec3{0, 0, -1});
    alSource3f(name_, AL_POSITION, position.x, position.y, position.z);
    // Stereo that is left to OpenAL's panning reaches two speakers unchanged. AL_DIRECT_CHANNELS_SOFT would
    // do that too, but drops both channels on a mono device.
    alSourcei(name_, AL_SOURCE_SPATIALIZE_SOFT, direction ? AL_TRUE : AL_AUTO_SOFT);
}

} // namespace keel::al
