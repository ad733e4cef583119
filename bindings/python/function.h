// What the files behind pt.function share. pytensor/_function/ makes the guards and the templates that they follow.
#pragma once

#include "bridge.h"

// ---- guards.c ----

typedef struct GuardsObject GuardsObject;

// What one check of the guards has found. A value is a reference, or NULL for one that is absent.
typedef struct {
  PyObject **values;  // one for each guard that held, and room for more
  Py_ssize_t count;
  PyObject **arguments;  // the tensors and arrays among those that the recording takes, in its order
  Py_ssize_t argument_count;
  PyObject *inline_values[256];
} Found;

// Whether all hold for this call; an exception may be set if not. `kwargs` may be NULL. `found` gets room for `spare`
// more values, and must be freed either way.
bool guards_hold(const GuardsObject *guards, PyObject *body, PyObject *args, PyObject *kwargs, Py_ssize_t spare,
                 Found *found);
void found_free(Found *found);

// ---- recording.c ----

typedef struct {
  PyObject ob_base;
  PT_Function *function;
  int result_count;
  _Atomic bool is_dropped;  // since an object has died whose address its guards expect
} RecordingObject;

extern PyTypeObject *recording_type;

// ---- signature.c ----

// A hash of the arguments' structure, dtypes, shapes and plain values. It only narrows the search: the guards decide.
bool hash_signature(PyObject *args, PyObject *kwargs, uint64_t *hash);
