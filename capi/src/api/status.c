// The TF_Status calls.
#include "base/status.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/os/errors.h"
#include "tensorflow/c/tf_status.h"

TF_Status *TF_NewStatus(void) {
  TF_Status *status = malloc(sizeof *status);
  status_reset(status);
  return status;
}

void TF_DeleteStatus(TF_Status *status) { free(status); }

void TF_SetStatus(TF_Status *status, TF_Code code, const char *message) {
  if (code == TF_OK) {
    status_reset(status);
  } else {
    fail(status, code, "%s", message != NULL ? message : "");
  }
}

void TF_SetStatusFromIOError(TF_Status *status, int error_code, const char *context) {
  char message[STATUS_MESSAGE_BYTES];
  snprintf(message, sizeof message, "%s; %s", context != NULL ? context : "", strerror(error_code));
  TF_SetStatus(status, code_of_errno(error_code), message);
}

TF_Code TF_GetCode(const TF_Status *status) { return status != NULL ? status->code : TF_INVALID_ARGUMENT; }

const char *TF_Message(const TF_Status *status) {
  return status != NULL ? status->message : "TF_Message: the status is NULL";
}

// A status is a plain struct, so that reporting an error never allocates. That leaves no room for payloads.
void TF_SetPayload(TF_Status *status, const char *key, const char *value) { (void)status, (void)key, (void)value; }

void TF_ForEachPayload(const TF_Status *status, TF_PayloadVisitor visitor, void *capture) {
  (void)status, (void)visitor, (void)capture;
}
