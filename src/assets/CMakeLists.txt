keel_module(assets
    SOURCES asset_name.cpp assets.cpp image.cpp load_task.cpp loan.cpp neighbour_search.cpp registry.cpp
            registry_loading.cpp registry_simulated.cpp registry_unloading.cpp texture.cpp
    USES keel::json
    PRIVATE PkgConfig::keel_stb
    INTERNALS core threads files json)
