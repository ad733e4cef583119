#include "base/status.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/common.h"

static void set(Status *status, TF_Code code, PT_Cause cause, const char *format, va_list arguments) {
  if (!status) return;
  // The arguments may quote the message that is being replaced.
  char text[STATUS_MESSAGE_BYTES];
  vsnprintf(text, sizeof text, format, arguments);
  strcpy(status->message, text);
  status->code = code;
  status->cause = cause;
}

bool fail(Status *status, TF_Code code, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set(status, code, PT_CAUSE_NONE, format, arguments);
  va_end(arguments);
  return false;
}

bool fail_because(Status *status, PT_Cause cause, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  set(status, cause == PT_CAUSE_CLOSED ? TF_FAILED_PRECONDITION : TF_INVALID_ARGUMENT, cause, format, arguments);
  va_end(arguments);
  return false;
}

// Cuts the end off a message that grows too long.
static void prepend(char *message, const char *text) {
  size_t room = STATUS_MESSAGE_BYTES - 1, added = min_i64(strlen(text), room);
  size_t kept = min_i64(strlen(message), room - added);
  memmove(message + added, message, kept);
  memcpy(message, text, added);
  message[added + kept] = '\0';
}

// Python meets a refusal each time that it must promote, so this does without printf.
bool fail_within(Status *status, const char *prefix) {
  if (!status) return false;
  prepend(status->message, ": ");
  prepend(status->message, prefix);
  return false;
}

bool refuse_array(int64_t count, int64_t limit, const char *name, Status *status) {
  if (!name) name = "an array";
  if (count >= 0 && count <= limit) return invalid(status, "%.200s is NULL", name);
  return invalid(status, "the length of %.200s must be from 0 to %" PRId64 ", not %" PRId64, name, limit, count);
}

void status_copy(Status *to, const Status *from) {
  if (to) *to = *from;
}
