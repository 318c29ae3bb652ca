# SPDX-License-Identifier: GPL-2.0-only
# Of struct pmu, only what names and recognises a PMU.
s/^\/\* The description of a PMU.*/\/* The PMUs that we know, and how to recognise them. *\//
/^#define PMU_MAX_COUNTERS/,/^struct pmu {/c\
struct pmu {
/cpu_ids/,/^};/c\
};
/^#define PMU_MAX_DEFECTS/,/^$/d
s/Those that the model describes\. //
s/ in turn, described or not,/ in turn,/
/^\/\* @pmu if the model/,/^\/\* Appends the names by which/{/Appends the names/!d}
s/^\/\* These ignore case.*/\/* Ignores case, and returns NULL for an unknown name. *\//
/^const struct pmu \*pmu_find/,/^#endif/c\
\
#endif
