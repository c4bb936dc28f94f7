keel_module(ui
    SOURCES announce.cpp built_ins.cpp buttons.cpp choices.cpp claims.cpp dialogs.cpp displays.cpp dragging.cpp
            gathering.cpp intents.cpp interaction.cpp layout.cpp line_editor.cpp menu_stack.cpp navigation.cpp
            painting.cpp placement.cpp pointer.cpp scrolling.cpp stage.cpp text_entry.cpp text_field.cpp
            theme_source.cpp touch_controls.cpp typewriters.cpp ui.cpp widget_context.cpp widget_tree.cpp
    USES keel::text keel::translation PRIVATE keel::actions PkgConfig::keel_utf8proc
    INTERNALS core ecs json scene gfx)
install(FILES keel.pot DESTINATION ${CMAKE_INSTALL_DATADIR}/keel)
