# SPDX-License-Identifier: GPL-2.0-only
/^void group_copy(/,/^$/d
/^void group_remove(/,/^$/d
/^void group_move_to_atom(/,/^$/d
