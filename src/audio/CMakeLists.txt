if(EMSCRIPTEN)
    set(drivers web)
elseif(LINUX)
    set(drivers linux)
else()
    set(drivers default)
endif()

keel_module(audio
    SOURCES audio.cpp backlog.cpp containers.cpp decoder.cpp drivers_${drivers}.cpp encoder.cpp hearing.cpp
            jukebox.cpp mixer.cpp mpg123_decoder.cpp music_stream.cpp openal.cpp output.cpp sndfile_decoder.cpp
            sound.cpp timeline.cpp
    USES keel::assets keel::transform
    PRIVATE keel::platform keel::render2d keel::scene
            PkgConfig::keel_openal PkgConfig::keel_sndfile PkgConfig::keel_mpg123 ${CMAKE_DL_LIBS}
    INTERNALS core threads transform json assets scene)
# So that on the web only a game that saves sounds links the encoders.
set_source_files_properties(encoder.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(MINGW)
    # As mpg123 is built. Its header picks its functions by this.
    target_compile_definitions(keel_audio PRIVATE _FILE_OFFSET_BITS=64)
endif()
