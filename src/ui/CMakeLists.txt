keel_module(ui SOURCES controls.cpp intents.cpp look.cpp sheet.cpp ui.cpp widgets.cpp USES keel::text)
