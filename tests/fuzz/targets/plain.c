/* The reader of models: a file reads alike however an editor saved it. */
#include "laws.h"

static bool is_read(const char *text, size_t length)
{
    raygyro_model *model = model_of(text, length);
    raygyro_model_free(model);
    return model != NULL;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    bool read = is_read((const char *)data, size);
    rg_buffer saved = {0};
    rg_put(&saved, "\xEF\xBB\xBF");
    bool ascii = true;
    for (size_t k = 0; k < size; k++) {
        ascii = ascii && data[k] && data[k] < 0x80 && data[k] != '\r';
        rg_put(&saved, data[k] == '\n' ? "\r" : "");
        rg_put_char(&saved, (char)data[k]);
    }
    rg_put(&saved, "\r\n");
    require(!ascii || is_read(saved.bytes, saved.length) == read,
            "a BOM, CRLF and a last newline change nothing");
    rg_buffer_clear(&saved);
    return 0;
}
