#pragma once

#include "tensorflow/protobuf/wire.h"

// FarmHash's Fingerprint64.
uint64_t fingerprint(Wire text);
// TensorFlow's way to make one fingerprint of two.
uint64_t join_fingerprints(uint64_t first, uint64_t second);
