keel_module(online_menu SOURCES news.cpp online_menu.cpp typing.cpp USES keel::online keel::ui INTERNALS scene net)
