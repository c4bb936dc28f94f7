keel_module(animation
    SOURCES animation.cpp camera_motion.cpp easing.cpp sprite_animation.cpp sprite_sheet.cpp timer.cpp
            tween.cpp
            sheet_file.cpp sheet_frames.cpp sheet_tags.cpp
    USES keel::render2d
    INTERNALS core json assets)
