// Functions as TensorFlow stores them, and collections of them by name.
#pragma once

#include "base/containers/array.h"
#include "base/object.h"
#include "tensorflow/graph/name_map.h"

// It never changes, and stays serialized until a run needs its body (function_body.h).
typedef struct {
  Object object;
  const char *name;
  Wire bytes;      // the FunctionDef, which is well formed
  Wire signature;  // its OpDef
  Object *memory, *name_memory;
} FunctionDef;

// Checks the message, and copies it.
FunctionDef *function_def_new(Wire message, Status *status);

// A new one with an attribute added or replaced. It shares the name, whose address so stays valid.
FunctionDef *function_def_with_attr(const FunctionDef *function, Wire name, Wire value, Status *status);

// All zeros is an empty library. It has no lock of its own.
typedef struct {
  ARRAY(FunctionDef *) functions;
  NameMap by_name;
} FunctionLibrary;

// NULL if there is none; `library` may be NULL too.
FunctionDef *library_find(const FunctionLibrary *library, Wire name);
// Refuses a function that has the name of an op, or of a different function.
bool library_accepts(const FunctionLibrary *library, const FunctionDef *function, Status *status);
// Retains the function, unless the library has its equal already.
bool library_add(FunctionLibrary *library, FunctionDef *function, Status *status);
// False if there is none.
bool library_remove(FunctionLibrary *library, const char *name);
void library_free(FunctionLibrary *library);
