#include "core/observer.h"

_Thread_local const Observer *observer;
