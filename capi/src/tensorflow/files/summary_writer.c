// The event files that TensorBoard reads. Each event goes to the system as it is written, so none waits for a flush.
#include <float.h>
#include <inttypes.h>
#include <math.h>

#include "base/blocking.h"
#include "base/os/clock.h"
#include "base/os/folder.h"
#include "ops.h"
#include "ops/training/variables.h"
#include "tensorflow/data/buckets.h"
#include "tensorflow/data/elements.h"
#include "tensorflow/files/crc32c.h"
#include "tensorflow/files/files.h"
#include "tensorflow/protobuf/messages.h"
#include "tensorflow/protobuf/tensor_proto.h"
#include "tensorflow/protobuf/writer.h"

enum { EVENT_WALL_TIME = 1, EVENT_STEP = 2, EVENT_FILE_VERSION = 3, EVENT_SUMMARY = 5 };
enum { SUMMARY_VALUE = 1 };
enum { VALUE_TAG = 1, VALUE_SCALAR = 2, VALUE_HISTOGRAM = 5, VALUE_TENSOR = 8, VALUE_METADATA = 9 };
enum { HISTOGRAM_MIN = 1, HISTOGRAM_MAX, HISTOGRAM_COUNT, HISTOGRAM_SUM, HISTOGRAM_SQUARES };
enum { HISTOGRAM_BUCKET_LIMIT = 6, HISTOGRAM_BUCKET = 7 };

typedef struct {
  Resource resource;
  FILE *file;  // NULL unless it is open
} Writer;

static void close_writer(Resource *resource) {
  Writer *writer = (Writer *)resource;
  if (writer->file) fclose(writer->file);
  writer->file = NULL;
}

static const ResourceKind writer_kind = {"summary writer", sizeof(Writer), close_writer};

static Writer *writer_of(Call *call) { return resource_named_by(call->in[0], &writer_kind, call->status); }

static bool expect_open(const Writer *writer, Status *status) {
  return writer->file || fail(status, TF_NOT_FOUND, "the summary writer has no file, or has been closed");
}

static bool write_checksummed(FILE *file, const void *data, size_t bytes, Status *status) {
  uint32_t checksum = crc32c_masked(crc32c_extend(0, data, bytes));
  return file_write(file, data, bytes, status) && file_write(file, &checksum, sizeof checksum, status);
}

// A record is a length and then that many bytes.
static bool write_record(FILE *file, const Text *event) {
  Status *status = event->status;
  return status_ok(status) && write_checksummed(file, &(uint64_t){event->size}, sizeof(uint64_t), status) &&
         write_checksummed(file, event->data, event->size, status) && file_flush(file, status);
}

static Text new_event(Status *status) {
  Text event = {.status = status};
  put_double(&event, EVENT_WALL_TIME, (double)calendar_ns() / NS_PER_SECOND);
  return event;
}

bool summary_writer_compose(Call *call) { return return_resource(call, &writer_kind, true); }

// TensorBoard reads a folder's files in the order of their names.
static FILE *new_event_file(Call *call) {
  Frame *frame = call->frame;
  int64_t now = calendar_ns();
  const char *folder = path_in(frame, call->in[1]), *suffix = path_in(frame, call->in[4]);
  const char *path = format_path(frame, "%s/events.out.tfevents.%010" PRId64 ".%09" PRId64 "%s", folder,
                                 now / NS_PER_SECOND, now % NS_PER_SECOND, suffix);
  if (path && !*folder) invalid(call->status, "logdir is empty");
  if (!status_ok(call->status) || !check_may_write(path, call->status) || !make_folders_for(path, call->status))
    return NULL;
  FILE *file = file_create(path, call->status);
  Text event = new_event(call->status);
  put_text(&event, EVENT_FILE_VERSION, "brain.Event:2");
  bool ok = file && write_record(file, &event);
  text_free(&event);
  if (ok) return file;
  if (file) fclose(file);
  fail_within(call->status, path);
  return NULL;
}

bool create_summary_file_kernel(Call *call) {
  Writer *writer = writer_of(call);
  if (!writer) return false;
  before_blocking();
  lock_acquire(&writer->resource.lock);
  bool ok = writer->file || (writer->file = new_event_file(call));
  lock_release(&writer->resource.lock);
  return ok;
}

static bool finish_writing(Call *call, bool closes) {
  Writer *writer = writer_of(call);
  if (!writer) return false;
  lock_acquire(&writer->resource.lock);
  bool ok = expect_open(writer, call->status);
  if (closes) close_writer(&writer->resource);
  lock_release(&writer->resource.lock);
  return ok;
}

bool flush_summary_writer_kernel(Call *call) { return finish_writing(call, false); }
bool close_summary_writer_kernel(Call *call) { return finish_writing(call, true); }

static bool write_summary(Call *call, int tag_index, void (*put_value)(Text *event, Call *call)) {
  Writer *writer = writer_of(call);
  int64_t step;
  if (!writer || !check_may_write("an event file", call->status) || !read_int(call, 1, &step) ||
      !expect_rank(call, tag_index, 0)) {
    return false;
  }
  Text event = new_event(call->status);
  put_int(&event, EVENT_STEP, step);
  size_t summary = field_begin(&event, EVENT_SUMMARY), value = field_begin(&event, SUMMARY_VALUE);
  put_bytes(&event, VALUE_TAG, string_at(call->in[tag_index], 0));
  put_value(&event, call);
  field_end(&event, value);
  field_end(&event, summary);
  before_blocking();
  lock_acquire(&writer->resource.lock);
  bool ok = status_ok(call->status) && expect_open(writer, call->status) && write_record(writer->file, &event);
  lock_release(&writer->resource.lock);
  text_free(&event);
  return ok;
}

static void put_scalar(Text *event, Call *call) {
  double value;
  if (read_double(call, 3, &value)) put_float(event, VALUE_SCALAR, value);
}

static void put_with_metadata(Text *event, Call *call) {
  if (!expect_rank(call, 4, 0) || !message_check(string_at(call->in[4], 0), MESSAGE_FLAT, call->status)) return;
  put_bytes(event, VALUE_METADATA, string_at(call->in[4], 0));
  put_tensor(event, VALUE_TENSOR, call->in[2]);
}

// On each side of zero, the buckets' limits grow by a tenth from 1e-12 to 1e20, and then end with the largest double.
enum { LIMITS_EACH_SIDE = 775, BUCKETS = 2 * LIMITS_EACH_SIDE + 1 };

static void set_limits(double limits[BUCKETS]) {
  double *zero = limits + LIMITS_EACH_SIDE;
  *zero = 0;
  for (int i = 1; i <= LIMITS_EACH_SIDE; i++) {
    zero[i] = i == 1 ? 1e-12 : i == LIMITS_EACH_SIDE ? DBL_MAX : zero[i - 1] * 1.1;
    zero[-i] = -zero[i];
  }
}

static void put_histogram(Text *event, Call *call) {
  const Tensor *values = call->in[3];
  double limits[BUCKETS], counts[BUCKETS] = {0}, least = DBL_MAX, most = -DBL_MAX, sum = 0, squares = 0;
  set_limits(limits);
  for (int64_t i = 0; i < values->size; i++) {
    double value = load_double(values->dtype, element_at(values, i));
    if (!isfinite(value)) {
      invalid(call->status, "a histogram cannot hold %f", value);
      return;
    }
    counts[bucket_for(value, limits, BUCKETS - 1)]++;
    least = fmin(least, value);
    most = fmax(most, value);
    sum += value;
    squares += value * value;
  }
  size_t histogram = field_begin(event, VALUE_HISTOGRAM);
  put_double(event, HISTOGRAM_MIN, least);
  put_double(event, HISTOGRAM_MAX, most);
  put_double(event, HISTOGRAM_COUNT, values->size);
  put_double(event, HISTOGRAM_SUM, sum);
  put_double(event, HISTOGRAM_SQUARES, squares);
  for (int i = 0; i < BUCKETS; i++) {
    if (!counts[i] && i + 1 < BUCKETS && !counts[i + 1]) continue;  // a run of empty buckets is written as one
    put_double(event, HISTOGRAM_BUCKET_LIMIT, limits[i]);
    put_double(event, HISTOGRAM_BUCKET, counts[i]);
  }
  field_end(event, histogram);
}

bool write_scalar_summary_kernel(Call *call) { return write_summary(call, 2, put_scalar); }
bool write_histogram_summary_kernel(Call *call) { return write_summary(call, 2, put_histogram); }
bool write_summary_kernel(Call *call) { return write_summary(call, 3, put_with_metadata); }
