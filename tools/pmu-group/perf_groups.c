// SPDX-License-Identifier: GPL-2.0-only
/*
 * perf gives each metric a weak group with the events of its threshold too, unless a larger
 * metric has them all. It puts slots first, and gives other hardware PMUs groups of their own.
 */
#include <stdlib.h>

#include "pmu-group/arrange.h"
#include "pmu-group/input.h"
#include "pmu-group/options.h"
#include "pmu-group/outside.h"
#include "pmu-group/perf_groups.h"
#include "pmu-group/selection.h"

struct writer {
	FILE *stream;
	struct words lone; /* each is opened once */
};

static bool has_all(const struct metric *larger, const struct metric *metric)
{
	for (int i = 0; i < metric->events.count; i++)
		if (!words_have(&larger->events, metric->events.items[i]))
			return false;
	return true;
}

static bool is_merged(const struct metric *metrics, int count, int index)
{
	for (int i = 0; i < count; i++)
		if (metrics[i].grouped && has_all(&metrics[i], &metrics[index]) &&
		    (metrics[i].events.count > metrics[index].events.count || i < index))
			return true;
	return false;
}

static void write_lone(struct writer *writer, const struct words *events)
{
	for (int i = 0; i < events->count; i++) {
		if (words_have(&writer->lone, events->items[i]))
			continue;
		words_add(&writer->lone, events->items[i]);
		fprintf(writer->stream, "%s,", events->items[i]);
	}
}

/* There are at most as many events as a group has room for. */
static void write_groups(struct writer *writer, const struct words *events)
{
	u64 left = 0, leaders = 0;
	u32 pmus[GROUP_MAX_MEMBERS];
	struct typed_group typed;

	for (int i = 0; i < events->count; i++) {
		typed_from_text(&typed, events->items[i]);
		pmus[i] = is_other_hardware(typed.group.members) ? typed.group.members[0].source :
								   0;
		leaders |= leads_others(options.pmu, typed.group.members) ? BIT(i) : 0;
		left |= BIT(i);
	}
	while (left) {
		int first = lowest_bit(left & leaders ?: left);

		fprintf(writer->stream, "{%s", events->items[first]);
		left &= ~BIT(first);
		for_each_bit(i, left) {
			if (pmus[i] != pmus[first])
				continue;
			fprintf(writer->stream, ",%s", events->items[i]);
			left &= ~BIT(i);
		}
		fputs("}:W,", writer->stream);
	}
}

char *perf_groups_of_metrics(const struct request *request)
{
	struct metric *metrics;
	int count = metrics_select(request, !request->no_threshold, &metrics);
	size_t size;
	char *text;
	struct writer writer = { .stream = allocated(open_memstream(&text, &size)) };

	for (int i = 0; i < count; i++) {
		if (!metrics[i].grouped || metrics[i].events.count > GROUP_MAX_MEMBERS)
			write_lone(&writer, &metrics[i].events);
		else if (request->no_merge || !is_merged(metrics, count, i))
			write_groups(&writer, &metrics[i].events);
		write_lone(&writer, &metrics[i].tools);
	}
	fclose(writer.stream);
	words_free(&writer.lone);
	metrics_free(metrics, count);
	return text;
}
