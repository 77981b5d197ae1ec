#pragma once

#include "tools/pazar/deploy/binary.h"

/* Says why `green` cannot take over from `blue` in this stack, before anything is started. */
const Problem *binary_check_fit(const Binary *green, const Binary *blue);

/* The part of that about its routes and stores, which also holds for a rollback. */
const Problem *manifest_check_fit(const Manifest *green);
