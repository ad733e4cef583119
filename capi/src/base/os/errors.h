// The system's error numbers.
#pragma once

#include "tensorflow/c/tf_status.h"

// The code that TensorFlow gives to a value of errno.
TF_Code code_of_errno(int error);
