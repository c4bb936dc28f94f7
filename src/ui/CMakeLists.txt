keel_module(ui SOURCES controls.cpp intents.cpp look.cpp menu_stack.cpp pointer.cpp sheet.cpp theme_source.cpp
                       ui.cpp widgets.cpp
    USES keel::text
    INTERNALS core json scene)
