// The three hashes by which TensorFlow puts strings in buckets. Trained models depend on every bit of them.
#include "tensorflow/text/hashes.h"

#include "ops.h"
#include "tensorflow/data/elements.h"

// Up to eight bytes, little-endian.
static uint64_t load(const uint8_t *at, size_t bytes) {
  uint64_t word = 0;
  memcpy(&word, at, bytes);
  return word;
}

static uint64_t word_at(const uint8_t *at) { return load(at, 8); }
static uint64_t rotate_right(uint64_t x, int bits) { return x >> bits | x << (64 - bits); }
static uint64_t fold(uint64_t x) { return x ^ x >> 47; }

// --- FarmHash's Fingerprint64, which has a method for each range of lengths ---

static const uint64_t K0 = 0xc3a5c85c97cb3127, K1 = 0xb492b66fbe98f273, K2 = 0x9ae16a3b2f90404f;

typedef struct {
  uint64_t low, high;
} Pair;

static uint64_t merge(Pair pair, uint64_t factor) {
  return fold((pair.high ^ fold((pair.low ^ pair.high) * factor)) * factor) * factor;
}

static Pair stir(uint64_t a, uint64_t b, uint64_t c, uint64_t d, uint64_t salt) {
  return (Pair){rotate_right(a + b, 43) + rotate_right(c, 30) + d, a + rotate_right(b + salt, 18) + c};
}

static uint64_t fingerprint_up_to_64(const uint8_t *at, size_t size) {
  const uint8_t *end = at + size;
  uint64_t factor = K2 + 2 * size;
  if (size == 0) return K2;
  if (size < 4) return fold((at[0] + 256u * at[size / 2]) * K2 ^ (size + 4u * end[-1]) * K0) * K2;
  if (size < 8) return merge((Pair){size + 8 * load(at, 4), load(end - 4, 4)}, factor);
  if (size <= 16) {
    uint64_t head = word_at(at) + K2, tail = word_at(end - 8);
    return merge((Pair){rotate_right(tail, 37) * factor + head, (rotate_right(head, 25) + tail) * factor}, factor);
  }
  uint64_t head = word_at(at) * (size <= 32 ? K1 : K2);
  Pair outer = stir(head, word_at(at + 8), word_at(end - 8) * factor, word_at(end - 16) * K2, K2);
  uint64_t hash = merge(outer, factor);
  if (size <= 32) return hash;
  return merge(stir(word_at(at + 16) * factor, word_at(at + 24), (outer.low + word_at(end - 32)) * factor,
                    (hash + word_at(end - 24)) * factor, head),
               factor);
}

typedef struct {
  uint64_t x, y, z;
  Pair v, w;
} FarmState;

static Pair absorb_32(const uint8_t *at, uint64_t a, uint64_t b) {
  uint64_t first = a + word_at(at), sum = first + word_at(at + 8) + word_at(at + 16), last = word_at(at + 24);
  return (Pair){sum + last, rotate_right(b + first + last, 21) + rotate_right(sum, 44) + first};
}

static FarmState absorb_64(FarmState s, const uint8_t *at, uint64_t factor, uint64_t weight) {
  uint64_t x = rotate_right(s.x + s.y + s.v.low + word_at(at + 8), 37) * factor ^ s.w.high * weight;
  uint64_t y = rotate_right(s.y + s.v.high + word_at(at + 48), 42) * factor + s.v.low * weight + word_at(at + 40);
  uint64_t z = rotate_right(s.z + s.w.low, 33) * factor;
  return (FarmState){z, y, x, absorb_32(at, s.v.high * factor, x + s.w.low),
                     absorb_32(at + 32, z + s.w.high, y + word_at(at + 16))};
}

uint64_t fingerprint(Wire text) {
  size_t size = wire_left(text);
  if (size <= 64) return fingerprint_up_to_64(text.at, size);
  FarmState s = {.x = 81 * K2 + word_at(text.at), .y = 81 * K1 + 113};
  s.z = fold(s.y * K2 + 113) * K2;
  for (; wire_left(text) > 64; text.at += 64) s = absorb_64(s, text.at, K1, 1);
  uint64_t factor = K1 + 2 * (s.z & 0xff);
  s.w.low += (size - 1) % 64;
  s.v.low += s.w.low;
  s.w.low += s.v.low;
  s = absorb_64(s, text.end - 64, factor, 9);
  return merge((Pair){merge((Pair){s.v.low, s.w.low}, factor) + fold(s.y) * K0 + s.z,
                      merge((Pair){s.v.high, s.w.high}, factor) + s.x},
               factor);
}

// --- SipHash-2-4 ---

static void sip_rounds(uint64_t v[4], int count) {
  for (int half = 0; half < 2 * count; half++) {
    uint64_t *first = &v[half % 2 * 2], *other = &v[2 - half % 2 * 2];
    *first += v[1];
    *other += v[3];
    v[1] = rotate_right(v[1], 64 - (half % 2 ? 17 : 13)) ^ *first;
    v[3] = rotate_right(v[3], 64 - (half % 2 ? 21 : 16)) ^ *other;
    *first = rotate_right(*first, 32);
  }
}

static uint64_t sip_hash(Wire text, const int64_t *key) {
  uint64_t v[] = {key[0] ^ 0x736f6d6570736575, key[1] ^ 0x646f72616e646f6d, key[0] ^ 0x6c7967656e657261,
                  key[1] ^ 0x7465646279746573};
  for (size_t size = wire_left(text), done = 0; done <= size; done += 8) {
    uint64_t word = size - done >= 8 ? word_at(text.at + done) : load(text.at + done, size - done) | size << 56;
    v[3] ^= word;
    sip_rounds(v, 2);
    v[0] ^= word;
  }
  v[2] ^= 0xff;
  sip_rounds(v, 4);
  return v[0] ^ v[1] ^ v[2] ^ v[3];
}

// --- MurmurHash64A, with TensorFlow's seed ---

static const uint64_t MURMUR = 0xc6a4a7935bd1e995;

static uint64_t murmur_step(uint64_t hash, uint64_t word) { return (hash ^ fold(word * MURMUR) * MURMUR) * MURMUR; }
static uint64_t murmur_end(uint64_t hash) { return fold(fold(hash) * MURMUR); }

static uint64_t murmur_hash(Wire text, const int64_t *no_key) {
  uint64_t hash = 0xdecafcaffe ^ wire_left(text) * MURMUR;
  for (; wire_left(text) >= 8; text.at += 8) hash = murmur_step(hash, word_at(text.at));
  if (wire_left(text)) hash = (hash ^ load(text.at, wire_left(text))) * MURMUR;
  return murmur_end(hash);
}

uint64_t join_fingerprints(uint64_t first, uint64_t second) { return murmur_end(murmur_step(first ^ MURMUR, second)); }

static uint64_t farm_hash(Wire text, const int64_t *no_key) { return fingerprint(text); }

static bool fill_buckets(Call *call, uint64_t (*hash)(Wire text, const int64_t *key)) {
  uint64_t count = ATTR(call, num_buckets).i;
  for (int64_t i = 0; i < call->in[0]->size; i++) {
    set_int(call->out[0], i, hash(string_at(call->in[0], i), ATTR(call, key).ints) % count);
  }
  return true;
}

bool strong_bucket_rule(Call *call) {
  return ATTR(call, key).count == 2 ? same_shape_rule(call) : invalid(call->status, "key must have two elements");
}

bool fast_bucket_kernel(Call *call) { return fill_buckets(call, farm_hash); }
bool strong_bucket_kernel(Call *call) { return fill_buckets(call, sip_hash); }
bool plain_bucket_kernel(Call *call) { return fill_buckets(call, murmur_hash); }
