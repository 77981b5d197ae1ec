#include "tools/pazar/audit/findings.h"

enum {
    MAX_KEPT = 1000
};

Findings *findings_new(void)
{
    Findings *findings = NEW(Findings);
    findings->scope = scope_current();
    return findings;
}

void findings_add(Findings *findings, Finding finding)
{
    size_t *count = finding.awaits ? &findings->n_unsettled : &findings->n_final;
    if (++*count > MAX_KEPT)
        return;

    Scope *callers = scope_switch(findings->scope);
    finding.id = text_copy(finding.id);
    finding.detail = text_copy(finding.detail);
    APPEND(findings, items, finding);
    scope_switch(callers);
}

size_t findings_count(const Findings *findings)
{
    return findings->n_final + findings->n_unsettled;
}
