# SPDX-License-Identifier: GPL-2.0-only
/struct pmu \*model;/d
/Optional: moves us to a CPU/,/settle/d
/^\/\* What .core and .model point to/,/event_table_read/d
