# SPDX-License-Identifier: GPL-2.0-only
/ group_copy(/d
/ group_remove(/d
/ group_move_to_atom(/d
/MEMBER_OPAQUE/d
/^#define CACHE_CONFIG/,/^$/d
/Older headers lack these/,/^$/d
