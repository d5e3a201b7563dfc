#include "kernels/cpu/encode.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels/cpu/encode.cpp"
#include <hwy/foreach_target.h>
// foreach_target.h must come first.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace pairwave::cpu::HWY_NAMESPACE {

bool encode(const uint8_t* codes, const uint8_t* text, size_t size, uint8_t* out) {
#if HWY_TARGET != HWY_SCALAR
  namespace hn = hwy::HWY_NAMESPACE;
  const hn::CappedTag<uint8_t, 32> tag;
  if (const size_t lanes = hn::Lanes(tag); size >= lanes) {
    // Both cases lie in 64..127, and their five low bits tell the letter.
    const auto early = hn::LoadDup128(tag, codes + 64);
    const auto late = hn::LoadDup128(tag, codes + 80);
    auto faults = hn::Zero(tag);
    for (size_t next = 0; next < size; next += lanes) {
      const size_t at = HWY_MIN(next, size - lanes);
      const auto letters = hn::LoadU(tag, text + at);
      const auto place = letters & hn::Set(tag, 15);
      const auto found = hn::IfThenElse(hn::TestBit(letters, hn::Set(tag, 16)), hn::TableLookupBytes(late, place),
                                        hn::TableLookupBytes(early, place));
      faults |= (found & hn::Set(tag, 0x80)) | ((letters ^ hn::Set(tag, 0x40)) & hn::Set(tag, 0xc0));
      hn::StoreU(found, tag, out + at);
    }
    return hn::AllTrue(tag, faults == hn::Zero(tag));
  }
#endif
  unsigned seen = 0;
  for (size_t k = 0; k < size; ++k) seen |= out[k] = codes[text[k]];
  return seen < 0x80;
}

}  // namespace pairwave::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace pairwave::cpu {

HWY_EXPORT(encode);

bool encode_letters(const std::array<uint8_t, 256>& codes, std::string_view text, uint8_t* out) {
  return HWY_DYNAMIC_DISPATCH(encode)(codes.data(), reinterpret_cast<const uint8_t*>(text.data()), text.size(), out);
}

}  // namespace pairwave::cpu
#endif
