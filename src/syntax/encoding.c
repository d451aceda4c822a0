#include "syntax/encoding.h"

enum { REPLACEMENT = 0xFFFD, SAMPLE_BYTES = 512 };

static bool is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

size_t rg_decode(const char *text, uint32_t *code)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char *bytes = (const unsigned char *)text;
    *code = bytes[0];
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC0 || bytes[0] >= 0xF8)
        return 0;

    size_t length = 2 + (size_t)(bytes[0] >= 0xE0) + (size_t)(bytes[0] >= 0xF0);
    uint32_t value = bytes[0] & (0x7FU >> length);
    for (size_t k = 1; k < length; k++) {
        if ((bytes[k] & 0xC0) != 0x80)
            return 0;
        value = value << 6 | (bytes[k] & 0x3FU);
    }
    if (value < smallest[length] || value > 0x10FFFF || is_surrogate(value))
        return 0;
    *code = value;
    return length;
}

/* Eight bytes at a time: subtracting 1 sets the top bit of a NUL. */
bool rg_needs_recoding(const char *bytes, size_t length)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t seen = 0;
    size_t at = 0;
    for (uint64_t word; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, bytes + at, sizeof word);
        seen |= word | (word - ones);
    }
    for (; at < length; at++)
        seen |= bytes[at] ? (unsigned char)bytes[at] : 0x80;
    return (seen & ones << 7) != 0;
}

static void put_code(rg_buffer *out, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xC0, 0xE0, 0xF0};
    if (code == 0xFEFF || code == 0x2060 || (code >= 0x200B && code <= 0x200F))
        return;
    if (code == 0x85 || code == 0x2028 || code == 0x2029)
        code = '\n';
    unsigned more = (unsigned)(code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    rg_put_char(out, (char)(leads[more] | code >> 6 * more));
    while (more--)
        rg_put_char(out, (char)(0x80 | (code >> 6 * more & 0x3F)));
}

/* Which byte of a UTF-16 unit is the high one, or -1 if the text is not UTF-16. With no byte order
 * mark, the ASCII in it shows as NULs on one side. */
static int high_byte(const unsigned char *bytes, size_t length)
{
    if (length < 2)
        return -1;
    if (bytes[0] + bytes[1] == 0xFE + 0xFF)
        return bytes[0] == 0xFF;
    size_t sample = length < SAMPLE_BYTES ? length : SAMPLE_BYTES;
    size_t zeros[2] = {0, 0};
    for (size_t k = 0; k < sample; k++)
        zeros[k % 2] += !bytes[k];
    int side = zeros[1] > zeros[0];
    return 8 * zeros[side] > sample && zeros[side] > 4 * zeros[!side] ? side : -1;
}

static void recode_utf16(rg_buffer *out, const unsigned char *bytes, size_t length, int high)
{
    for (size_t at = 0; at + 1 < length; at += 2) {
        const unsigned char *unit = bytes + at;
        uint32_t code = (uint32_t)unit[high] << 8 | unit[!high];
        uint32_t next = at + 3 < length ? (uint32_t)unit[2 + high] << 8 | unit[2 + !high] : 0;
        if (code >> 10 == 0xD800 >> 10 && next >> 10 == 0xDC00 >> 10) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        put_code(out, is_surrogate(code) ? REPLACEMENT : code);
    }
    if (length % 2)
        put_code(out, bytes[length - 1] == '\n' ? '\n' : REPLACEMENT);
}

void rg_recode(rg_buffer *out, const char *bytes, size_t length)
{
    /* From 0x80; the rest of Windows-1252 is Latin-1. */
    static const uint16_t windows[] = {
        0x20AC, 0xFFFD, 0x201A, 0x0192, 0x201E, 0x2026, 0x2020, 0x2021, 0x02C6, 0x2030, 0x0160,
        0x2039, 0x0152, 0xFFFD, 0x017D, 0xFFFD, 0xFFFD, 0x2018, 0x2019, 0x201C, 0x201D, 0x2022,
        0x2013, 0x2014, 0x02DC, 0x2122, 0x0161, 0x203A, 0x0153, 0xFFFD, 0x017E, 0x0178};
    int high = high_byte((const unsigned char *)bytes, length);
    if (high >= 0) {
        recode_utf16(out, (const unsigned char *)bytes, length, high);
        return;
    }
    for (size_t at = 0; at < length;) {
        uint32_t code;
        size_t step = rg_decode(bytes + at, &code);
        put_code(out, !step && code < 0xA0 ? windows[code - 0x80] : code);
        at += step ? step : 1;
    }
}
