keel_module(save_menu SOURCES save_menu.cpp slot_page.cpp USES keel::saves keel::ui INTERNALS scene)
