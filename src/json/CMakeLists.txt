keel_module(json
    SOURCES document.cpp json.cpp merge.cpp names.cpp reader.cpp text.cpp writer.cpp
    USES keel::files
    INTERNALS core files)
if(EMSCRIPTEN)
    target_sources(keel_json PRIVATE to_chars_web.cpp)
endif()
# Headers only, so the installed package does not need it.
find_package(RapidJSON REQUIRED)
target_include_directories(keel_json SYSTEM PRIVATE ${RAPIDJSON_INCLUDE_DIRS})
# In a large unit the compiler inlines less, and these two are most of what loading a scene costs.
set_source_files_properties(document.cpp reader.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
