// Profiles, and what tells a binding where its tensors come from.
#include "base/handle.h"
#include "runtime/dispatch/profile.h"
#include "runtime/memory/tensor_handles.h"

PT_Profile *PT_StartProfile(TF_Status *status) {
  status_reset(status);
  return handle_new(HANDLE_PROFILE, profile_start(status), status);
}

const PT_ProfileEvent *PT_StopProfile(PT_Profile *handle, int64_t *count, int64_t *dropped, TF_Status *status) {
  status_reset(status);
  Profile *profile = handle_acquire(HANDLE_PROFILE, handle, status);
  if (profile) profile_stop(profile);
  if (count) *count = profile ? profile->count : 0;
  if (dropped) *dropped = profile ? profile->dropped : 0;
  const PT_ProfileEvent *events = profile ? profile->events : NULL;
  release(profile);
  return events;
}

void PT_DeleteProfile(PT_Profile *profile) { handle_delete(HANDLE_PROFILE, profile); }

void PT_SetTensorHook(void (*hook)(TFE_TensorHandle *)) { set_tensor_hook(hook); }

const void *PT_StatusHandle(const TF_Status *status) {
  return status && status->cause == PT_CAUSE_CLOSED ? status->handle : NULL;
}
