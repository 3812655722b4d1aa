// iconv to UTF-8, by the browser's own decoder. The C library's would bring 130 kB of tables that are never used.
#include <emscripten.h>
#include <iconv.h>

#include <cstddef>

// clang-format off
EM_JS_DEPS(iconv, "$UTF8ToString");
EM_JS(std::size_t, decode_in_browser, (const char* encoding, const char* from, std::size_t size, char* to, std::size_t room), {
  const text = new TextDecoder(UTF8ToString(encoding)).decode(HEAPU8.subarray(from, from + size));
  return new TextEncoder().encodeInto(text, HEAPU8.subarray(to, to + room)).written;
});
// clang-format on

iconv_t iconv_open(const char* /*to*/, const char* from) { return const_cast<char*>(from); }
int iconv_close(iconv_t /*encoding*/) { return 0; }

/// It always reads to the end, with U+FFFD for what it cannot read.
std::size_t iconv(iconv_t encoding, char** from, std::size_t* left, char** to, std::size_t* room) {
  const std::size_t written = decode_in_browser(static_cast<const char*>(encoding), *from, *left, *to, *room);
  *from += *left;
  *left = 0;
  *to += written;
  *room -= written;
  return 0;
}
