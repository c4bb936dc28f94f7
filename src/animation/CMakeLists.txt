keel_module(animation
    SOURCES animation.cpp aseprite.cpp camera_motion.cpp easing.cpp sprite_animation.cpp timer.cpp tween.cpp
    USES keel::render2d)
