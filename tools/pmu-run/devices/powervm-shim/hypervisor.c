// SPDX-License-Identifier: GPL-2.0-only
/*
 * A stand-in for the performance calls of PowerVM, which QEMU lacks, so that hv_24x7 and hv_gpci
 * register. ../README.md says where each answer comes from; "Guess" marks those without a source.
 *
 * Every counter follows one clock. These files in /sys/module/powervm_shim/parameters control it:
 *
 *	ticks		is added to the clock, and sets the counters in each CPU's VPA
 *	running		whether the timebase is added too
 *	failing		whether each call for counts fails
 *	collection	the partition's setting "Enable Performance Information Collection"
 *	last_domain	the highest domain of hv_24x7 that is answered
 *
 * The layouts are written out here, so that a patch to the drivers' headers cannot change them.
 * This file is compiled as a part of another; see shim.mk and module.c.
 */
#include <linux/kernel.h>
#include <linux/moduleparam.h>
#include <linux/stdarg.h>
#include <linux/string.h>
#include <linux/version.h>
#include <asm/hvcall.h>
#include <asm/lppaca.h>
#include <asm/paca.h>
#include <asm/time.h>

#undef MODULE_PARAM_PREFIX
#ifdef MODULE
#define MODULE_PARAM_PREFIX
#else
#define MODULE_PARAM_PREFIX "powervm_shim."
#endif

/* A real counter has run since the machine started, so it is never near 0. */
#define CLOCK_AT_BOOT BIT_ULL(40)

#define HCALL_PAGE 4096

/* About as many as a POWER10's catalog has. */
#define CATALOG_EVENTS 1500
#define CATALOG_MAGIC 0x32347837

#define DOMAIN_CHIP 1
#define DOMAIN_CORE 2
#define DOMAIN_VCPU 3
#define LAST_DOMAIN 6
#define NR_CATALOG_DOMAINS 3

#define OWN_PARTITION 0xffff
#define ALL_THREAD_GROUPS 0xff
#define THREAD_GROUPS_PER_CORE 2

#define INFO_PROCESSOR_TIMES 0x10
#define INFO_PARTITION_CYCLES 0x20
#define INFO_CAPABILITIES 0x40
#define INFO_QUEUING_TIMES 0xe0
#define INFO_HYPERVISOR_TIMES 0xf0
#define INFO_TLBIE 0xf4
#define INFO_INSTRUCTIONS 0x100

#define INFO_VERSION 8
#define INFO_OWN_INDEX 0xffffffff
#define INFO_COUNTERS 16
#define INFO_GENERALLY_AVAILABLE 0x80
#define INFO_BUFFER_TOO_SMALL 0x1b

struct catalog_header {
	__be32 magic, nr_pages;
	__be64 version;
	u8 unused[56];
	__be16 first_event_page, nr_event_pages, nr_events;
} __packed;

/* The length of a text includes the two bytes that hold it. */
struct catalog_event {
	__be16 length;
	u8 unused[2], domain, unused2;
	__be16 record_offset, record_length, counter_offset;
	u8 unused3[8];
	__be16 name_length;
	char name[38];
	__be16 description_length, long_description_length;
} __packed;

#define EVENTS_PER_PAGE (HCALL_PAGE / sizeof(struct catalog_event))
#define NR_EVENT_PAGES DIV_ROUND_UP(CATALOG_EVENTS, EVENTS_PER_PAGE)

/* These five are version 2 of H_GET_24X7_DATA's buffers, which POWER9 and later use. */
struct data_request {
	u8 domain, unused;
	__be16 size;
	__be32 offset;
	__be16 partition, nr_partitions, index, nr_indexes;
	u8 thread_group, nr_thread_groups, unused2[14];
} __packed;

struct data_requests {
	u8 version, count, unused[14];
	struct data_request requests[];
} __packed;

struct data_element {
	u8 unused[16];
	__be64 value;
} __packed;

struct data_result {
	u8 request, is_complete;
	__be16 nr_elements, size;
	u8 unused[2];
	struct data_element elements[];
} __packed;

struct data_results {
	u8 version, count, unused, failing_request, unused2[28];
	u8 results[];
} __packed;

/* The buffer of H_GET_PERF_COUNTER_INFO. */
struct counter_info {
	__be32 request, index;
	__be16 second_index, nr_values;
	__be32 detail;
	__be16 value_size;
	u8 version_in, version_out, unused[12];
	union {
		struct {
			u8 may_collect, mask;
		} capabilities;
		__be64 counters[INFO_COUNTERS];
	};
} __packed;

static unsigned long long shim_ticks;
static unsigned int shim_last_domain = LAST_DOMAIN;
static bool shim_running = true, shim_failing, shim_collection = true;

/* Each counter has a rate of its own, so that a test can tell them apart. */
static u64 counter_at(u32 offset)
{
	u64 clock = CLOCK_AT_BOOT + shim_ticks + (shim_running ? mftb() : 0);

	return clock * (offset / sizeof(u64) + 1);
}

/* vpa_pmu makes no call. It reads what the hypervisor has written to the CPU's memory. */
static void update_vpas(void)
{
#if LINUX_VERSION_CODE >= KERNEL_VERSION(6, 13, 0)
	int cpu;

	for_each_possible_cpu(cpu)
	{
		lppaca_of(cpu).l1_to_l2_cs_tb = cpu_to_be64(shim_ticks);
		lppaca_of(cpu).l2_to_l1_cs_tb = cpu_to_be64(2 * shim_ticks);
		lppaca_of(cpu).l2_runtime_tb = cpu_to_be64(3 * shim_ticks);
	}
#endif
}

static int set_ticks(const char *text, const struct kernel_param *param)
{
	int error = param_set_ullong(text, param);

	update_vpas();
	return error;
}

module_param_call(ticks, set_ticks, param_get_ullong, &shim_ticks, 0644);
module_param_named(running, shim_running, bool, 0644);
module_param_named(failing, shim_failing, bool, 0644);
module_param_named(collection, shim_collection, bool, 0644);
module_param_named(last_domain, shim_last_domain, uint, 0644);

/* The events are made up. They are of a chip, a core and a virtual processor in turn. */
static void describe_event(struct catalog_event *event, unsigned int number)
{
	static const char *const kinds[NR_CATALOG_DOMAINS] = { "CHIP", "CORE", "VCPU" };
	unsigned int counter = number / NR_CATALOG_DOMAINS;

	event->length = cpu_to_be16(sizeof(*event));
	event->domain = DOMAIN_CHIP + number % NR_CATALOG_DOMAINS;
	event->record_length = cpu_to_be16(sizeof(u64));
	event->counter_offset = cpu_to_be16(counter * sizeof(u64));
	event->name_length = cpu_to_be16(sizeof(__be16) + sizeof(event->name));
	snprintf(event->name, sizeof(event->name), "SHIM_%s_%03u",
		 kinds[number % NR_CATALOG_DOMAINS], counter);
	event->description_length = cpu_to_be16(sizeof(__be16));
	event->long_description_length = cpu_to_be16(sizeof(__be16));
}

static long get_catalog_page(void *page, unsigned long index)
{
	struct catalog_header *header = page;
	struct catalog_event *event = page;
	unsigned int number;

	if (index > NR_EVENT_PAGES)
		return H_PARAMETER;
	memset(page, 0, HCALL_PAGE);
	if (!index) {
		header->magic = cpu_to_be32(CATALOG_MAGIC);
		header->nr_pages = cpu_to_be32(1 + NR_EVENT_PAGES);
		header->version = cpu_to_be64(1);
		header->first_event_page = cpu_to_be16(1);
		header->nr_event_pages = cpu_to_be16(NR_EVENT_PAGES);
		header->nr_events = cpu_to_be16(CATALOG_EVENTS);
		return H_SUCCESS;
	}
	number = (index - 1) * EVENTS_PER_PAGE;
	while (number < index * EVENTS_PER_PAGE && number < CATALOG_EVENTS)
		describe_event(event++, number++);
	return H_SUCCESS;
}

/* Guess: which error each refusal gives, and that there is only one chip, core and processor. */
static long check_request(const struct data_request *request)
{
	bool is_virtual = request->domain >= DOMAIN_VCPU;
	u16 partition = be16_to_cpu(request->partition);

	if (!request->domain || request->domain > shim_last_domain)
		return H_PARAMETER;
	if (be16_to_cpu(request->size) != sizeof(u64) || be32_to_cpu(request->offset) % sizeof(u64))
		return H_PARAMETER;
	if (!request->nr_indexes || request->index)
		return H_PARAMETER;
	if (is_virtual && (!partition || (partition != OWN_PARTITION && !request->nr_partitions)))
		return H_PARAMETER;
	if (!shim_collection && (!is_virtual || partition != OWN_PARTITION))
		return H_AUTHORITY;
	return H_SUCCESS;
}

static unsigned int elements_for(const struct data_request *request)
{
	if (request->domain == DOMAIN_CHIP)
		return 1;
	if (request->nr_thread_groups == ALL_THREAD_GROUPS)
		return THREAD_GROUPS_PER_CORE;
	return request->nr_thread_groups;
}

/* Writes as many of the request's elements as fit before @end. Returns the end of the result. */
static void *answer_request(const struct data_request *request, struct data_result *result,
			    const void *end)
{
	unsigned int count = 0;

	while (count < elements_for(request) && (void *)&result->elements[count + 1] <= end)
		result->elements[count++].value = cpu_to_be64(
			counter_at(be32_to_cpu(request->offset)));
	result->is_complete = count == elements_for(request);
	result->nr_elements = cpu_to_be16(count);
	result->size = request->size;
	return &result->elements[count];
}

static long get_24x7_data(const struct data_requests *in, struct data_results *out, size_t size)
{
	const void *end = (void *)out + size;
	struct data_result *result = (void *)out->results;

	if (shim_failing)
		return H_HARDWARE;
	if (in->version != 2)
		return H_PARAMETER;
	out->version = in->version;
	/* Guess: the requests for whose results there is no room at all get none, and no error. */
	for (out->count = 0; out->count < in->count && (void *)result->elements <= end;
	     out->count++) {
		long error = check_request(&in->requests[out->count]);

		if (error) {
			out->failing_request = out->count;
			return error;
		}
		result->request = out->count;
		result = answer_request(&in->requests[out->count], result, end);
	}
	return H_SUCCESS;
}

/* Guess: without collection, a partition may still ask about itself, but not about the system. */
static long check_info_request(const struct counter_info *info)
{
	bool is_own = be32_to_cpu(info->index) == INFO_OWN_INDEX;

	switch (be32_to_cpu(info->request)) {
	case INFO_PROCESSOR_TIMES:
	case INFO_PARTITION_CYCLES:
	case INFO_QUEUING_TIMES:
	case INFO_INSTRUCTIONS:
		return shim_collection || is_own ? H_SUCCESS : H_AUTHORITY;
	case INFO_HYPERVISOR_TIMES:
	case INFO_TLBIE:
		return shim_collection ? H_SUCCESS : H_AUTHORITY;
	default:
		return H_PARAMETER;
	}
}

static long get_counter_info(struct counter_info *info)
{
	long error;
	int i;

	info->version_out = INFO_VERSION;
	info->nr_values = cpu_to_be16(1);
	if (be32_to_cpu(info->request) == INFO_CAPABILITIES) {
		info->capabilities.may_collect = shim_collection;
		info->capabilities.mask = INFO_GENERALLY_AVAILABLE;
		return H_SUCCESS;
	}
	error = shim_failing ? H_HARDWARE : check_info_request(info);
	if (error)
		return error;
	for (i = 0; i < INFO_COUNTERS; i++)
		info->counters[i] = cpu_to_be64(counter_at(i * sizeof(u64)));
	/* A large machine has more processors than fit. The answer is valid all the same. */
	if (be32_to_cpu(info->request) == INFO_PROCESSOR_TIMES &&
	    be32_to_cpu(info->index) != INFO_OWN_INDEX) {
		info->detail = cpu_to_be32(INFO_BUFFER_TOO_SMALL);
		return H_PARAMETER;
	}
	return H_SUCCESS;
}

/* Takes the place of plpar_hcall_norets(). */
long powervm_shim_hcall(unsigned long opcode, ...);
long powervm_shim_hcall(unsigned long opcode, ...)
{
	unsigned long args[4];
	va_list list;
	size_t i;

	/* They are passed in registers, so it does no harm to take more than the call has. */
	va_start(list, opcode);
	for (i = 0; i < ARRAY_SIZE(args); i++)
		args[i] = va_arg(list, unsigned long);
	va_end(list);

	switch (opcode) {
	case H_GET_24X7_CATALOG_PAGE:
		return get_catalog_page(__va(args[0]), args[2]);
	case H_GET_24X7_DATA:
		return get_24x7_data(__va(args[0]), __va(args[2]), args[3]);
	case H_GET_PERF_COUNTER_INFO:
		return get_counter_info(__va(args[0]));
	default:
		return H_FUNCTION;
	}
}
