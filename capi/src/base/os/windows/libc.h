// The functions of other C libraries that Windows's lacks. The build includes this ahead of every file.
#pragma once

#include <stddef.h>

void *memmem(const void *text, size_t text_bytes, const void *part, size_t part_bytes);
double lgamma_r(double x, int *sign);
