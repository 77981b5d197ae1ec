/* Mail templates, which a shop may replace. */
#include <string.h>

#include "services/notification/letter_fields.pb-c.h"
#include "services/notification/template.h"
#include "tests/fuzz/rig/invent.h"
#include "tests/fuzz/rig/target.h"

FUZZ(template, "{{shop_name}} {{#lines}}{{title}}{{^options}}-{{/options}}\n{{/lines}}|choices")
{
    const char *source = as_utf8(take_until(&input, "|"));
    Template *parsed = NULL;
    if (template_parse(source, &letter_fields__descriptor, &parsed))
        return;

    const void *fields = invent_message(&letter_fields__descriptor, &input);
    template_fill(parsed, fields, AS_TEXT);
    const char *page = template_fill(parsed, fields, AS_HTML);
    REQUIRE(strpbrk(source, "<>\"") || !strpbrk(page, "<>\""));
}
