#include "syntax/source.h"

static bool is_continuation(unsigned char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* The length of the well-formed character that starts a terminated text, or 0. */
static size_t character_length(const unsigned char *text)
{
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (text[0] < 0x80)
        return text[0] != '\0';
    if (text[0] < 0xC0 || text[0] >= 0xF8)
        return 0;

    size_t length = 2 + (size_t)(text[0] >= 0xE0) + (size_t)(text[0] >= 0xF0);
    uint32_t code = text[0] & (0x7FU >> length);
    for (size_t k = 1; k < length; k++) {
        if (!is_continuation(text[k]))
            return 0;
        code = code << 6 | (text[k] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code < smallest[length] || code > 0x10FFFF || is_surrogate ? 0 : length;
}

/* Whether eight bytes all lie in 1..127: subtracting 1 sets the top bit of a NUL. */
static bool is_ascii_word(const char *bytes)
{
    const uint64_t ones = UINT64_C(0x0101010101010101);
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return ((word | (word - ones)) & ones << 7) == 0;
}

static size_t well_formed_prefix(const char *text, size_t length)
{
    size_t at = 0;
    size_t step = 1;
    for (; at < length && step; at += step) {
        bool is_ascii = length - at >= sizeof(uint64_t) && is_ascii_word(text + at);
        step = is_ascii ? sizeof(uint64_t) : character_length((const unsigned char *)text + at);
    }
    return at;
}

static size_t drop_byte_order_mark(char *text, size_t length)
{
    static const char mark[] = {'\xEF', '\xBB', '\xBF'};
    if (length < sizeof mark || memcmp(text, mark, sizeof mark) != 0)
        return length;
    memmove(text, text + sizeof mark, length - sizeof mark);
    return length - sizeof mark;
}

static size_t unify_line_ends(char *text, size_t length)
{
    char *to = memchr(text, '\r', length);
    if (!to)
        return length;
    const char *end = text + length;
    for (const char *from = to; from < end; from++) {
        if (*from != '\r')
            *to++ = *from;
        else if (from + 1 == end || from[1] != '\n')
            *to++ = '\n';
    }
    return (size_t)(to - text);
}

rg_source *rg_source_new(const char *name, char *bytes, size_t length, rg_log *log)
{
    length = unify_line_ends(bytes, drop_byte_order_mark(bytes, length));
    bytes[length] = '\0';
    rg_source *source = rg_allocate(1, sizeof *source);
    *source = (rg_source){rg_copy_text(name, strlen(name)), bytes, length};
    if (!rg_log_within(log, RG_LIMIT_INPUT, (double)length, (rg_span){0}))
        return source;

    size_t valid = well_formed_prefix(bytes, length);
    if (valid < length) {
        unsigned byte = (unsigned char)bytes[valid];
        /* The diagnostic shows the line, which must itself be well formed. */
        bytes[valid] = '\0';
        source->length = valid;
        rg_log_error(log, (rg_span){source, (uint32_t)valid, 0},
                     "the byte 0x%02X is not %s\nsave the file as plain text in UTF-8", byte,
                     byte ? "valid UTF-8" : "text");
    }
    return source;
}

void rg_source_free(rg_source *source)
{
    if (!source)
        return;
    rg_free((char *)source->name);
    rg_free((char *)source->text);
    rg_free(source);
}

rg_excerpt rg_quote(rg_span span)
{
    static const char more[] = "...";
    rg_excerpt excerpt = {{0}};
    const char *text = span.source->text + span.offset;
    size_t shown = 0;
    while (shown < span.length && shown < sizeof excerpt.text - sizeof more && text[shown] != '\n')
        shown++;
    while (shown && is_continuation((unsigned char)text[shown]))
        shown--;
    memcpy(excerpt.text, text, shown);
    if (shown < span.length)
        memcpy(excerpt.text + shown, more, sizeof more);
    return excerpt;
}
