keel_module(audio
    SOURCES audio.cpp decoder.cpp encoder.cpp hearing.cpp jukebox.cpp mixer.cpp music_stream.cpp openal.cpp
            sound.cpp timeline.cpp
    USES keel::assets keel::transform
    PRIVATE keel::platform keel::render2d keel::scene
            PkgConfig::keel_openal PkgConfig::keel_sndfile Threads::Threads)
