// A context: its devices, its settings, its cache of scalars and its named variables and resources.
#pragma once

#include "base/containers/id_map.h"
#include "base/containers/list.h"
#include "base/lock.h"
#include "runtime/memory/resource.h"
#include "runtime/memory/variable.h"
#include "runtime/scheduling/executor.h"

enum { SCALAR_CACHE_ENTRIES = 256 };

typedef TFE_ContextDevicePlacementPolicy Policy;

typedef struct {
  int cpu_count;
  int threads;  // the most that one op uses; 0 leaves it to the process
  Policy policy;
  bool is_async;
  int64_t memory_limit;  // 0 for none
} ContextOptions;

#define DEFAULT_CONTEXT_OPTIONS ((ContextOptions){.cpu_count = 1, .policy = TFE_DEVICE_PLACEMENT_SILENT})

typedef struct Context {
  Object object;
  ContextOptions options;
  Tensor *_Atomic *scalars;
  Executor *executor;         // of the threads that have not chosen one
  struct Budget *budget;      // NULL without a memory limit
  bool schedules;             // its options ask for more than running each op at once
  atomic_bool places_softly;  // an op that asks for a device that is not there is placed with its inputs
  // NULL until one is added.
  struct FunctionSource *_Atomic functions;
  Lock lock;  // guards what follows
  List named_variables, named_resources;
  List custom_devices;  // it holds their owners
  List thread_settings;
  IdMap random_positions;
  Object *bodies[PT_MAX_KEPT_BODIES];  // the functions of loops and branches, the latest first
} Context;

Context *context_new(const ContextOptions *options, Status *status);

bool context_add_device(Context *context, const Device *device, Status *status);
// Its devices in order, and NULL past the last.
const Device *context_device(Context *context, int index);
// Accepts TensorFlow's spellings, from "CPU:0" to the full name, and Paddle's. A partial name gives the first device of
// its type; one with no type, NULL or "" gives `*device` NULL.
bool context_find_device(Context *context, const char *name, const Device **device, Status *status);

// A reference to its variable of this name, which is made if there is none.
Variable *context_variable(Context *context, const Device *device, const PT_HandleData *declared, const char *name,
                           Status *status);
// Takes the variable out of its names.
void context_forget_variable(Context *context, Variable *variable);
// The same for other resources. Each kind has names of its own.
Resource *context_resource(Context *context, const ResourceKind *kind, const char *name, Status *status);
void context_forget_resource(Context *context, Resource *resource);

// The scalar whose element has these bytes. It may be shared, so it is detached before any handle names it.
Tensor *context_scalar(Context *context, const Device *device, DType dtype, const void *element, Status *status);
void context_clear_scalars(Context *context);
void context_clear_bodies(Context *context);

// Gives the position that the seeded random `sequence` has reached, and moves it on by `distance`.
bool context_advance_random(Context *context, uint64_t sequence, uint64_t distance, uint64_t *position, Status *status);
void context_restart_random(Context *context);
