keel_module(json
    SOURCES document.cpp json.cpp merge.cpp names.cpp reader.cpp text.cpp writer.cpp
    USES keel::files
    INTERNALS core files)
# Headers only, so the installed package does not need it.
find_package(RapidJSON REQUIRED)
target_include_directories(keel_json SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
