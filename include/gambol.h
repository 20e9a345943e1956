/* Gambol's C API, for any language that can call C. See docs/c.md.
 *
 * Metres, seconds, kilograms; right-handed, +Y up and -Z forward. A struct of zeros is a good default for every input,
 * and a rotation of four zeros counts as none. A call that fails changes nothing.
 *
 * Calls on different objects may run on different threads at once, and so may any number that only read one world, one
 * set of volumes, one rig or one set of targets, as steps do.
 *
 * This header brings all but <gambol/c/jolt.h>, which needs the library gambol_c_jolt. */

#ifndef GAMBOL_H
#define GAMBOL_H

#include <gambol/c/animation.h>
#include <gambol/c/camera.h>
#include <gambol/c/character.h>
#include <gambol/c/combat.h>
#include <gambol/c/core.h>
#include <gambol/c/hover.h>
#include <gambol/c/input.h>
#include <gambol/c/moves.h>
#include <gambol/c/prediction.h>
#include <gambol/c/space.h>
#include <gambol/c/vr.h>
#include <gambol/c/world.h>

#endif
