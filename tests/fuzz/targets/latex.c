/* The reader of LaTeX: spacing and outer brackets do not change a formula. */
#include "laws.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char head[] = "coordinates x, theta\nF = [x', theta']\nA = $";
    int length = (int)size;
    const char *formula = size ? (const char *)data : "";
    if (memchr(formula, '$', size) || memchr(formula, 0, size))
        return 0;
    rg_buffer text = {0};
    rg_put_format(&text, "%s%.*s $\n", head, length, formula);
    raygyro_model *model = model_of(text.bytes, text.length);
    if (model) {
        rg_put_format(&text, "expect A == $\\, \\left( %.*s \\right) \\quad$\n", length, formula);
        require(check_text(text.bytes, text.length) != RAYGYRO_REFUTED,
                "spacing and brackets change nothing");
    }
    raygyro_model_free(model);
    rg_buffer_clear(&text);
    return 0;
}
