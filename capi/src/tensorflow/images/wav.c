// WAV files of 16-bit samples: a list of chunks, of which one gives the format and one the samples.
#include <inttypes.h>
#include <math.h>

#include "core/text.h"
#include "ops.h"
#include "tensorflow/images/file_bytes.h"

enum { RIFF_BYTES = 12, CHUNK_HEADER_BYTES = 8, FORMAT_BYTES = 16, PCM = 1, SAMPLE_BYTES = 2, FULL_SCALE = 1 << 15 };
// A file of several channels may give its real format later in the chunk.
enum { EXTENSIBLE = 0xfffe, SUBFORMAT_AT = 24 };

static bool find_chunk(FileBytes file, const char *name, FileBytes *chunk, Status *status) {
  take_bytes(&file, RIFF_BYTES);
  for (const uint8_t *header; (header = take_bytes(&file, CHUNK_HEADER_BYTES));) {
    chunk->size = little_32(header + 4);
    if (!(chunk->data = take_bytes(&file, chunk->size))) break;
    if (memcmp(header, name, 4) == 0) return true;
    take_bytes(&file, chunk->size % 2);
  }
  return invalid(status, "the WAV file is truncated, or has no '%s' chunk", name);
}

static bool read_format(FileBytes file, int64_t *channels, int32_t *rate, Status *status) {
  FileBytes format = {0};
  if (file.size < RIFF_BYTES || !starts_with(file, "RIFF") || memcmp(file.data + 8, "WAVE", 4) != 0) {
    return invalid(status, "contents is not a WAV file");
  }
  if (!find_chunk(file, "fmt ", &format, status)) return false;
  if (format.size < FORMAT_BYTES) return invalid(status, "the WAV file is corrupt: its format is cut short");
  int encoding = little_16(format.data), bits = little_16(format.data + 14);
  if (encoding == EXTENSIBLE && format.size >= SUBFORMAT_AT + 2) encoding = little_16(format.data + SUBFORMAT_AT);
  if (encoding != PCM || bits != 8 * SAMPLE_BYTES) {
    return invalid(status, "a WAV file must hold 16-bit PCM, but this has %d bits in format %d", bits, encoding);
  }
  *channels = little_16(format.data + 2), *rate = (int32_t)little_32(format.data + 4);
  return (*channels > 0 && *rate >= 0 && little_16(format.data + 12) == *channels * SAMPLE_BYTES) ||
         invalid(status, "the WAV file is corrupt: its channels, rate and frame size do not agree");
}

bool decode_wav_kernel(Call *call) {
  FileBytes file, samples = {0};
  int64_t channels = 1, shape[] = {ATTR(call, desired_samples).i, ATTR(call, desired_channels).i};
  int32_t rate = 0;
  if (shape[0] < -1 || shape[1] < -1) return invalid(call->status, "a desired size must be -1, or not negative");
  if (!read_contents(call, &file) || !read_format(file, &channels, &rate, call->status) ||
      !find_chunk(file, "data", &samples, call->status)) {
    return false;
  }
  int64_t length = samples.size / (channels * SAMPLE_BYTES);
  if (shape[0] == -1) shape[0] = length;
  if (shape[1] == -1) shape[1] = channels;
  if (!call_output(call, 0, 2, shape) || !call_output(call, 1, 0, NULL)) return false;
  *(int32_t *)call->out[1]->data = rate;
  float *audio = (float *)call->out[0]->data;
  for (int64_t time = 0; shape[1] > 0 && time < shape[0]; time++) {
    for (int64_t channel = 0; channel < shape[1]; channel++) {
      int64_t at = (time * channels + min_i64(channel, channels - 1)) * SAMPLE_BYTES;
      *audio++ = time < length ? (float)(int16_t)little_16(samples.data + at) / FULL_SCALE : 0;
    }
  }
  return true;
}

enum { HEADER_BYTES = RIFF_BYTES + 2 * CHUNK_HEADER_BYTES + FORMAT_BYTES };

bool encode_wav_rule(Call *call) {
  if (!expect_rank(call, 0, 2) || !expect_rank(call, 1, 0)) return false;
  const Tensor *audio = call->in[0];
  if (audio->shape[1] < 1 || audio->shape[1] > INT16_MAX || audio->size > (UINT32_MAX - HEADER_BYTES) / SAMPLE_BYTES) {
    return invalid(call->status, "a WAV file has 1 to %d channels and under 4 GiB, but audio has the shape %s",
                   INT16_MAX, SHAPE_OF(audio));
  }
  return call_output(call, 0, 0, NULL);
}

static void put_number(Text *text, uint32_t value, int bytes) {
  text_append(text, (char[]){(char)value, (char)(value >> 8), (char)(value >> 16), (char)(value >> 24)}, bytes);
}

bool encode_wav_kernel(Call *call) {
  const Tensor *audio = call->in[0];
  int64_t rate = *(const int32_t *)call->in[1]->data, frame_bytes = audio->shape[1] * SAMPLE_BYTES;
  if (rate <= 0) return invalid(call->status, "sample_rate must be positive, but is %" PRId64, rate);
  Text text = {.status = call->status};
  text_add(&text, "RIFF"), put_number(&text, HEADER_BYTES - CHUNK_HEADER_BYTES + audio->size * SAMPLE_BYTES, 4);
  text_add(&text, "WAVEfmt "), put_number(&text, FORMAT_BYTES, 4);
  put_number(&text, PCM, 2), put_number(&text, audio->shape[1], 2);
  put_number(&text, rate, 4), put_number(&text, rate * frame_bytes, 4);
  put_number(&text, frame_bytes, 2), put_number(&text, 8 * SAMPLE_BYTES, 2);
  text_add(&text, "data"), put_number(&text, audio->size * SAMPLE_BYTES, 4);
  for (int64_t i = 0; i < audio->size; i++) {
    float level = roundf(((const float *)audio->data)[i] * FULL_SCALE);
    put_number(&text, isnan(level) ? 0 : (int16_t)fminf(fmaxf(level, INT16_MIN), INT16_MAX), SAMPLE_BYTES);
  }
  return text_finish(&text, (TF_TString *)call->out[0]->data);
}
