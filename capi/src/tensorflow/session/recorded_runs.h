// A recording has a run of a session as one op. A replay so does just what the call would, and sees later assignments.
#pragma once

#include "tensorflow/session/session.h"

// As session_run, for the session that `handle` names.
Tensor **record_or_run(Frame *frame, const TF_Session *handle, Session *session, const GraphRun *run,
                       Tensor *const *feeds);
