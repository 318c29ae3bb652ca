# SPDX-License-Identifier: GPL-2.0-only
# No known defects.
/lib\/fixes\.h/d
/^static bool defect_accounts_for/,/^}/d
s/judged\.kind == JUDGED_RIGHT/verdict_equal(got, claim->verdict)/
/A row is excused only/,/trial->fixed = /d
s/} else \(if (!trial->wrong_number)\)/\1/
s/\(refused\[0\]\.source\) &&$/\1)/
/^\treport_note($/{N; s/\n\t*//; s/, an errno \(.*\), and a defect's real name/, and an errno \1/}
/defect\|fixed\|judged/d
# No rerun of single groups.
/^\/\* The claims that came before/,/^};/d
/^static bool recall_claim/,/^}/d
/^\/\* A twin may fail only/,/^}/d
s/report_wrong_claim(.*/report_mismatch(\&trial.wrong.group, trial.wrong.verdict, trial.got);/
/->settle/d
