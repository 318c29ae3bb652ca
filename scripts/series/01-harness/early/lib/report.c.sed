# SPDX-License-Identifier: GPL-2.0-only
/model\/solver\.h/d
s/ + EXPLANATION_SIZE//
/^const struct pmu \*require_model/,/^}/d
/^void report_verdicts/,/^}/d
/^void report_rerun_group/,/^}/d
/^void report_defect/,/^}/d
/^\treport_verdicts(/,/^\t}$/c\
\treport_group(group);\
\treport_detail("expected", "%s", VERDICT_TEXT(expected));\
\treport_detail("got", "%s", VERDICT_TEXT(got));\
\treport_rerun_program();
