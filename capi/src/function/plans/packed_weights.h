// A step's weight, kept in the panels that its kernel reads.
#pragma once

#include "cpu/packer.h"

// A counted object.
typedef struct PackedWeight PackedWeight;

// It has no panels until the first run. `bytes` is their size.
PackedWeight *packed_weight_new(const Packer *packer, int64_t bytes, Status *status);
// Runs the call's kernel, and first packs the weight if that is due. Any number of threads may.
bool compute_with_packed_weight(Call *call, PackedWeight *weight, const Epilogue *epilogue);
