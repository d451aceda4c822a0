#include "check/claims.h"

#include <stdio.h>
#include <string.h>

#include <criterion/criterion.h>

#include "support/client.h"

decision decide(const char *text)
{
    raygyro_model *model = raygyro_model_new();
    raygyro_report *report = NULL;
    decision result = {raygyro_model_read(model, "claim", text, strlen(text)), ""};
    if (result.status == RAYGYRO_OK)
        result.status = raygyro_check(model, &report);
    snprintf(result.notes, sizeof result.notes, "%s",
             report ? raygyro_report_entry(report, "notes", 0) : diagnosis(model));
    raygyro_report_free(report);
    raygyro_model_free(model);
    return result;
}

void expect_decision(const char *text, raygyro_status status, const char *mention)
{
    decision found = decide(text);
    cr_expect_eq(found.status, status, "%s gave %d:\n%s", text, found.status, found.notes);
    cr_expect(strstr(found.notes, mention), "%s does not mention '%s':\n%s", text, mention,
              found.notes);
}
