keel_module(online
    SOURCES desync_log.cpp fingerprint.cpp input_codec.cpp match.cpp online.cpp packing.cpp players.cpp readiness.cpp
            session.cpp tickets.cpp
    USES keel::actions keel::app PRIVATE PkgConfig::keel_zstd
    INTERNALS core threads ecs files assets scene app actions net)
target_compile_definitions(keel_online PRIVATE KEEL_VERSION="${PROJECT_VERSION}")
