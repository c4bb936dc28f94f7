keel_module(online_menu SOURCES news.cpp online_menu.cpp USES keel::online keel::ui INTERNALS scene net)
