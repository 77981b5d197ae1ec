#include "common/jobs/parked.h"

#include "common/events/dead_letters.h"
#include "common/jobs/table.h"

void job_unpark(Change *change, const JobKind *kind, const char *key)
{
    const char *id = dead_letter_id(job_id(kind, key));
    if (change_get(change, &dead_letters, id))
        change_delete(change, &dead_letters, id);
}
