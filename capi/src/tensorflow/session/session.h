// A session: a graph, the context that holds its variables and tables, and the runs that it has lowered.
#pragma once

#include "runtime/scheduling/context.h"
#include "tensorflow/graph/handles.h"
#include "tensorflow/lowering/lowering.h"

typedef struct KnownRun KnownRun;
typedef struct PartialRun PartialRun;

typedef struct {
  Object object;
  Graph *graph;                         // whose lock guards what follows
  Context *context;                     // NULL once the session is closed
  KnownRun *runs[PT_MAX_SESSION_RUNS];  // the latest first
  ARRAY(PartialRun *) partial_runs;
} Session;

// `options` may be NULL.
Session *session_new(Graph *graph, const TF_SessionOptions *options, Status *status);
void session_close(Session *session);
// Frees the runs that it has lowered. No other thread may be using it, unless the graph is locked.
void session_forget_runs(Session *session);

// Leases the session, for as long as the frame lasts, and opens the frame in its context. Close the frame either way.
Session *frame_open_in_session(Frame *frame, const TF_Session *handle, Status *status);

// What a caller's handles stand for, in the frame's memory.
bool run_from_handles(Frame *frame, Session *session, const TF_Output *feeds, int feed_count, const TF_Output *fetches,
                      int fetch_count, const TF_Operation *const *targets, int target_count, GraphRun *run);
// The same for names, such as "node:0".
bool run_from_names(Frame *frame, Session *session, const char *const *feeds, int feed_count,
                    const char *const *fetches, int fetch_count, const char *const *targets, int target_count,
                    GraphRun *run);

// Lowers a run, unless that has been done.
bool session_prepare(Frame *frame, Session *session, const GraphRun *run, bool may_freeze);
// Runs it under the frame's settings. The frame owns the array of results, and each of them. Unless it is NULL,
// `has_fixed_shapes` says whether their shapes are known to follow from those of the feeds.
Tensor **session_run(Frame *frame, Session *session, const GraphRun *run, Tensor *const *feeds, bool *has_fixed_shapes);

// The values of a caller's tensors, and new ones for the caller. After a failure those are all NULL.
Tensor **read_host_tensors(Frame *frame, TF_Tensor *const *tensors, int count);
void give_host_tensors(Frame *frame, Tensor *const *values, TF_Tensor **tensors, int count);

// In partial_runs.c. A partial run's name lasts until TF_DeletePRunHandle.
const char *partial_run_begin(Frame *frame, Session *session, const GraphRun *run);
Tensor **partial_run_continue(Frame *frame, Session *session, const char *name, const GraphRun *run,
                              Tensor *const *feeds);
