/* A game that never changes, for the stored tables of tests/data: take one or two from a heap, and
 * lose if there is none. Ten heaps make a tier. The variant is any of these words:
 *
 *     long    the heap is 400, not 60
 *     again   leaving 7 gives an extra turn
 *     keyed   there is no index
 *     gap     play starts at 50, and the heap of 55 has no slot */
#ifndef TESTS_COUNTDOWN_H
#define TESTS_COUNTDOWN_H

#include <plywise/game.h>

pw_game_setup countdown_setup;

#endif
