#include "core/observer.h"

_Thread_local const Observer *observer;
_Thread_local DryRun dry_run_state;
