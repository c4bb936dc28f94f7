keel_module(settings SOURCES controls_page.cpp display_options.cpp extras.cpp settings_menu.cpp
    USES keel::ui PRIVATE keel::actions OPTIONAL keel::audio
    INTERNALS scene actions ui)
