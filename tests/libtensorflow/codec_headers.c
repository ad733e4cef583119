// Checks our layouts and constants against the codecs' own headers, with libjpeg's at the version VERSION.
#include <jconfig.h>

#include "check.h"
#include "tensorflow/images/giflib.h"
#include "tensorflow/images/libjpeg.h"
#include "tensorflow/images/libpng.h"
#undef JPEG_LIB_VERSION
#define JPEG_LIB_VERSION VERSION
#define JCONFIG_INCLUDED
#include <gif_lib.h>
#include <jpeglib.h>
#include <png.h>

typedef struct jpeg_compress_struct Compressor;
typedef struct jpeg_decompress_struct Decompressor;

#define SAME(ours, theirs) CHECK((long)(ours) == (long)(theirs))
#define FIELD(Ours, ours, Theirs, theirs) \
  CHECK(offsetof(Ours, ours) == offsetof(Theirs, theirs) && sizeof((Ours){0}.ours) == sizeof((Theirs){0}.theirs))
#define DECOMPRESSOR(ours, theirs) FIELD(Jpeg, ours, Decompressor, theirs)

static void check_libjpeg(void) {
  JpegLayout layout = VERSION == 62 ? (JpegLayout)JPEG_LAYOUT_62 : (JpegLayout)JPEG_LAYOUT_80;
  SAME(layout.decompressor_bytes, sizeof(Decompressor));
  SAME(layout.saw_adobe_marker, offsetof(Decompressor, saw_Adobe_marker));
  SAME(layout.compressor_bytes, sizeof(Compressor));
  SAME(layout.components, offsetof(Compressor, comp_info));
  SAME(layout.optimize_coding, offsetof(Compressor, optimize_coding));
  SAME(layout.density_unit, offsetof(Compressor, density_unit));
  SAME(layout.x_and_y_density, offsetof(Compressor, X_density));
  CHECK(sizeof(Jpeg) >= sizeof(Decompressor) && sizeof(Jpeg) >= sizeof(Compressor));
  SAME(sizeof(JpegErrors), sizeof(struct jpeg_error_mgr));
  SAME(sizeof(JpegProgress), sizeof(struct jpeg_progress_mgr));
  SAME(sizeof(JpegSource), sizeof(struct jpeg_source_mgr));
  SAME(sizeof(JpegDestination), sizeof(struct jpeg_destination_mgr));
  DECOMPRESSOR(user, client_data);
  DECOMPRESSOR(stream, src);
  DECOMPRESSOR(out_color_space, out_color_space);
  DECOMPRESSOR(scale_denominator, scale_denom);
  DECOMPRESSOR(fancy_upsampling, do_fancy_upsampling);
  DECOMPRESSOR(out_width, output_width);
  DECOMPRESSOR(out_components, output_components);
  DECOMPRESSOR(scan, input_scan_number);
  FIELD(Jpeg, color_space, Compressor, in_color_space);
  FIELD(JpegErrors, format_message, struct jpeg_error_mgr, format_message);
  FIELD(JpegComponent, vertical_sampling, jpeg_component_info, v_samp_factor);
  SAME(JPEG_MESSAGE_BYTES, JMSG_LENGTH_MAX);
}

int main(void) {
  check_libjpeg();
  FIELD(GifFile, palette, GifFileType, SColorMap);
  FIELD(GifFile, frame, GifFileType, Image);
  FIELD(GifFile, error, GifFileType, Error);
  FIELD(GifFile, user, GifFileType, UserData);
  FIELD(GifFrame, interlaced, GifImageDesc, Interlace);
  FIELD(GifPalette, colors, ColorMapObject, Colors);
  SAME(PNG_TRANSPARENCY_CHUNK, PNG_INFO_tRNS);
  SAME(PNG_SKIP_CHUNK, PNG_HANDLE_CHUNK_NEVER);
  SAME(PNG_QUIETLY, PNG_ERROR_ACTION_NONE);
}
