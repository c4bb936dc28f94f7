// So that keel/precompiled.hpp defines all that it otherwise declares.
#define KEEL_DETAIL_EXTERN

#include <keel/keel.hpp>
