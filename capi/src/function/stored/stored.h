// Saving and loading functions, in the form that format.h describes.
#pragma once

#include "function/function.h"

// Stores every signature of each function, with the values that their captures have now.
bool save_functions(Function *const *functions, int count, const void *metadata, size_t metadata_bytes,
                    const char *path, Status *status);

// These give the first signature, which leads to the others.
Function *load_function(const char *path, Status *status);
Function *load_function_from_memory(const void *data, size_t bytes, Status *status);
