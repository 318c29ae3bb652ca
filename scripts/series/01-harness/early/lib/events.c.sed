# SPDX-License-Identifier: GPL-2.0-only
/notation\/names\.h/d
/<limits\.h>/d
/^\tchar line\[16\];/,/? type : INT_MAX;/c\
\
\treturn fixed[source];
/ring\.h\|ring_unmap\|session->ring/d
/^static void note_last_group/,/^static int open_next/{/open_next/!d}
/last_group/d
