/* The engine for boards up to 8×8. */
#ifndef PW_GAMES_POUSSE_ENGINE_H
#define PW_GAMES_POUSSE_ENGINE_H

#include "game/engine.h"

extern const pw_engine pw_pousse_engine;

#endif
