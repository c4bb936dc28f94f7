#include "mixer.hpp"

#include <algorithm>

namespace keel::audio {
namespace {

/// The length of a change of gain in memory: about 4 ms, and a quarter of a tick.
constexpr std::size_t BLOCK_FRAMES = 200;
/// Longer than two of a device's blocks.
constexpr double RAMP_SECONDS = 0.1;
/// For music, and for silenced sources beyond one a voice.
constexpr int SPARE_SOURCES = 64;
constexpr std::chrono::milliseconds FEED_INTERVAL{50};

template <class Cues>
auto* cue_of(std::uint64_t id, const Cues& cues) {
    const auto found = std::ranges::find(cues, id, &Cue::id);
    return found == cues.end() ? nullptr : &*found;
}

template <class Channels, class Cues>
void add_ringing(const Channels& channels, Cues& cues) {
    for (const auto& [id, channel] : channels)
        if (channel->cue.has_ended && channel->source().is_playing() && !cue_of(id, cues))
            cues.push_back(channel->cue);
}

void keep_most_important(std::vector<SoundCue>& cues, std::size_t count) {
    if (cues.size() <= count) return;
    std::ranges::nth_element(cues, cues.begin() + static_cast<std::ptrdiff_t>(count), std::greater(),
                             [](const SoundCue& cue) { return std::tuple(cue.priority, cue.gain, cue.id); });
    cues.resize(count);
}

} // namespace

std::unique_ptr<Mixer> Mixer::open(const AudioOptions& options) {
    std::unique_ptr<Mixer> mixer(new Mixer(options));
    return mixer->is_connected() ? std::move(mixer) : nullptr;
}

Mixer::Mixer(const AudioOptions& options)
    : voices_(static_cast<std::size_t>(options.voices)),
      device_(options.output == AudioOutput::Memory, 2 * options.voices + SPARE_SOURCES) {
    if (options.output == AudioOutput::Memory || !is_connected()) return;
    feeder_.emplace(FEED_INTERVAL, [this] {
        const al::Device::Current current(device_);
        feed_tracks();
        return true;
    });
}

Mixer::~Mixer() {
    feeder_.reset();
    const al::Device::Current current(device_);
    silenced_.clear();
    tracks_.clear();
    effects_.clear();
    uploads_.clear();
}

template <class Channel, class IsStale>
void Mixer::silence_if(Channels<Channel>& channels, IsStale is_stale) {
    const double now = device_.clock();
    std::erase_if(channels, [&](const auto& entry) {
        const std::shared_ptr<Channel>& channel = entry.second;
        if (!is_stale(*channel)) return false;
        channel->source().set_gain(0);
        if (channel->source().is_playing()) silenced_.push_back({now, {channel, &channel->source()}});
        return true;
    });
    while (!silenced_.empty() &&
           (now > silenced_.front().clock + RAMP_SECONDS || silenced_.size() > voices_ + SPARE_SOURCES / 2))
        silenced_.pop_front();
}

std::shared_ptr<Mixer::Upload> Mixer::upload(const Assets& assets, Handle<Sound> handle) {
    std::shared_ptr<Upload>& known = uploads_[handle];
    if (!known) {
        const Sound& sound = *assets.get(handle);
        known = std::make_shared<Upload>();
        known->version = assets.version(handle);
        known->buffer.fill(sound.samples(), sound.sample_rate(), sound.channels());
    }
    return known;
}

void Mixer::play(const Assets& assets, std::vector<SoundCue>& cues, float volume) {
    const al::Device::Current current(device_);
    std::erase_if(uploads_,
                  [&](const auto& entry) { return entry.second->version != assets.version(entry.first); });
    add_ringing(effects_, cues);
    std::erase_if(cues, [&](const SoundCue& cue) {
        const Sound* sound = assets.get(cue.sound);
        return cue.gain <= 0 || !sound || sound->frames() == 0;
    });
    keep_most_important(cues, voices_);
    silence_if(effects_, [&](const Effect& effect) {
        const SoundCue* cue = cue_of(effect.cue.id, cues);
        return !cue || effect.upload->version != assets.version(cue->sound) ||
               (cue->loop && !effect.output.is_playing());
    });

    std::pmr::vector<ALuint> starting(&memory_);
    for (const SoundCue& cue : cues) {
        std::shared_ptr<Effect>& effect = effects_[cue.id];
        if (!effect) {
            effect = std::allocate_shared<Effect>(effects_.get_allocator());
            effect->upload = upload(assets, cue.sound);
            const ALuint source = effect->output.name();
            alSourcei(source, AL_BUFFER, static_cast<ALint>(effect->upload->buffer.name()));
            const Sound& sound = *assets.get(cue.sound);
            const double frame = std::round(cue.time * sound.sample_rate());
            if (frame < static_cast<double>(sound.frames())) {
                alSourcei(source, AL_SAMPLE_OFFSET, static_cast<ALint>(frame));
                starting.push_back(source);
            }
        }
        effect->cue = cue;
        effect->output.set_gain(cue.gain * volume);
        effect->output.set_direction(cue.direction);
        alSourcef(effect->output.name(), AL_PITCH, cue.pitch);
        alSourcei(effect->output.name(), AL_LOOPING, cue.loop ? AL_TRUE : AL_FALSE);
    }
    // In one call, so that layers of one piece begin on the same sample.
    if (!starting.empty()) alSourcePlayv(static_cast<ALsizei>(starting.size()), starting.data());
}

void Mixer::play(const Assets& assets, std::vector<MusicCue>& cues, float volume) {
    const al::Device::Current current(device_);
    add_ringing(tracks_, cues);
    std::erase_if(cues, [&](const MusicCue& cue) {
        const Music* music = assets.get(cue.music);
        return !music || music->duration() == 0;
    });
    silence_if(tracks_, [&](const Track& track) {
        return !cue_of(track.cue.id, cues) || track.version != assets.version(track.cue.music);
    });
    for (const MusicCue& cue : cues) {
        if (!tracks_.contains(cue.id)) tracks_[cue.id] = std::make_shared<Track>(*assets.get(cue.music), cue);
        Track& track = *tracks_[cue.id];
        track.cue = cue;
        track.version = assets.version(cue.music);
        track.source().set_gain(cue.gain * volume);
        if (!track.source().is_playing()) track.stream.feed();
    }
}

void Mixer::feed_tracks() {
    for (const auto& [id, track] : tracks_) track->stream.feed();
}

void Mixer::render(double seconds, std::vector<float>& stereo) {
    const al::Device::Current current(device_);
    frames_due_ += seconds * MIX_RATE;
    // To the nearest block, so that rounding cannot leave a frame of one tick a block short.
    while (frames_due_ >= BLOCK_FRAMES / 2.0) {
        frames_due_ -= BLOCK_FRAMES;
        feed_tracks();
        stereo.resize(stereo.size() + 2 * BLOCK_FRAMES);
        device_.render(std::span(stereo).last(2 * BLOCK_FRAMES));
    }
}

} // namespace keel::audio
