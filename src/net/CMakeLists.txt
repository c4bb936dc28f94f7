if(EMSCRIPTEN)
    set(sockets sockets_web.cpp)
    set(socket_libraries websocket.js)
else()
    set(sockets udp.cpp websocket_listener.cpp)
    set(socket_libraries PkgConfig::keel_sockets)
endif()

keel_module(net
    SOURCES client.cpp guest.cpp lag.cpp match_clock.cpp protocol.cpp record_stream.cpp referee.cpp relay.cpp room.cpp
            room_worlds.cpp server.cpp words.cpp ${sockets}
    USES keel::core PRIVATE PkgConfig::keel_utf8proc ${socket_libraries}
    INTERNALS core scene)
