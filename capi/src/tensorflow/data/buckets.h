#pragma once

#include <stdint.h>

// How many of the ascending `limits` are not above `value`. That is all of them for NaN.
int64_t bucket_for(double value, const double *limits, int64_t count);
